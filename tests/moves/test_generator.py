"""The generator against the plain solver, and against other engines' figures."""

import gzip
import os
import re
from dataclasses import replace
from itertools import product
from random import Random

import polars as pl
import pytest

from anagramadas import AnagramadasError, build_corpus, find_moves
from benchmarks.lexicon import TANGLET
from tests.moves.plain import Game, cgp
from tests.support import finished, random_words, write

# Few letters, so that words cross often. L and LL are both tiles, and only a blank can be Z.
POINTS = {"A": 1, "C": 3, "CH": 5, "H": 4, "L": 2, "LL": 8, "Ñ": 9, "O": 1, "Z": 10}
WORDS = random_words([*"aaaooollchñz", "ch"], 260, 4) + random_words("aaool", 60, 8, seed=1)
WORDS = list(dict.fromkeys(WORDS))
SEEDS = range(16)


def heads(moves, top):
    return moves.group_by("position", maintain_order=True).head(top)


def spelled(word):
    return tuple(re.findall("CH|LL|.", word.upper()))


def random_board(game, random):
    """Play a few words, and sometimes drop a tile that makes no word."""
    board = {}
    game = replace(game, words=set(random.sample(sorted(game.words), 40)))
    for _ in range(random.randint(0, 4)):
        if placements := sorted(game.placements(board), key=str):
            new = random.choice(placements)[2]
            board |= {at: t.lower() if random.random() < 0.2 else t for at, t in new.items()}
    if random.random() < 0.3:
        squares = [*product(range(len(game.layout)), range(len(game.layout[0])))]
        board[random.choice(squares)] = random.choice([*POINTS])
    return board


def random_rack(random):
    blanks = random.choice([0, 0, 1, 1, 2, 3])
    any_tiles = random.choices([*"AAAOOLLCHÑ", "CH", "LL"], k=random.choice([1, 3, 7, 7]))
    for_the_bonus = random.choice([word for word in map(spelled, WORDS) if len(word) == 7])
    tiles = random.choice([any_tiles, for_the_bonus])
    return ["?" if place < blanks else tile for place, tile in enumerate(tiles)]


@pytest.fixture(scope="module")
def ranked(tmp_path_factory):
    """A corpus in which the earlier of WORDS is the commoner."""
    folder = tmp_path_factory.mktemp("ranked")
    counts = "".join(f"{word}\t{len(WORDS) - place}\n" for place, word in enumerate(WORDS))
    source = write(folder / "counts.txt", counts)
    lexicon = write(folder / "words.txt", "\n".join(WORDS))
    return build_corpus(source, lexicon=lexicon, source_only=True, corpus=folder / "corpus")


@pytest.fixture(params=SEEDS)
def table(request, ranked):
    """Make a game, and return some positions' plain moves and a way to get ours."""
    random = Random(request.param)
    height, width = (random.choice([2, 5, 7, 8, 9]) for _ in range(2))
    layout = ["".join(random.choices("......dtqDTQ", k=width)) for _ in range(height)]
    scale = random.choice([1, 1, 40])  # The larger takes scores past the top shelf.
    points = {tile: scale * value for tile, value in POINTS.items()}
    game = Game({*map(spelled, WORDS)}, points, random.choice([0, 50]), layout)
    tiles = "".join(f"{tile},40,{value}\n" for tile, value in points.items())
    write("tiles.csv", f"tile,count,points\n{tiles}?,40,0\nbonus,,{game.bonus}")
    write("layout.txt", "\n".join(layout))
    positions = [(random_board(game, random), random_rack(random)) for _ in range(3)]
    plain = {cgp(*position, height, width): game.moves(*position) for position in positions}

    def ours(**options):
        game = {"tiles": "tiles.csv", "layout": "layout.txt", "corpus": ranked}
        return find_moves([*plain], strict=True, **game, **options)

    return plain, ours


def test_every_move_and_the_top_ones(table):
    plain, ours = table
    every = ours(top=0)
    assert sorted(every.rows()) == sorted((p, *move) for p in plain for move in plain[p])

    order = [
        ([*plain].index(position), -score, WORDS.index(word.lower()))
        for position, word, score in every["position", "word", "score"].rows()
    ]
    assert order == sorted(order)
    for top in (1, 2, 20):
        assert ours(top=top).equals(heads(every, top))

    scores = {position: [move[2] for move in moves] for position, moves in plain.items()}
    summary = [(p, len(each), max(each, default=0), sum(each)) for p, each in scores.items()]
    assert ours(summary=True).rows() == summary


@pytest.mark.parametrize("table", SEEDS[:6], indirect=True)
def test_only_the_main_word_must_be_common(table, ranked):
    plain, ours = table
    words = ranked.words()
    rate = words["per_million"].median()
    common = set(words.filter(pl.col("per_million") >= rate)["word"])
    wanted = [(p, *move) for p in plain for move in plain[p] if move[1].lower() in common]
    every = ours(top=0, min_frequency=rate)
    assert sorted(every.rows()) == sorted(wanted)
    assert ours(top=1, min_frequency=rate).equals(heads(every, 1))


@pytest.mark.parametrize("table", SEEDS[:8], indirect=True)
def test_a_named_move_is_legal_and_scores_as_the_plain_solver_says(table, ranked):
    plain, _ = table
    random = Random(0)

    def played(position, square, word):
        game = {"tiles": "tiles.csv", "layout": "layout.txt", "corpus": ranked}
        try:
            return find_moves(position, play=f"{square} {word}", **game).row(0)[1:-1]
        except AnagramadasError:
            return None

    for position, moves in plain.items():
        # A word all in lower case marks no blank.
        marked = [move for move in moves if not move[1].islower()]
        for move in random.sample(marked, min(len(marked), 2)):
            assert played(position, *move[:2]) == move
            # The same word from another move's square is legal only if the solver has it.
            square = random.choice(moves)[0]
            moved = played(position, square, move[1].upper())
            listed = [
                each[2] for each in moves if (each[0], each[1].upper()) == (square, move[1].upper())
            ]
            # The solver lists a move of one tile just once, whichever word names it.
            if moved is None or len(re.findall(r"\[.*?\]|.", moved[3])) > 1:
                assert moved[2] in listed if listed else moved is None


@pytest.mark.slow
def test_the_limits_with_every_index_checked(tmp_path):
    """The longest lines, the most kinds of tile and the most blanks, in a kernel that may raise."""
    faces = [*"ABCDEFGHIJKLMNÑOPQRSTUVWXYZ", "ZA", "ZE", "ZI", "ZO", "ZU"]
    words = {("ZU", "A"), ("A", "ZU", "B"), ("B",) * 7, (*faces[:23], "ZU")}
    layout = ["Q" + "." * 22 + "q"] * 24
    game = Game(words, dict.fromkeys(faces, 10_000), 50, layout)
    board = {(23, place): face for place, face in enumerate(faces[:23])}
    board |= {(place, 23): face.lower() for place, face in enumerate(faces[:23])}
    rack = ["ZU", "B", "B", "B", "?", "?", "?"]
    tiles = "".join(f"{face},1,10000\n" for face in faces)
    write("tiles.csv", f"tile,count,points\n{tiles}bonus,,50")
    write("layout.txt", "\n".join(layout))
    build_corpus(write("w.txt", "\n".join(map("".join, words))), corpus="corpus", language="es")
    checked = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path / "compiled")}
    flags = "--tiles tiles.csv --layout layout.txt --corpus corpus --top 0 -o moves.parquet"
    position = cgp(board, rack, 24, 24)
    code, _, err = finished("moves", position, *flags.split(), env=os.environ | checked)
    assert code == 0, err
    moves = pl.read_parquet("moves.parquet").drop("position")
    assert sorted(moves.rows()) == sorted(game.moves(board, rack))
    assert moves.row(0)[:2] == ("24A", "".join(faces[:23]) + "ZU")


@pytest.fixture(scope="module")
def tanglet(tmp_path_factory):
    if not TANGLET.exists():
        pytest.skip("Debian's tanglet-data is not installed")
    folder = tmp_path_factory.mktemp("tanglet")
    source = write(folder / "words.txt", gzip.decompress(TANGLET.read_bytes()))
    return build_corpus(source, corpus=folder / "corpus", language="es")


@pytest.mark.parametrize(
    ("tiles", "words"),
    [("scrabble-en", "enable"), ("scrabble-es", "tanglet"), ("apalabrados", "tanglet")],
)
def test_the_reference_positions(request, data, tiles, words):
    stated = pl.read_csv(data / "moves" / f"{tiles}.csv")
    options = {"tiles": tiles, "corpus": request.getfixturevalue(words), "strict": True}
    summary = find_moves(stated, summary=True, **options)
    assert summary.equals(stated.select(summary.columns))

    some = stated.head(10)
    every = find_moves(some, top=0, **options)
    listed = every.group_by("position", maintain_order=True).agg(
        moves=pl.len(), best=pl.first("score"), total=pl.sum("score")
    )
    assert listed.rows() == some.select(listed.columns).rows()
    assert find_moves(some, **options).equals(heads(every, 20))
    best = find_moves(stated, top=1, **options)["score"]
    assert best.to_list() == stated.filter(pl.col("moves") > 0)["best"].to_list()
