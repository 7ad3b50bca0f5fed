"""One move that a person names, and the tiles that are still unseen."""

import pytest

from anagramadas import AnagramadasError, collect_messages, find_moves, unseen_tiles
from tests.moves.plain import cgp
from tests.moves.test_positions import CASA, EMPTY, WORDS, across
from tests.support import ROOT, write


@pytest.fixture(autouse=True)
def _small_corpus(corpus_of, monkeypatch):
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(corpus_of(WORDS).path))


def played(position, play, **options):
    (row,) = find_moves(position, play=play, **options).drop("position").rows()
    return row


def test_a_move_gives_its_row_and_the_next_board():
    after = cgp(across("CASAS") | {(8, 9): "O", (9, 9): "L"}, "").strip()
    assert played(f"{CASA} SOLZ", "J8 sol") == ("J8", "SOL", 12, "SOL", "Z", "CASAS", after)


@pytest.mark.parametrize("play", ["8F casas", "8f CASAS", " 8F  Casas ", "8F ....S", "8F (CASA)S"])
def test_ways_to_write_a_move(play):
    assert played(f"{CASA} S?", play)[:5] == ("8F", "CASAS", 7, "S", "?")


@pytest.mark.parametrize(
    ("rack", "play", "word", "leave"),
    [
        ("CASA?", "8H casa", "CASA", "?"),
        ("CASA?", "8H Casa", "CASA", "?"),
        ("CASA?", "8H cASA", "cASA", "C"),
        ("CAS??", "8H cASA", "caSA", "C"),
        ("CANCION", "8H cancion", "CANCIÓN", ""),
        ("CANCI?N", "8H canción", "CANCIóN", ""),
        ("", "8H CAsA", "CAsA", ""),
        ("", "H8 Casa", "CASA", ""),
        ("", "8H Sol", "SOL", ""),
        ("", "8H ?e?s", "es", ""),
        ("ES?", "8H Es", "Es", "S"),
        ("ES?", "8H ?es", "eS", "E"),
    ],
)
def test_blanks(rack, play, word, leave):
    row = played(f"{EMPTY} {rack}", play)
    assert (row[1], row[4]) == (word, leave)


def test_a_blank_goes_where_it_costs_least():
    # In Scrabble the square D8 doubles its letter, so the real C goes there.
    assert played(f"{EMPTY} CANION?", "8D canción", tiles="scrabble-es")[1] == "CANcIÓN"


def test_a_digraph_is_one_tile():
    assert played(f"{EMPTY} E[LL]O", "8H ello", tiles="scrabble-es")[3] == "E[LL]O"
    assert "7E[ll]O5" in played(EMPTY, "8H E[ll]O", tiles="scrabble-es")[-1]
    with pytest.raises(AnagramadasError, match=r"lacks \[LL\]"):
        played(f"{EMPTY} ELLO", "8H ello", tiles="scrabble-es")


@pytest.mark.parametrize(
    ("position", "play", "cause"),
    [
        (EMPTY, "casa", "must be a square and a word"),
        (EMPTY, "8H ca sa", "must be a square and a word"),
        (EMPTY, "8H kasa", "the tile 'k' is not in apalabrados"),
        (EMPTY, "8M casa", "it runs off the board"),
        (EMPTY, "0H casa", "it runs off the board"),
        (EMPTY, "Z8 casa", "it runs off the board"),
        (EMPTY, "1A casa", "the first word must cover the centre, row 8, column 8 (H)"),
        (EMPTY, "8H a", "a word has at least two tiles"),
        (EMPTY, "8H ()", "it adds no tile"),
        (EMPTY, "8H asesinos", "it adds 8 tiles, and a rack holds 7"),
        (EMPTY, "8H c.sa", "row 8, column 9 (I) has none"),
        (CASA, "8F casa", "it adds no tile"),
        (CASA, "8F cosa", "the board has A at row 8, column 7 (G)"),
        (CASA, "1A sol", "it touches no tile"),
        (CASA, "8J sol", "the word is CASASOL at 8F"),
        (CASA, "9F sol", "it makes CS, AO, SL, which are not playable"),
        (CASA, "8F casal", "it makes CASAL, which is not playable; correct it, or give --any-word"),
        (f"{CASA} SOZ", "J8 sol", "the rack lacks L"),
        (f"{CASA} SOL", "J8 SoL", "lower case is a blank"),
        (f"{CASA} S?", "J8 sol", "the rack lacks OL"),
    ],
)
def test_an_illegal_move_is_an_error_that_says_why(cli, position, play, cause):
    result = cli("moves", position, "--play", play)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_any_word_is_scored_with_a_notice():
    with collect_messages() as messages:
        assert played(CASA, "8F casal", any_word=True)[1:3] == ("CASAL", 7)
    assert [notice.split(".")[0] for notice in messages.notices] == ["CASAL at 8F is not playable"]


@pytest.mark.parametrize("flags", [["--any-word"], ["--play", "8H sol", "--summary"]])
def test_flags_that_make_no_sense_together(cli, flags):
    result = cli("moves", f"{EMPTY} SOL", *flags)
    assert (result.code, "--play" in result.err) == (2, True)


def test_in_a_batch_an_illegal_move_is_a_bad_row(cli):
    result = cli("moves", "-i", write("in.txt", f"{CASA} SOL\n{EMPTY} SOL\n"), "--play", "J8 sol")
    assert result.column("score") == ["12"]
    assert "in.txt, line 2: 'J8 sol': the first word must cover the centre" in result.err


def test_a_terminal_draws_the_move_on_a_grid_with_no_rack(cli):
    grid = write("b.txt", ("." * 15 + "\n") * 15)
    lines = cli("moves", "--board", grid, "--play", "8H sol", terminal=True).out.splitlines()
    assert "(S) (O) (L)" in lines[8]
    assert "In brackets: SOL at 8H for 3." in lines
    assert lines[-1] == "next: " + cgp(across("SOL", column=7), "").strip()


def test_the_unseen_tiles_are_the_set_less_the_board_and_the_rack():
    whole = dict(unseen_tiles(EMPTY).rows())
    assert (sum(whole.values()), whole["A"], whole["?"]) == (97, 12, 2)
    unseen = dict(unseen_tiles(cgp(across("CaSA"), "ZA?") + "/XY 0/0 0").rows())
    gone = {tile: count - unseen.get(tile, 0) for tile, count in whole.items()}
    assert {tile: n for tile, n in gone.items() if n} == {"A": 2, "C": 1, "S": 1, "Z": 1, "?": 2}
    assert "Z" not in unseen


def test_unseen_from_a_grid_and_with_digraphs(cli):
    result = cli("bag", "unseen", "--board", ROOT / "examples/board.txt", "--rack", "acinos?")
    assert sum(map(int, result.column("count"))) == 97 - 20 - 7
    assert unseen_tiles(f"{EMPTY} [CH]", tiles="scrabble-es")["count"].sum() == 99


def test_no_unseen_count_is_negative(cli):
    result = cli("bag", "unseen", EMPTY, "ZZ")
    assert "Z" not in result.column("tile")
    assert "have 2 Z tiles, and apalabrados has 1" in result.err
