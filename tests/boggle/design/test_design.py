import os
from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest

from anagramadas import AnagramadasError, check_words, design_boards, solve_boards
from tests.support import board_words, boggle_points, finished, tiles_of, write

WORDS = "sol los sal las ola loa losa sola olas loas aso osa asa ala alas oso osos"


def least_orientation(board):
    grid = np.array([tiles_of(row) for row in board.split("/")])
    return min(str(np.rot90(side, turns).tolist()) for side in (grid, grid.T) for turns in range(4))


def test_the_optimum_of_a_tiny_problem(corpus_of):
    every = ("{}{}{}/{}{}{}".format(*tiles) for tiles in product("alos", repeat=6))
    best = max(sum(map(boggle_points, board_words(board, WORDS.split()))) for board in every)
    assert design_boards(size="2x3", rounds=2, corpus=corpus_of(WORDS))["score"].item() == best


@pytest.mark.parametrize(("size", "rounds", "score"), [("3x3", 4, 545), ("3x4", 10, 1651)])
def test_the_proven_optima(enable, size, rounds, score):
    assert design_boards(size=size, rounds=rounds, seed=1, corpus=enable)["score"].item() == score


def test_twenty_spanish_puzzles(default_corpus):
    options = {"min_frequency": 1, "corpus": default_corpus}
    boards = design_boards(
        count=20,
        min_words=80,
        max_words=120,
        plant="verano",
        no_dead_tiles=True,
        deny=["ser", "xyz"],
        rounds=20,
        **options,
    )
    assert len({least_orientation(board) for board in boards["board"]}) == 20
    assert boards.equals(solve_boards(boards, summary=True, **options))
    for words in solve_boards(boards, **options).partition_by("board"):
        assert 80 <= words.height <= 120
        assert "verano" in words["word"]
        assert "ser" not in words["word"]
        assert len(set(" ".join(words["path"]).split())) == 16


def test_only_what_the_dice_can_roll(corpus_of):
    dice = [["s", "x"], ["o", "s"], ["l", "qu"], ["a", "z"], ["e", "o"]]
    file = write("d.txt", "\n".join(map(" ".join, dice)))
    boards = design_boards(
        size="2x2",
        dice=file,
        plant="que",
        count=3,
        maximize="words",
        rounds=2,
        corpus=corpus_of(WORDS),
    )
    assert check_words(boards, "que")["found"].to_list() == [1, 1, 1]
    for board in boards["board"]:
        tiles = tiles_of(board.replace("/", ""))
        assert any(all(map(list.__contains__, chosen, tiles)) for chosen in permutations(dice, 4))


def test_the_same_seed_and_rounds_give_the_same_boards(cli, corpus_of):
    runs = [
        cli(
            "boggle", "design", "--count", 3, "--rounds", 3, "--workers", n, corpus=corpus_of(WORDS)
        ).out
        for n in (1, 3)
    ]
    assert runs[0] == runs[1]
    assert Counter(runs[0])["\n"] == 4


@pytest.mark.parametrize(
    ("order", "condition"),
    [
        ({"min_words": 500}, "min_words=500"),
        ({"plant": "abcde"}, "plant"),
        ({"plant": "sol", "deny": "los"}, "deny"),
        ({"plant": "zz", "no_dead_tiles": True}, "no_dead_tiles"),
    ],
)
def test_an_order_that_cannot_be_met(corpus_of, order, condition):
    with pytest.raises(
        AnagramadasError, match=rf"nearest board is \w\w/\w\w, which fails {condition}"
    ):
        design_boards(size="2x2", rounds=1, corpus=corpus_of(WORDS), **order)


@pytest.mark.slow
def test_the_same_rounds_give_the_same_boards_on_other_processors(default_corpus):
    command = "boggle design --maximize words --min-frequency 10 --count 3 --rounds 4".split()
    older = os.environ | {"NPY_DISABLE_CPU_FEATURES": "X86_V3"}
    usual, without_vectors = (
        finished(*command, "--corpus", default_corpus.path, env=env)[1] for env in (None, older)
    )
    assert usual == without_vectors
    assert len(usual.splitlines()) == 4
