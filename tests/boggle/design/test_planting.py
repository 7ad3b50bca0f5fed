from itertools import product
from random import Random

import numpy as np
import pytest

from anagramadas.boggle.boards import Shape
from anagramadas.boggle.design.planting import Planter
from anagramadas.boggle.dice import Dice
from tests.support import board_words


def planter(shape, die):
    dice = Dice("alike", (tuple(die),) * shape.cells)
    return Planter(shape, dice, lambda boards: np.ones(len(boards), bool), Random(0))


def text_of(layout, shape):
    tiles = [layout.faces.get(cell, ".") for cell in range(shape.cells)]
    tiles = [tile if len(tile) == 1 else f"[{tile}]" for tile in tiles]
    starts = range(0, shape.cells, shape.columns)
    return "/".join("".join(tiles[start : start + shape.columns]) for start in starts)


def test_words_are_laid_just_when_some_board_holds_them():
    random = Random(1)
    shape = Shape(1, 5)
    every_board = ["".join(tiles) + "/" for tiles in product("abc", repeat=shape.cells)]
    outcomes = set()
    for _ in range(40):
        words = list({"".join(random.choices("abc", k=random.randint(2, 3))) for _ in range(3)})
        words.sort()
        is_possible = any(len(board_words(board, words, 1)) == len(words) for board in every_board)
        for layout in planter(shape, "abc").best_layouts(words, 4):
            assert (not layout.left_out) == is_possible
            laid = set(words) - set(layout.left_out)
            assert board_words(text_of(layout, shape), words, 1).keys() >= laid
        outcomes.add(is_possible)
    assert outcomes == {True, False}


@pytest.mark.parametrize("shape", [Shape(4, 4), Shape(8, 8)])
def test_long_words_share_their_tiles(shape):
    words = ["serpiente", "elefante", "conejo", "raton"]
    layouts = planter(shape, sorted(set("".join(words)))).best_layouts(words, 8)
    assert len(layouts) == 8
    for layout in layouts:
        assert sorted(board_words(text_of(layout, shape), words)) == sorted(words)


def test_a_word_is_split_as_the_dice_allow():
    """The longest face, ch, would leave an o that no die has."""
    (layout,) = planter(Shape(1, 2), ["ch", "c", "ho"]).best_layouts(["cho"], 1)
    assert sorted(layout.faces.values()) == ["c", "ho"]
