import csv
import datetime
from pathlib import Path

import openpyxl
import polars as pl
import pytest

from anagramadas import solve_clues
from anagramadas.clues.reading.dates import parse_date
from anagramadas.clues.reading.hints import plain_hint
from tests.support import write

WORDS = "amor tela sol tarsla rata"
ROWS = [
    ["2018-10-06", "1", "Mueve el mundo", "ROMA"],
    ["2018-10-06", "2", "Ya late, y se cose", "4"],
    ["2018-10-06", "3", "Sale cada día", "los"],
    ["2018-10-06", "4", "No existe", ""],
    ["2018-10-13", "1", "Ciega", "mora"],
    ["2018-10-13", "2", "Paño", "late"],
    ["2018-10-13", "3", "Roe", ""],
]
HEADER = ["date", "number", "definition", "hint"]
SOLUTIONS = ["amor", "tela", "sol", "tarsla", "amor", "tela", "rata"]
POST = """¡Buenos días! Las pistas del 6 de octubre de 2018 (tenéis hasta las 11):
1) Mueve el mundo (anagrama: ROMA)
2) Ya late,
y se cose (el anagrama está en la definición y tiene 4 letras)
3) Sale cada día (Anagrama: LOS).
4) No existe
Escribid a la dirección de siempre.
"""


def save(rows, name="c.csv", encoding="utf-8", **dialect):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return name


@pytest.fixture
def solve(cli, corpus_of):
    return lambda *arguments, **options: cli(
        "clues", "solve", *arguments, corpus=corpus_of(WORDS), **options
    )


@pytest.mark.parametrize(
    "text",
    [
        "2018-10-06",
        "06/10/2018",
        "6/10/18",
        "6/oct/2018",
        "6-Oct-18",
        "sábado, 6 de octubre de 2018",
        "43379",
        "43379.0",
        "2018-10-06 00:00:00",
        "2018-10-06T09:00",
        "06.10.2018",
        "October 6, 2018",
        "20181006",
    ],
)
def test_dates(text):
    assert parse_date(text) == datetime.date(2018, 10, 6)


@pytest.mark.parametrize(
    "text",
    [
        "9",
        "9.0",
        "9,0",
        "9 letras",
        "(9 Letras)",
        "nueve letras",
        "el anagrama está en la definición y tiene 9 letras",
    ],
)
def test_number_hints(text):
    assert plain_hint(text) == "9"


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, *ROWS],
        [["FECHA", "Número", "Definición", "Pista"], *ROWS],
        [["Fecha", "Nº", "Pista", "Anagrama"], *ROWS],
        [["Mis pistas"], [], HEADER, *ROWS[:2], ["", "", "", ""], *ROWS[2:4], HEADER, *ROWS[4:]],
        [HEADER, *([date * (number == "1"), number, *rest] for date, number, *rest in ROWS)],
        [row[:1] + row[2:] for row in [HEADER, *ROWS]],
        [["Fecha", "Pista", "Definición", "Anagrama"], *ROWS],
        [[*HEADER, "letras"], *([*row, "4"] for row in ROWS)],
        [
            [*HEADER, "letras"],
            *([*row[:3], "", "4"] if row[3] == "4" else [*row, ""] for row in ROWS),
        ],
        [HEADER, [*ROWS[0][:3], "ROMA (4)"], *ROWS[1:]],
        [row[1:] for row in [HEADER, *ROWS]],
        [row[2:] for row in [HEADER, *ROWS]],
        [HEADER, ["6/oct/2018", "1.0", *ROWS[0][2:]], *ROWS[1:]],
    ],
)
@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_tables_as_listeners_keep_them(solve, rows, encoding, delimiter):
    assert solve(save(rows, encoding=encoding, delimiter=delimiter)).column("solution") == SOLUTIONS


def test_rows_out_of_order_keep_their_order(solve):
    order = [6, 3, 0, 5, 2, 4, 1]
    assert solve(save([HEADER, *(ROWS[n] for n in order)])).column("solution") == [
        SOLUTIONS[n] for n in order
    ]


def test_a_note_between_days_disturbs_neither(solve):
    rows = [
        [*HEADER, "nota"],
        *ROWS[4:],
        ["", "", "", "", "vacaciones"],
        *ROWS[:4],
        ["Total", "", "", "", "7"],
    ]
    assert solve(save(rows)).column("solution") == [*SOLUTIONS[4:], "", *SOLUTIONS[:4], ""]


def test_a_workbook(solve):
    book = openpyxl.Workbook()
    book.active.append([*HEADER, "nota"])
    for date, number, definition, hint in ROWS:
        book.active.append(
            [
                datetime.date.fromisoformat(date),
                int(number),
                definition,
                4.0 if hint == "4" else hint,
                "1+1",
            ]
        )
    book.save("c.xlsx")
    result = solve("c.xlsx")
    assert result.column("solution") == SOLUTIONS
    assert list(result.rows[1].values())[:5] == [*ROWS[1], "1+1"]


@pytest.mark.parametrize(
    "post",
    [
        POST,
        POST.replace("2) ", "2.- ").replace("4) ", "4. "),
        POST.replace("\n", " "),
        POST.replace("\n", "\r\n\r\n"),
    ],
)
def test_a_pasted_post(solve, post):
    assert solve(write("post.txt", post * 2)).column("solution") == SOLUTIONS[:4] * 2
    in_a_cell = solve(save([["fecha", "definición", "quién"], ["6/10/2018", post, "Ana"]]))
    assert in_a_cell.column("solution") == SOLUTIONS[:4]
    assert in_a_cell.column("quién") == ["Ana"] * 4


def test_a_post_gives_its_date_and_definitions(solve):
    assert [list(row.values())[:3] for row in solve("-", stdin=POST).rows] == [
        row[:3] for row in ROWS[:4]
    ]


def test_one_clue(solve):
    assert solve("--definition", "Ya late", "--hint", 4).column("solution") == ["tela"]
    assert solve("--definition", "2) Paño (anagrama: LATE)").column("solution") == ["tela"]
    no_hint = solve("--definition", "Sin pista")
    assert no_hint.code == 2
    assert "'Sin pista': the hint is empty" in no_hint.err


def test_other_columns_pass_through(solve):
    extra = [["source", "", "^n.*$", "nota", "nota"], *[[" 007 ", "x", "1.50", 'a "b"\nc', ""]] * 7]
    result = solve(save([row + more for row, more in zip([HEADER, *ROWS], extra, strict=True)]))
    assert list(result.rows[0])[4:10] == ["source_2", "column_6", "^n.*$", "nota", "nota_2", "kind"]
    assert list(result.rows[0].values())[4:9] == extra[1]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "jsonl", "parquet"])
def test_the_output_can_be_fed_back(solve, ending):
    first = solve(save([[*HEADER, "nota"], *([*row, "=A1"] for row in ROWS)]))
    solve("c.csv", "-o", f"out.{ending}")
    assert solve(f"out.{ending}").out == first.out


def test_a_solution_typed_over_ours_is_kept(cli, corpus_of):
    corpus = corpus_of("amor mora")
    edited = cli("clues", "solve", "--hint", "ROMA", corpus=corpus).out.replace(",amor,", ",mora,")
    again = cli("clues", "solve", "-", stdin=edited, corpus=corpus)
    assert (again.column("solution"), again.column("status")) == (["mora"], ["known"])
    assert cli("clues", "solve", "-", stdin=again.out, corpus=corpus).out == again.out


def test_feeding_back_tells_our_words_from_the_users(cli, corpus_of):
    def again(text, *flags):
        return cli("clues", "solve", "-", *flags, stdin=text, corpus=corpus_of("amor mora"))

    first = again("hint,answer\nROMA,\n")
    assert again(first.out.replace(",amor,", ",perro,")).column("status") == ["conflict"]
    assert (
        again(again("hint,answer\nROMA,perro\n").out.replace("ROMA,perro", "ROMA,")).out
        == first.out
    )
    assert again(again(first.out, "--candidates").out).out == first.out


def test_a_frames_columns_keep_their_types(corpus_of):
    frame = pl.DataFrame(
        {
            "date": [datetime.date(2018, 10, 6)],
            "hint": "ROMA",
            "tags": [["a"]],
            "took": datetime.timedelta(1),
        }
    )
    assert (
        solve_clues(frame, corpus=corpus_of(WORDS))
        .select(*frame.columns, "solution")
        .equals(frame.with_columns(solution=pl.lit("amor")))
    )


def test_a_row_with_a_stray_comma_is_not_misread(solve):
    result = solve(write("c.csv", "date,number,definition,hint\n2018-10-06,1,Mueve, dicen,ROMA\n"))
    assert result.column("status") == ["unusable"]
    assert "c.csv, line 2: 'dicen': it has more cells than the header's 4" in result.err
    assert "ROMA" in result.out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("date,definition\n2018-10-06,Paño\n", "no hint column"),
        ("date,hint\n2018-10-06,4\n", "no definition column"),
        ("a,b\n1,2\n", "definition and hint"),
    ],
)
def test_an_unusable_file_names_what_is_missing(solve, content, cause):
    result = solve(write("c.csv", content))
    assert result.code == 2
    assert cause in result.err


def test_a_header_alone_gives_a_header(solve):
    assert (
        solve(save([HEADER])).out
        == ",".join(HEADER) + ",kind,solution,source,alternatives,status,explanation\n"
    )
