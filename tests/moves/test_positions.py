"""Positions in CGP: the rules by example, faults, notices and the terminal."""

import logging
import shutil
from pathlib import Path

import pytest

from anagramadas import AnagramadasError, BadRowWarning, find_moves
from anagramadas.advice import find
from anagramadas.advice.options import SUMMARY
from anagramadas.moves.columns import MOVES
from anagramadas.moves.generator import search
from tests.moves.plain import cgp
from tests.support import write

WORDS = "casa casas cosa as os sol sal año canción calle ello chal mesa es asesinos"


def across(word, row=7, column=5):
    return {(row, column + offset): tile for offset, tile in enumerate(word)}


CASA = cgp(across("CASA"), "").strip()
EMPTY = cgp({}, "").strip()


@pytest.fixture(autouse=True)
def _small_corpus(corpus_of, monkeypatch):
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(corpus_of(WORDS).path))


def best(position, **options):
    return find_moves(position, top=1, **options).drop("position").row(0)


def test_the_first_move_goes_across_the_centre_with_the_games_own_board_and_bonus():
    # 11 points of tiles. Apalabrados doubles the word at D8, and Scrabble at the centre.
    assert best(f"{EMPTY} CANCION") == ("8B", "CANCIÓN", 2 * 11 + 40, "CANCION", "", "")
    assert best(f"{EMPTY} CANCION", tiles="scrabble-es")[2] == 2 * (11 + 3) + 50
    assert best(f"{EMPTY} CANCION", layout="scrabble")[2] == 2 * (11 + 3) + 40
    assert find_moves(f"{EMPTY} AÑO")["square"].sort().to_list() == ["8F", "8G", "8H"]


def test_a_cross_word_scores_and_shows_its_blanks():
    board = cgp(across("cASA"), "SOLZ")
    assert best(board) == ("J8", "SOL", (1 + 3 + 1) + 4, "SOL", "Z", "cASAS")


@pytest.mark.parametrize(
    ("rack", "plays"),
    [("E[LL]O", {("ELLO", "E[LL]O")}), ("ELLO", set()), ("EO?", {("EllO", "E?O")})],
)
def test_only_its_own_tile_or_a_blank_plays_a_digraph(rack, plays):
    moves = find_moves(f"{EMPTY} {rack}", tiles="scrabble-es", top=0)
    assert {row for row in moves["word", "tiles"].rows() if len(row[0]) == 4} == plays


def test_a_word_on_the_board_need_not_be_in_the_lexicon():
    assert best(cgp(across("ZZYA"), "S"), tiles="scrabble-en")[:2] == ("I8", "AS")


@pytest.mark.parametrize(
    "position",
    [
        f"{CASA} SOL/",
        f"{CASA} sol/ABC 10/-5 0",
        f"  {CASA}\tLOS/[CH]? 0/0 0 lex FISE2016; ld spanish;",
        f"{CASA.replace('5CASA6', '5CÁSA6')} SÓL",
        f"{CASA.replace('5CASA6', '.....CASA......')} SOL",
    ],
)
def test_ways_to_write_a_position(cli, position):
    clean = find_moves(f"{CASA} SOL").drop("position")
    assert find_moves(position).drop("position").equals(clean)
    listed = cli("moves", "-i", write("list.txt", f"{position.replace(chr(9), ' ')}\n" * 2))
    assert listed.column("position")[0].split() == position.split()
    assert listed.column("word") == 2 * clean["word"].to_list() != []


def test_a_position_typed_without_quotes(cli):
    unquoted = cli("moves", CASA, "SOL/", "0/0", "0", "--summary")
    assert unquoted.column("position") == [f"{CASA} SOL/ 0/0 0"]


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (f"{CASA.replace('CASA', 'CAKA')} S", "'K' at row 8, column 8 (H) is not a tile of apal"),
        (f"{CASA.replace('CASA', '[CH]ASA')} S", "'[CH]' at row 8, column 6 (F) is not a tile"),
        (f"{CASA.replace('A6', 'A7')} S", "row 8 has 16 columns, and the apalabrados board has 15"),
        (f"{CASA.replace('5C', '05C')} S", "'05' at row 8, column 1 (A)"),
        (f"{CASA.replace('5C', '500C')} S", "'500' at row 8, column 1 (A)"),
        (f"{CASA}/15 S", "it has 16 rows, and the apalabrados board has 15"),
        (f"{CASA} ABCDEFGH", "it has 8 tiles and the limit is 7"),
        (f"{CASA} ????", "it has 4 blanks and the limit is 3"),
        (f"{CASA} KILO", "the tile 'k' is not in apalabrados"),
        (f"{CASA} /SOL 0/0 0", "it has no rack"),
        (CASA, "it has no rack"),
        (f"{CASA.replace('CASA', 'CAS[A]')} S", "a blank as its letter in lower case"),
        (f"{CASA} S O L", "write the rack with no spaces"),
        ("casa", "it is not CGP"),
    ],
)
def test_a_bad_position_is_named_and_the_others_go_on(cli, position, cause):
    result = cli("moves", "-i", write("in.txt", f"{CASA} S\n{position}\n{CASA} O\n"), "--summary")
    assert result.column("position") == [f"{CASA} S", f"{CASA} O"]
    assert "in.txt, line 2" in result.err
    assert cause in result.err
    with pytest.raises(AnagramadasError) as raised:
        find_moves(position)
    assert cause in str(raised.value)


def test_several_positions_in_one_string_are_refused():
    with pytest.raises(AnagramadasError, match="it has several lines"):
        find_moves(f"{CASA} S/ 0/0 0\n{CASA} O/ 0/0 0")


@pytest.mark.parametrize("board", [across("CALlE"), {(7, 7): "L", (8, 7): "L"}])
def test_a_digraph_as_two_tiles_gets_one_notice(cli, board):
    result = cli("moves", *[cgp(board, "S")] * 2, "--tiles", "scrabble-es")
    assert result.err.count("board has LL as two tiles at row 8, column 8 (H)") == 1


def test_a_batch_with_nothing_usable():
    with pytest.warns(BadRowWarning):
        assert find_moves(["x", None]).schema == MOVES
    assert find_moves([], summary=True).schema == SUMMARY


def test_a_position_with_no_move_has_a_summary():
    assert find_moves(f"{CASA} Z").is_empty()
    assert find_moves(f"{CASA} Z", summary=True).row(0)[1:] == (0, 0, 0)


def test_tiles_that_spell_no_word():
    write("tiles.csv", "tile,count,points\nx,9,1\n")
    assert find_moves(f"{EMPTY} XX", tiles="tiles.csv", summary=True)["moves"].to_list() == [0]


def test_parts_and_tasks_keep_the_positions_order(monkeypatch):
    positions = [f"{CASA} {rack}" for rack in ("S", "??", "Z", "SOL", "S", "?") * 5]
    whole = find_moves(positions, top=3)
    monkeypatch.setattr(search, "MOVES_PER_PART", 2)
    assert find_moves(positions, top=3).equals(whole)
    monkeypatch.setattr(find, "ROWS_PER_TASK", 10)
    monkeypatch.setattr(find, "POSITIONS_PER_TASK", 10)
    assert find_moves(positions, top=3, workers=3).equals(whole)


def test_more_of_a_tile_than_the_game_has_gets_a_notice(cli):
    lines = [f"{CASA} S", f"{CASA} CCCC", f"{CASA.replace('CASA', 'casa')} S", *[f"{CASA} ZZ"] * 20]
    result = cli("moves", "-i", write("in.txt", "\n".join(lines)), "--summary", "--strict")
    assert (result.code, len(result.rows)) == (0, len(lines))
    notices = result.err.splitlines()[-11:]
    assert notices[0] == "in.txt, line 2: the board and rack have 5 C tiles, and apalabrados has 4."
    assert "line 3: the board and rack have 4 blanks, and apalabrados has 2. On a" in notices[1]
    assert notices[-1] == "In all, 22 positions have more of some tile than apalabrados has."


def test_the_words_are_staged_once_and_again_if_damaged(corpus_of, caplog):
    caplog.set_level(logging.INFO, "anagramadas")
    ignored = shutil.ignore_patterns("staged")
    corpus = shutil.copytree(corpus_of(WORDS).path, "corpus", ignore=ignored)

    def is_staged_anew():
        caplog.clear()
        assert best(f"{CASA} S", corpus=corpus)[1] == "CASAS"
        return "Preparing the words" in caplog.text

    assert [is_staged_anew(), is_staged_anew()] == [True, False]
    staged = sorted(Path("corpus/staged").iterdir())
    assert len(staged) == 2
    for path in staged:
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 1
        path.write_bytes(data)
        assert [is_staged_anew(), is_staged_anew()] == [True, False]


def test_a_terminal_draws_one_position(cli):
    position = cgp(across("CaSA"), ["S", "CH", "?"])
    lines = cli("moves", position, "--tiles", "scrabble-es", terminal=True).out.splitlines()
    assert lines[0].split() == [*"ABCDEFGHIJKLMNO"]
    assert " ".join(lines[8].split()) == "8 3W · · 2L · C a S A · · 2L · · 3W"
    assert [line.split()[9] for line in lines[7:10]] == ["(CH)", "A", "(l)"]
    assert "Rack: [CH]S?. Best, in brackets: CHAl at I7 for 11." in lines
    assert not any(line.endswith(" ") for line in lines)


def test_a_terminal_says_when_there_is_no_move(cli):
    assert "There is no move." in cli("moves", f"{CASA} Z", terminal=True).out
    assert "There are no moves." in cli("moves", f"{CASA} Z", f"{CASA} J", terminal=True).out
    too_rare = cli("moves", f"{CASA} S", "--min-frequency", 10**6, terminal=True)
    assert "Lower --min-frequency." in too_rare.out


def test_a_terminal_lists_several_positions_under_their_names(cli):
    positions = [f"{CASA} S", f"{CASA} SOL"]
    lines = cli("moves", *positions, "--top", 1, terminal=True).out.splitlines()
    assert [lines[0], lines[5]] == positions
    assert [lines[3].split()[1], lines[8].split()[1]] == ["CASAS", "SOL"]
