"""The endgame solver, against a plain minimax and against MAGPIE's values."""

import os
import signal
import time
from collections import Counter
from random import Random

import polars as pl
import pytest

from anagramadas import AnagramadasError, collect_messages, find_moves, play_games
from anagramadas.games.lookahead import endgame
from anagramadas.racks.tiles import TILE_SETS
from tests.games.plain import Minimax, final_lead, table_of
from tests.games.positions import ALIKE, ENDGAME, HARD_ENDGAME
from tests.games.test_selfplay import MOVE, Setting
from tests.moves.plain import Game
from tests.moves.test_generator import WORDS
from tests.support import finished, process, tiles_of, write

FEW_WORDS = WORDS[::5]  # The plain solver tries every word at every node.
BOARD, RACKS, SCORES, _ = ENDGAME.split()
MINE, RIVALS = RACKS.split("/")


def endgames(run, fewest, most):
    """Return the positions of a run that have an empty bag, and so many tiles on the racks."""
    positions = run.turns().filter(bag=0).collect()["position"].unique(maintain_order=True)
    return [each for each in positions if fewest <= len(tiles_of(each.split()[1])) - 1 <= most]


def check_line(table, row, minimax):
    """Each move of a line is the best, and the line ends the game with the row's value."""
    first, lead = table.mover, table.scores[1] - table.scores[2]
    for number, turn in enumerate(row["line"].split(", ")):
        values = minimax.values(table)
        (move,) = (m for m in values if turn == (f"{m[0]} {m[1]} +{m[2]}" if m[1] else "pass"))
        assert values[move] == (max(values.values()) if number else row["value"])
        table = table.after(move)
    while not table.ending():  # Two passes stand for as many as end the game.
        assert row["line"].endswith("pass")
        table = table.after(minimax.moves(table)[-1])
    assert final_lead(table) * (1 if table.mover == first else -1) - lead == row["value"]


def check_every_move(table, minimax, **options):
    rows = find_moves(table.position(), rank="endgame", top=0, seconds=600, **options)
    assert dict(zip(rows[MOVE].rows(), rows["value"], strict=True)) == minimax.values(table)
    assert rows["value"].is_sorted(descending=True)
    assert rows["exact"].all()
    for row in rows.head(3).rows(named=True):
        check_line(table, row, minimax)
    return rows


def plain_words(table):
    return table.game.moves(table.board, table.racks[table.mover])


@pytest.mark.parametrize(
    ("seed", "size"),
    [
        *((seed, 4) for seed in range(9)),
        *(pytest.param(seed, 5, marks=pytest.mark.slow) for seed in range(17, 23)),
    ],
)
def test_small_games_against_the_plain_minimax(corpus_of, monkeypatch, seed, size):
    """The seeds go through the three games' rules. The search must pause, and ask for room."""
    monkeypatch.setattr(endgame, "ROOM_FOR_MOVES", 2)
    monkeypatch.setattr(endgame, "NODES_PER_ITERATION", 3)
    monkeypatch.setattr(endgame, "TABLE_ENTRIES", 2 ** (4 + 8 * (seed % 2)))
    random = Random(seed)
    setting = Setting(seed, corpus_of(FEW_WORDS), words=FEW_WORDS)
    turns = play_games(1, "run", players="score,score", **setting.options).turns().collect()
    tiles = random.choices([*"AAAOOOLLCHÑ?", "CH"], k=size)
    held = random.randint(1, len(tiles) - 1)
    table = setting.table_with(random.choice(turns["position"][:8]), tiles[:held], tiles[held:])

    minimax = Minimax(plain_words)
    limit = min(filter(None, (setting.rules[rule] for rule in ("scoreless", "passes", "forfeit"))))
    for passes in (0, limit - 2, limit - 1):
        table.history = ["pass"] * passes
        check_every_move(table, minimax, **setting.options)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["apalabrados", "scrabble-es", "scrabble-en"])
def test_the_three_games_against_the_plain_minimax(request, name):
    """The words are the generator's, which has a plain check of its own."""
    corpus = request.getfixturevalue("enable" if name == "scrabble-en" else "default_corpus")
    options = {"tiles": name, "corpus": corpus}
    tiles = TILE_SETS.load(name)
    faces = [face.upper() for face in tiles.faces]
    game = Game(set(), dict(zip(faces, tiles.points, strict=True)), tiles.bonus, ["." * 15] * 15)
    counts = Counter(dict(zip(faces, tiles.counts, strict=True)) | {"?": tiles.blanks})
    minimax = Minimax(lambda table: find_moves(table.position(), top=0, **options)[MOVE].rows())
    positions = endgames(play_games(200, "run", **options), 3, 4)
    assert len(positions) >= 3
    for position in positions[:3]:
        check_every_move(
            table_of(position, game, counts, tiles.rules._asdict()), minimax, **options
        )


def test_magpies_values(data, enable):
    reference = pl.read_csv(data / "moves/endgames-en.csv")
    solved = find_moves(reference, rank="endgame", top=1, seconds=600, corpus=enable)
    assert solved["position", "value"].equals(reference)
    assert solved["exact"].all()


@pytest.fixture
def solved(default_corpus):
    def solve(positions=ENDGAME, **options):
        return find_moves(positions, rank="endgame", corpus=default_corpus, **options)

    return solve


def test_the_rivals_rack_may_be_left_out(solved):
    assert solved(f"{BOARD} {MINE}/ {SCORES}").drop("position").equals(solved().drop("position"))


def test_a_named_move_has_the_value_that_it_has_in_the_list(solved):
    for row in solved().drop_nulls("word").gather_every(7).rows(named=True):
        (named,) = solved(play=f"{row['square']} {row['word']}").rows(named=True)
        assert (named["value"], named["exact"]) == (row["value"], True)
        assert named["line"].split(", ")[0] == row["line"].split(", ")[0]


def test_a_named_move_when_the_racks_are_alike(solved):
    """Its board is that of the reply too, so only the rival's rack tells the two apart."""
    position = f"{ALIKE} 300/300 2"
    listed = solved(position, tiles="scrabble-es", top=0).filter(square="9N", word="OS")
    assert solved(position, tiles="scrabble-es", play="9N OS")["value"].equals(listed["value"])


def test_only_the_first_move_must_be_a_common_word(solved, default_corpus):
    common = solved(min_frequency=100, top=0)
    allowed = find_moves(ENDGAME, min_frequency=100, top=0, corpus=default_corpus)
    assert set(common[MOVE].drop_nulls().rows()) == set(allowed[MOVE].rows())
    assert set(common[*MOVE, "value"].rows()) < set(solved(top=0)[*MOVE, "value"].rows())


@pytest.mark.parametrize("budget", [{"seconds": 0}, {"iterations": 5}])
def test_at_the_limit_the_best_so_far_is_not_exact(solved, budget):
    (row,) = solved(HARD_ENDGAME, **budget).rows(named=True)
    assert row["exact"] is False
    assert row["line"].startswith(f"{row['square']} {row['word']} +{row['score']}")


def test_a_list_that_the_limit_cuts_short_has_a_notice(solved):
    with collect_messages() as messages:
        some = solved(top=0, iterations=8)
    assert some["exact"].all()
    assert some.equals(solved(top=0).head(some.height))
    assert "raise seconds" in messages.notices[0]


def test_the_columns_and_a_kept_one_with_the_same_name(solved):
    frame = pl.DataFrame({"line": ["first", "second"], "position": ENDGAME})
    rows = solved(frame, keep="line", top=1)
    assert rows.columns == ["line_2", "position", *MOVE, "value", "line", "exact"]
    assert rows["line_2"].to_list() == ["first", "second"]
    assert rows.drop("line_2").tail(1).equals(solved(top=1))


def test_a_terminal_has_the_line_below_the_moves(cli, default_corpus, solved):
    shown = cli("moves", ENDGAME, "--rank", "endgame", corpus=default_corpus, terminal=True)
    assert shown.out.endswith(f"line: {solved()['line'][0]}\n")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("/".join(["15"] * 15) + " CASA", "not an endgame: 93 tiles are unseen"),
        (f"{BOARD} {MINE}/{RIVALS[1:]}", f"don't add up: the rival's rack is {RIVALS[1:]}, and"),
        (f"{BOARD} {MINE}ZZ", "don't add up: ZZ can't be there"),
        (f"{BOARD} {MINE}{RIVALS}", "the game is over"),
        (f"{BOARD} {MINE}/K", "rival's rack 'K'.* not in apalabrados"),
        (f"{BOARD} {RACKS} 300-280", "scores are '300-280'"),
        (f"{BOARD} {RACKS} {SCORES}/12", "is for two players"),
        (f"{BOARD} {RACKS}/A {SCORES}", "is for two players"),
        (f"{BOARD} {RACKS} {SCORES} 3", "it has '3'; .* from 0 to 2"),
        (f"{BOARD} {RACKS} {SCORES} -1", "it has '-1'"),
    ],
)
def test_a_position_that_cannot_be_solved_says_why(solved, position, cause):
    with pytest.raises(AnagramadasError, match=cause):
        solved(position)


def test_in_a_file_such_a_position_is_a_bad_row(cli, default_corpus):
    write("p.txt", "\n".join([ENDGAME, f"{BOARD} {MINE}ZZ", ENDGAME]))
    done = cli("moves", "-i", "p.txt", "--rank", "endgame", "--top", 1, corpus=default_corpus)
    assert len(done.rows) == 2
    assert "p.txt, line 2" in done.err


@pytest.mark.slow
def test_looking_ahead_with_every_index_checked(corpus_of, tmp_path):
    corpus = corpus_of(WORDS)
    setting = Setting(2, corpus, blanks=3)
    run = play_games(200, "run", players="score,score", **setting.options)
    write("endgame.txt", "\n".join(endgames(run, 2, 14)[:20]))
    write("simulation.txt", "\n".join(run.turns().collect()["position"][:40]))
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path / "compiled")}
    flags = "--tiles tiles.csv --layout layout.txt --iterations 3 --top 1 --strict".split()
    for rank, more, rows in (("endgame", [], 20), ("simulation", ["--leaves", "weights.csv"], 40)):
        command = ["moves", "-i", f"{rank}.txt", "--rank", rank, "--corpus", corpus.path]
        code, out, err = finished(*command, *flags, *more, env=checked)
        assert (code, out.count("\n")) == (0, rows + 1), err


@pytest.mark.slow
def test_ctrl_c_stops_a_search_that_would_take_hours(default_corpus, solved):
    solved()  # So that it is compiled
    write("p.txt", "\n".join([HARD_ENDGAME, "no position"]))
    flags = ["--rank", "endgame", "--top", 0, "--seconds", 10_000, "--corpus", default_corpus.path]
    with process("moves", "-i", "p.txt", *flags) as child:
        try:
            assert "line 2" in child.stderr.readline()
            time.sleep(2)  # By now it is waiting for the search.
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=120) == 130
        finally:
            child.kill()
