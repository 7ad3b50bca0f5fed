import gzip
import io
import zipfile

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas import AnagramadasError
from anagramadas.tables.batch import Problems
from anagramadas.tables.headings import QUERY_HEADINGS
from anagramadas.tables.read import encoding, grids
from anagramadas.tables.read.reader import Reading, read_batch
from tests.support import write

ITEMS = ["año", "ratón", "nan", "¿qué tal?"]
LIST = "\n".join(ITEMS) + "\n"
TABLE = "id,query\n" + "".join(f"{n},{item}\n" for n, item in enumerate(ITEMS))


def read(path, heading=None):
    bad_rows = []
    problems = Problems(bad_rows.append, place="line {number}")
    rows = pl.concat(read_batch(path, QUERY_HEADINGS, problems, Reading(column=heading)))
    return rows.rows(), [row.message for row in bad_rows]


def items(path, heading=None):
    rows, messages = read(path, heading)
    assert not messages
    return [item for _, item in rows]


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # Undated, so that ids repeat
    return buffer.getvalue()


@pytest.mark.parametrize("content", [LIST, TABLE])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    [
        "utf-8",
        "utf-8-sig",
        "cp1252",
        "mac_roman",
        "cp850",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
    ],
)
def test_encodings_and_line_ends(content, ending, encoding):
    assert items(write("q.txt", content.replace("\n", ending), encoding)) == ITEMS


@pytest.mark.parametrize(
    "content",
    [
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", "|"),
        TABLE.replace(",", " , "),
        "sep=;\n" + TABLE.replace(",", ";"),
        "My list of words\n\n" + TABLE,
        TABLE.replace("\n", "\n,\n"),
        TABLE.replace("query", "PALABRA"),
        TABLE.replace("\n", ",,\n"),
        TABLE.rstrip() + "\x1a",
        "query\n" + LIST,
        "Mis palabras\n\nPalabra\n" + LIST,
        LIST.replace("\n", ";;\n"),
        "# note\n" + LIST,
        "".join(f'"{item}"\n' for item in ITEMS),
        LIST.encode().decode("cp1252"),
        LIST[:4].encode() + LIST[4:].encode("cp1252"),
        gzip.compress(TABLE.encode(), mtime=0),
        zipped(a=TABLE),
    ],
)
def test_tables_as_people_save_them(content):
    assert items(write("q.csv", content)) == ITEMS


def test_typed_formats():
    frame = pl.DataFrame({"n": range(4), "query": ITEMS})
    frame.write_parquet("q.parquet")
    frame.write_ndjson("q.jsonl")
    book = openpyxl.Workbook()
    book.active.append(["Notes only"])
    sheet = book.create_sheet()
    for row in [["A title"], [], [None, "Consulta"], *([None, item] for item in ITEMS)]:
        sheet.append(row)
    book.save("q.xlsx")
    assert [items(name) for name in ("q.parquet", "q.jsonl", "q.xlsx")] == [ITEMS] * 3


@pytest.mark.parametrize("name", ["q.txt", "q.csv"])
def test_an_item_that_looks_like_a_heading_is_kept(name):
    assert items(write(name, "casa\npalabra\nword\n")) == ["casa", "palabra", "word"]


def test_a_list_keeps_its_first_word_and_its_commas():
    assert items(write("q.txt", "palabra\nhola, mundo\n")) == ["palabra", "hola, mundo"]


def test_csv_with_no_header_is_not_glued_into_one_item():
    with pytest.raises(AnagramadasError, match="no column is headed"):
        items(write("q.txt", "amor,roma\ncasa,saca\n"))


def test_a_chosen_column():
    assert items(write("q.csv", "uno,otro\na,b\n"), "Otro") == ["b"]
    with pytest.raises(AnagramadasError, match=r"q\.csv, line 1: no column is headed query"):
        items("q.csv")


def test_bad_rows_are_reported_and_swallow_nothing():
    rows, messages = read(
        write("q.csv", 'id,query\n1,"open\n2,two\n3,"a\nb"\n4,x,y\n5,"so" said\n')
    )
    assert rows == [(3, "two"), (4, "a\nb"), (7, '"so" said')]
    assert [message[:7] for message in messages] == ["line 2:", "line 6:"]


@pytest.mark.parametrize("block", [40, 41, 57, 64])
def test_blocks_may_end_anywhere(monkeypatch, block):
    path = write(
        "q.csv", "id,query\r\n" + "".join(f'{n},"ñ{n}\r\nz"\r\n{n},é\r\n' for n in range(30))
    )
    whole = read(path)
    monkeypatch.setattr(encoding, "BLOCK_BYTES", block)
    assert read(path) == whole
    assert whole[0][-1] == (91, "é")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a\nb\n\0\1\2x", "line 3: this is binary"),
        (b"%PDF-1.4", "in PDF format"),
        (b"\xd0\xcf\x11\xe0", "not a readable workbook"),
        (zipped(a=LIST)[:30], "cut short"),
        (gzip.compress(LIST.encode(), mtime=0)[:-9], "cut short"),
        (b"PAR1xx", "Parquet"),
        (zipped(a=LIST, b=LIST), "holds 2 files"),
        (LIST.encode("utf-16")[:-1], "cut short"),
        (b"<html><body>", "web page"),
    ],
)
def test_unusable_files_are_named(content, cause):
    with pytest.raises(AnagramadasError, match=f"q.txt.*{cause}"):
        items(write("q.txt", content))


@given(st.text("x^ñ \t\r\n\x0b\x85\u2028", max_size=8))
def test_short_and_long_texts_are_split_into_lines_alike(monkeypatch, text):
    short = grids.scan_lines(text.encode(), "line").collect()
    with monkeypatch.context() as patch:
        patch.setattr(grids, "SHORT_TEXT_BYTES", 0)
        assert grids.scan_lines(text.encode(), "line").collect().equals(short)


def test_a_column_by_its_number():
    assert items(write("q.csv", "1,uno,sol\n2,dos,mar\n3,tres,luz\n"), "3") == ["sol", "mar", "luz"]
    assert items(write("q.csv", "English,Español\nsun,sol\n"), "2") == ["sol"]
    assert items(write("q.csv", "0,1\nsun,sol\n"), "1") == ["sol"]  # As pandas heads its columns
