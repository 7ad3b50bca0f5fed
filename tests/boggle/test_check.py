import random
from itertools import pairwise

import pytest

from anagramadas import check_words
from anagramadas.boggle.boards import parse_board
from anagramadas.boggle.engine.one_word import find_path
from tests.support import first_path, grid_of, write

ROWS = "AJNES\nTNFTR\nLSAIL\nUDNEX\nEQGMM\n"
CORNERS = "BAAAA\n" + "AAAAA\n" * 3 + "AAAAC\n"


@pytest.mark.parametrize(
    ("rows", "word", "found"),
    [
        *[(ROWS, word, 1) for word in ("DAFTER", "FATE", "DATING", "STANDS", "LIFTS", "x")],
        *[(ROWS, word, 0) for word in ("SADDEN", "SULTANS", "EXIST", "SUEDE", "QUEST", "A" * 26)],
        ("AAAAA\n" * 5, "A" * 24 + "B", 0),
        ("AAAAA\n" * 5, "A" * 25, 1),
        ("AAAAAAAA\n" * 8, "A" * 64, 1),
        (CORNERS, "A" * 11 + "BC" + "A" * 12, 0),
        (CORNERS, "B" + "A" * 23 + "C", 1),
        (CORNERS, "A" * 11 + "BAAAC" + "A" * 9, 1),
        ("AAAAA\nAAAAA\n..B..\nAAAAA\nAAAAA\n", "A" * 11 + "B", 0),
        ("a ñ\r\no s\r\n\r\n", "AÑOS", 1),
        ("[qu]e\nso\n", "queso", 1),
        ("[qu]e\nso\n", "ue", 0),
    ],
)
def test_cases(cli, rows, word, found):
    result = cli("boggle", "check", stdin=f"{rows}{word}\n")
    assert (result.code, result.out) == (0, f"{found}\n")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "needs the board's rows"),
        ("AJNES\n", "needs the board's rows"),
        ("AJNES\nTNF\nword\n", "its rows differ in length"),
        (ROWS + "R2\n", "'2' is not a letter"),
    ],
)
def test_bad_input(cli, typed, cause):
    result = cli("boggle", "check", stdin=typed)
    assert (result.code, result.out) == (2, "")
    assert "standard input" in result.err.lower()
    assert cause in result.err


def test_against_brute_force():
    chance, cases = random.Random(0), []
    for _ in range(400):
        rows, columns = chance.choice([(1, 5), (5, 1), (2, 3), (3, 3), (3, 4)])
        board = "".join(
            "".join(chance.choices([*"aaaab.", "[ab]"], k=columns)) + "/" for _ in range(rows)
        )
        cases.append((board, "".join(chance.choices("aaab", k=chance.randint(1, 8)))))
    checked = check_words(*zip(*cases, strict=True))
    for (board, word), found in zip(cases, checked["found"], strict=True):
        parsed = parse_board(board)
        path = find_path(parsed.shape, parsed.spelled(0), word)
        assert found == bool(path) == bool(first_path(grid_of(board), word))
        if path:
            assert "".join(parsed.spelled(0)[cell] for cell in dict.fromkeys(path)) == word
            assert all(b in parsed.shape.neighbours(a) for a, b in pairwise(path))
    assert 100 < checked["found"].sum() < 300


@pytest.mark.parametrize("header", ["", "Tablero;Palabra\n"])
def test_a_table(cli, header):
    result = cli(
        "boggle",
        "check",
        "-i",
        write("t.csv", header + "so/la;sal\nso/l;sol\nso/la;oso\n"),
        "--path",
    )
    assert [list(row.values()) for row in result.rows] == [
        ["so/la", "sal", "1", "r1c1 r2c2 r2c1"],
        ["so/la", "oso", "0", ""],
    ]
    assert f"t.csv, line {2 + bool(header)}: 'so/l': its rows differ" in result.err


def test_the_path_is_drawn(cli):
    assert (
        cli("boggle", "check", "so/la", "sal", "--path").out
        == "1\nr1c1 r2c2 r2c1\n\n  (S)  o\n     ↘\n   L ← A\n"
    )


@pytest.mark.parametrize(
    "board", ["cosartieanldemos: 2103", "cosa/rtie/anld/emos:best", "cosa:rtie:anld:emos"]
)
def test_what_follows_a_colon_is_a_note(cli, corpus_of, board):
    result = cli("boggle", "solve", "-i", "-", stdin=board, corpus=corpus_of("cosa sol"))
    assert sorted(result.column("word")) == ["cosa", "sol"]
