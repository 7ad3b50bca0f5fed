"""Workbooks in each format, and what spreadsheets leave in cells."""

import datetime
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
import xlwt

from anagramadas import BadRowWarning, build_corpus, find_anagrams
from tests.support import write, zipped

WORDS = "amor tela sol na an nd valor value name ref nombre"
ROWS = [
    ["fecha", "definición", "pista"],
    [datetime.date(2018, 10, 6), "Ya late", 4],
    [datetime.date(2018, 10, 6), "Ciega, dicen", "ROMA"],
]
ERRORS = ["#N/A", "#VALUE!", "#NAME?", "#REF!", "#N/D", "#¡VALOR!", "#¿NOMBRE?"]


def save(name, rows):
    """Save rows on a second sheet, away from its corner."""
    if name.endswith(".xls"):
        book = xlwt.Workbook()
        book.add_sheet("notes").write(0, 0, "Nothing here")
        sheet = book.add_sheet("clues")
        for line, row in enumerate(rows, 2):
            for place, value in enumerate(row, 1):
                shown = "yyyy-mm-dd" if isinstance(value, datetime.date) else "General"
                sheet.write(line, place, value, xlwt.easyxf(num_format_str=shown))
        book.save(name)
        return name
    with pd.ExcelWriter(name) as book:
        bare = {"header": False, "index": False}
        pd.DataFrame([["Nothing here"]]).to_excel(book, sheet_name="notes", **bare)
        pd.DataFrame(rows).to_excel(book, sheet_name="clues", startrow=2, startcol=1, **bare)
    return name


@pytest.mark.parametrize("name", ["c.xlsx", "c.xls", "c.ods"])
def test_each_format(cli, corpus_of, name):
    file = save(name, [*ROWS, ["", "Mala", "R2"]])
    result = cli("clues", "solve", file, corpus=corpus_of(WORDS))
    assert [list(row.values())[:5] for row in result.rows[:2]] == [
        ["2018-10-06", "Ya late", "4", "number", "tela"],
        ["2018-10-06", "Ciega, dicen", "ROMA", "letters", "amor"],
    ]
    assert f"{name}, line 6: 'R2'" in result.err
    missing = cli("clues", "solve", file, "--sheet", "x", corpus=corpus_of(WORDS))
    assert "has no sheet 'x'. Its sheets: notes, clues." in missing.err


def test_posts_on_a_chosen_sheet(cli, corpus_of):
    file = save("c.xlsx", [["1) Ciega (anagrama: ROMA)"], ["2) Paño (anagrama: LATE)"]])
    result = cli("clues", "solve", file, "--sheet", "clues", corpus=corpus_of(WORDS))
    assert result.column("solution") == ["amor", "tela"]


def test_a_hidden_sheet_comes_last(cli, corpus_of):
    book = openpyxl.Workbook()
    book.create_sheet("shown").append(["late"])
    book.active.append(["roma"])
    book.active.sheet_state = "hidden"
    book.active = 1
    book.save("q.xlsx")
    assert cli("anagrams", "-i", "q.xlsx", corpus=corpus_of(WORDS)).column("word") == ["tela"]


def test_a_stray_cell_in_the_far_corner_spoils_only_its_sheet(cli, corpus_of):
    book = openpyxl.Workbook()
    book.active["A1"] = "roma"
    book.active["XFD1048576"] = "x"
    book.save("alone.xlsx")
    book.create_sheet().append(["late"])
    book.save("two.xlsx")
    alone = cli("anagrams", "-i", "alone.xlsx", corpus=corpus_of(WORDS))
    two = cli("anagrams", "-i", "two.xlsx", corpus=corpus_of(WORDS))
    assert (alone.code, two.code, two.column("word")) == (2, 0, ["tela"])
    for result in (alone, two):
        assert "sheet 'Sheet' is not a readable sheet (Cell limit exceeded" in result.err


@pytest.mark.parametrize("error", ERRORS)
@pytest.mark.parametrize(
    ("command", "table"),
    [
        ("anagrams", "{}\n"),
        ("anagrams", "id,query\n1,{}\n"),
        ("phrases", "query\n{}\n"),
        ("rack", "id,rack\n1,{}\n"),
        ("boggle solve", "id,board\n1,{}\n"),
    ],
)
def test_a_formulas_error_is_a_bad_row(cli, corpus_of, command, table, error):
    file = write("t.csv", table.format(error))
    result = cli(*command.split(), "-i", file, corpus=corpus_of(WORDS))
    assert result.rows == []
    assert f"'{error}': it is a spreadsheet's error" in result.err


def test_a_formulas_error_everywhere_else(cli, corpus_of):
    pairs = write("p.csv", "board,word\nna/..,#N/A\n")
    assert "spreadsheet's error" in cli("boggle", "check", "-i", pairs).err

    clues = write("c.csv", "definition,hint,answer\nx,#N/A,\n#N/A,2,\ny,ROMA,#N/A\n")
    solved = cli("clues", "solve", clues, corpus=corpus_of(WORDS))
    assert solved.column("status") == ["unusable", "unusable", "sure"]
    assert solved.column("solution") == ["", "", "amor"]

    built = build_corpus(write("w.txt", "sol\n#N/A\n"), corpus="corpus")
    assert built.words()["word"].to_list() == ["sol"]
    assert built.manifest["rejected_by_reason"] == {"a spreadsheet's error": 1}

    with pytest.warns(BadRowWarning, match="spreadsheet's error"):
        assert find_anagrams(["#N/A"], corpus=corpus_of(WORDS)).is_empty()


def test_an_error_cell_in_a_workbook(cli, corpus_of):
    book = openpyxl.Workbook()  # It stores these as errors, not as text.
    sheet = book.create_sheet("clues")
    for row in [["nota", "hint"], ["#DIV/0!", "ROMA"], [None, "#VALUE!"]]:
        sheet.append([None] * 27 + row)
    book.save("c.xlsx")
    result = cli("clues", "solve", "c.xlsx", corpus=corpus_of(WORDS))
    assert result.column("status") == ["sure", "unusable"]
    assert result.column("nota") == ["#DIV/0!", ""]
    assert "c.xlsx, line 3: '#VALUE!': in the hint, it is a spreadsheet's error" in result.err


def test_a_failed_formula_as_excel_saves_it(cli, corpus_of):
    with xlsxwriter.Workbook("q.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["query", "late"])
        sheet.write_formula(2, 0, "=VLOOKUP(B1,C:D,2,0)", None, "#N/A")
    result = cli("anagrams", "-i", "q.xlsx", corpus=corpus_of(WORDS))
    assert result.column("word") == ["tela"]
    assert "q.xlsx, line 3: '#N/A': it is a spreadsheet's error" in result.err


@pytest.mark.parametrize(
    "cell",
    [
        '<c t="e" r="A3"><v>#N/A</v></c>',
        '\n  <c r="A3" t="e">\n    <f>NA()</f>\n    <v>#N/A</v>\n  </c>\n',
        "<c t='e'><v>#N/A</v></c>",
    ],
)
def test_an_error_cell_as_other_programs_write_it(cli, corpus_of, cell):
    book = openpyxl.Workbook()
    for text in ("query", "late", "#N/A"):
        book.active.append([text])
    book.save("q.xlsx")
    with zipfile.ZipFile("q.xlsx") as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet], changes = re.subn('<c r="A3".*?</c>', cell, members[sheet])
    result = cli("anagrams", "-i", write("q.xlsx", zipped(members)), corpus=corpus_of(WORDS))
    assert (changes, result.column("word")) == (1, ["tela"])
    assert "q.xlsx, line 3: '#N/A': it is a spreadsheet's error" in result.err
