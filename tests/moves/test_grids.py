"""Boards and layouts as people type them, or keep them in a spreadsheet."""

from pathlib import Path

import openpyxl
import pytest

from anagramadas import AnagramadasError, find_moves
from anagramadas.moves.layout import Premium, layout_for
from anagramadas.racks.tiles import tiles_for
from tests.moves.plain import cgp
from tests.support import write

TILES = {(7, 5): "C", (7, 6): "A", (7, 7): "Ñ", (7, 8): "a", (6, 6): "CH", (8, 6): "L"}
CGP = f"{cgp(TILES, 'SO')}/ 0/0 0"
LETTERS = [*"ABCDEFGHIJKLMNO"]
NUMBERS = [*range(1, 16)]


@pytest.fixture(autouse=True)
def _small_corpus(corpus_of, monkeypatch):
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(corpus_of("caña cañas chal os").path))


def cells(empty=".", digraph="[CH]"):
    squares = TILES | {(6, 6): digraph}
    return [[squares.get((row, column), empty) for column in range(15)] for row in range(15)]


def labelled(rows, across=LETTERS, down=NUMBERS):
    return [["", *across], *([label, *row] for label, row in zip(down, rows, strict=True))]


def typed(rows, between=" "):
    return "".join(between.join(map(str, row)) + "\n" for row in rows)


def markdown(rows):
    headings, *body = [f"| {' | '.join(map(str, row))} |\n" for row in rows]
    return "".join([headings, "|:--" * len(rows[0]) + "|\n", *body])


def position_of(board, rack="so"):
    return find_moves(board=board, rack=rack, tiles="scrabble-es", summary=True)["position"].item()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("board.xlsx")
    return "board.xlsx"


RULE = "+" + "-" * 31 + "+\n"
GRIDS = {
    "bare": typed(cells(), ""),
    "spaced": typed(cells()),
    "a spaced digraph": typed(cells(digraph="CH")),
    "labelled": typed(labelled(cells())),
    "labelled with no spaces": typed(labelled(cells()), ""),
    "letters down the side": typed(labelled(cells(), NUMBERS, LETTERS)),
    "labels from 0": typed(labelled(cells(), range(15), range(15))),
    "labels with Ñ": typed(labelled(cells(), "ABCDEFGHIJKLMNÑ")),
    "labels all round": typed([*row, row[0]] for row in labelled(cells())) + typed([LETTERS]),
    "labels with colons": typed(labelled(cells(), down=[f"{n:02}:" for n in NUMBERS])),
    "labels with dots": typed(labelled(cells(), down=[f"{n}." for n in NUMBERS])),
    "a title and notes": f"Partida con Ana\n\n{typed(labelled(cells()))}\n# Me toca\n",
    "a title with slashes": f"Del 1/2/24 al 3/2/24\n# a/b/c/d/e/f\n{typed(labelled(cells()))}",
    "accents": typed(cells()).replace("A", "Á"),
    "premiums": typed(cells()).replace(". . C", "3P 2L C"),
    "boxed": RULE + typed(["|", *row, "|"] for row in cells()) + RULE,
    "a table in Markdown": typed([["", *row, ""] for row in labelled(cells())], " | "),
    "a title and no labels": f"Partida del lunes\n{typed(cells())}",
    "text all round": f"Lunes\n29 de dic., con Ana\n\n{typed(cells(), '')}\nAtril: SO\n",
    "a date and an ellipsis": f"12/03/2025\nPartida del lunes...\n{typed(cells())}",
    "a long note over hyphens": f"{'#' * 70}\n{typed(cells('-'))}",
    "a title over hyphens": f"Con el Sr. Gil\n{typed(cells('-'))}",
    "Markdown with blank cells": f"Lunes\n\n{markdown(labelled(cells('')))}",
    "Markdown with no headings": markdown([[""] * 15, *cells("")]),
    "Markdown headed by the first row": markdown(cells("")),
    "drawn cells": "".join(f"{n:2} │{'│'.join(row)}│\n" for n, row in enumerate(cells(" "), 1)),
    "zeros": typed(cells("0"), ""),
    "labelled zeros": typed(labelled(cells("0"))),
    "CSV with zeros": typed(labelled(cells("0")), ","),
    "hashes": "# Me toca\n" + typed(cells("#")),
    "asterisks": typed(cells("*"), ""),
    "middle dots": typed(cells("·")),
    "hyphens": typed(cells("-")),
    "a word processor's ellipses": typed(cells(), "").replace("...", "…"),
    "decomposed": typed(cells()).replace("Ñ", "N\u0303"),
    "Windows": "\ufeff" + typed(cells()).replace("\n", "\r\n"),
    "CSV with dots": typed(cells(), ","),
    "CSV": typed(cells("", "CH"), ","),
    "CSV with labels": typed(labelled(cells("")), ";"),
    "pasted from a sheet": typed(labelled(cells("", "Ch")), "\t"),
}


@pytest.mark.parametrize("form", GRIDS)
def test_a_typed_grid(form):
    assert position_of(write("board.txt", GRIDS[form])) == position_of(GRIDS[form]) == CGP


@pytest.mark.parametrize(
    "rows",
    [
        cells(),
        cells(None, "CH"),
        labelled(cells(None)),
        [["Partida"], [], *([None, None, *row] for row in labelled(cells(None)))],
        [[], *([None, *row] for row in labelled(cells(None))[1:])],
        [spaced for row in labelled(cells(None)) for spaced in (row, [])],
        [*([*row, None, "Atril"] for row in labelled(cells(None))), ["Me toca"]],
        [row[1:] for row in labelled(cells("TP"))],
    ],
)
def test_a_spreadsheet(rows):
    assert position_of(workbook(rows)) == CGP


def test_a_sheet_with_no_labels_starts_at_its_corner(cli):
    moved = [[], *cells(None, "L")]
    result = cli("moves", "--board", workbook(moved), "--rack", "s")
    assert "its cell A1 is taken as square A1" in result.err
    assert result.column("square")[0] == "9F"
    assert "no tile on the centre, row 8, column 8 (H)" in result.err


@pytest.mark.parametrize("between", [" ", ","])
@pytest.mark.parametrize(
    ("across", "down", "is_ours"),
    [
        (LETTERS, NUMBERS, True),
        (NUMBERS, LETTERS, False),
        (LETTERS, range(15), False),
        ("ABCDEFGHIJKLMNÑ", NUMBERS, False),
    ],
)
def test_other_labels_than_ours_get_a_notice(caplog, between, across, down, is_ours):
    empty = "." if between == " " else ""
    assert position_of(typed(labelled(cells(empty), across, down), between)) == CGP
    assert ("The moves don't use the labels in board" in caplog.text) != is_ours


@pytest.mark.parametrize("row", ["| {} |", "{number}: {}", "{number}) {}"])
def test_a_crowded_row_at_an_edge_is_no_title(row):
    lines = ["CASA.PERO..MESA", *["." * 15] * 13, "CASA.PERO.MESAS"]
    grid = "".join(row.format(line, number=n) + "\n" for n, line in enumerate(lines, 1))
    assert position_of(grid) == position_of(f"Lunes\n{grid}") == position_of("\n".join(lines))


def test_a_word_out_of_place_gets_a_notice(caplog):
    rows = cells()
    position_of(typed(rows))
    assert "not joined" not in caplog.text
    rows[9][7:9] = "OS"
    position_of(typed(rows))
    assert "the tile at row 10, column 8 (H) is not joined to the rest" in caplog.text


def test_each_word_that_is_not_playable_gets_a_notice(cli):
    rows = [["."] * 15 for _ in range(15)]
    rows[7][5:9] = "CAÑa"
    for row, tile in enumerate("ZVINO", 2):
        rows[row][5] = tile
    rows[8][8] = "X"
    result = cli("moves", "--board", write("b.txt", typed(rows)), "--rack", "s")
    assert "CAÑaS" in result.column("word")
    assert [line.split(".")[0] for line in result.err.splitlines() if "playable" in line] == [
        "ZVINOC at F3 is not playable",
        "AX at I8 is not playable",
    ]


def test_a_grid_all_in_lower_case_holds_no_blanks():
    lower = typed(labelled(cells())).lower()
    assert position_of(lower) == CGP.upper()
    assert position_of(lower.replace("a b c", "A B C")) == CGP.upper()


def test_a_grid_from_standard_input_and_a_rack_with_spaces(cli):
    result = cli("moves", "--board", "-", "--rack", "S *¿", stdin=typed(cells(digraph="L")))
    assert result.column("position")[0].endswith(" S??/ 0/0 0")


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        (typed(cells()).replace("Ñ", "K"), "b.txt, line 8: 'K' at row 8, column 8 (H) is not a"),
        (typed(labelled(cells())).replace("Ñ ", ""), "b.txt, line 9: row 8 has 14 columns"),
        (typed(cells(digraph="CH"), ""), "write a tile of several letters as [CH]"),
        (typed(cells()[1:]), "b.txt: it has 14 rows, and the scrabble board has 15"),
        ("Partida del lunes\n" + typed(cells()[1:]), "b.txt: it has 14 rows"),
        ("Lunes\n" + typed(cells(""), ","), "put # before a title or a note"),
        (markdown([row[:9] if "Ñ" in row else row for row in cells("")]), "row 8 has 9 columns"),
        (markdown(cells("")).replace("  |\n", "\n", 1), "line 1: row 1 has 14 columns"),
        (markdown(cells("")[1:]), "b.txt: it has 14 rows"),
        (typed(cells() * 20), "rows, and the scrabble board has 15"),
        (typed(labelled(cells())).replace("\n9 ", "\n"), "line 10: row 9 should start with its"),
        (typed([*row, "S"] for row in cells("")).replace(" ", ","), "row 1 has 16 columns"),
        (typed(labelled(cells(""))[:3] + labelled(cells(""))[4:], ","), "line 4: row 3 should"),
        (typed(labelled(cells(""), down=NUMBERS[::-1]), ","), "line 2: row 1 should start"),
        (typed([row[::-1] for row in labelled(cells(""))], ","), "has no labels"),
        (typed(cells(""), ",").replace("C,A", "#N/A,A"), "'#N/A' at row 8, column 6 (F)"),
        (typed([*cells(""), ["Atril"]], ","), "'Atril' at row 16, column 1 (A) is outside the"),
        (CGP, "b.txt looks like CGP, not a grid. Give -i in place of --board"),
        ("# nothing\n", "it has 0 rows"),
    ],
)
def test_a_bad_grid(cli, grid, message):
    result = cli("moves", "--board", write("b.txt", grid), "--rack", "s", "--tiles", "scrabble-es")
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--board b.txt --rack abcdefgh", "--rack 'abcdefgh': it has 8 tiles and the limit is 7"),
        ("--board b.txt", "--board needs your tiles too"),
        ("--rack sol", "or both --board and --rack"),
        ("", "Give either positions in CGP"),
        ("--board b.txt --rack s o l", "Put quotes round a rack with spaces"),
        ("b.txt --rack sol", "needs a grid, given with --board"),
        ("--board gone.txt --rack sol", "gone.txt"),
        ("--board b.txt --rack s --layout round", "The built-in ones are apalabrados, scrabble."),
        ("--board b.txt --rack s --top -1", "--top must be at least 0"),
    ],
)
def test_bad_arguments(cli, arguments, message):
    write("b.txt", typed(cells(digraph="L")))
    result = cli("moves", *arguments.split())
    assert result.code == 2
    assert message in result.err


def layout_of(choice):
    return layout_for(choice, tiles_for("apalabrados", "es")).premiums


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("scrabble", {(2, 1): 24, (3, 1): 12, (1, 2): 17, (1, 3): 8}),
        ("apalabrados", {(2, 1): 12, (3, 1): 28, (1, 2): 12, (1, 3): 8}),
    ],
)
def test_a_built_in_layout_is_symmetric(name, counts):
    rows = layout_of(name)
    assert rows == rows[::-1] == tuple(zip(*rows, strict=True))
    assert {premium: sum(row.count(premium) for row in rows) for premium in counts} == counts


@pytest.mark.parametrize(
    "text",
    [
        "T.d\n.q.\n",
        "# Mine\n  A B C\n1 T . d\n2 . q .\n",
        "TW . DL\n. 4L .\n",
        "3P,.,2L\n.,ql,.\n",
    ],
)
def test_an_own_layout(text):
    none = Premium()
    wanted = ((Premium(word=3), none, Premium(letter=2)), (none, Premium(letter=4), none))
    assert layout_of(write("mine.txt", text)) == wanted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("T.d\n.x.\n", "mine.txt, line 2, row 2, column 2 (B): 'x' is not a premium"),
        ("T.d\n..\n", "mine.txt, line 2: row 2 has 2 squares, and row 1 has 3"),
        ("3P,,2L\n4L,,4L\n", "mine.txt, line 1: some cells are empty"),
        ("T,.,,d\n.,,q,.\n", "mine.txt, line 1: some cells are empty"),
        ("T.d\n", "mine.txt is 1 squares by 3"),
        (("." * 25 + "\n") * 25, "A layout has from 2 to 24 each way"),
    ],
)
def test_a_bad_layout(text, message):
    with pytest.raises(AnagramadasError) as raised:
        layout_of(write("mine.txt", text))
    assert message in str(raised.value)


def test_a_layouts_text_is_not_taken_for_its_name():
    with pytest.raises(AnagramadasError, match="is neither a file nor built in"):
        layout_of(typed(cells()))


def test_own_tiles_say_which_board_they_get(cli):
    tiles = write(Path("mine.csv"), "tile,count,points\no,9,1\ns,9,1\n")
    result = cli("moves", cgp({}, "OS"), "--tiles", tiles)
    assert "mine.csv is played on the scrabble board. For another, give --layout." in result.err
    assert result.column("score") == ["4", "4"]
