from collections import Counter

import numpy as np
import pytest

from anagramadas import AnagramadasError
from anagramadas.boggle.boards import Shape
from anagramadas.boggle.dice import DICE_SETS, Dice, dice_and_shape
from anagramadas.boggle.runs.shard import roll
from examples.derive_dice import derive, tile_shares
from tests.support import write


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_rolls_are_unbiased():
    """Every order of dice and faces is equally likely, and a board says nothing of the next."""
    dice = Dice("test", (tuple("abc"), tuple("def"), tuple("ghi"), tuple("jkl")))
    tiles = roll(dice, Shape(1, 3), 5, 0, 400_000).tiles
    outcomes = 4 * 3 * 2 * 3**3
    assert (
        abs(chi_squared(Counter(map(bytes, tiles)), outcomes) - outcomes)
        < 4 * (2 * outcomes) ** 0.5
    )
    assert (
        abs(chi_squared(Counter(zip(tiles[::2, 0], tiles[1::2, 0], strict=True)), 144) - 144)
        < 4 * 288**0.5
    )


def test_a_board_depends_only_on_the_seed_and_its_number():
    dice, shape = dice_and_shape("en-new", None, "en")
    assert np.array_equal(
        roll(dice, shape, 1, 0, 100).tiles[60:], roll(dice, shape, 1, 60, 100).tiles
    )
    assert set(roll(dice, shape, 1, 0, 100).texts()).isdisjoint(
        roll(dice, shape, 2, 0, 100).texts()
    )


def test_the_built_in_sets():
    assert {name: len(DICE_SETS.load(name).dice) for name in DICE_SETS.names} == {
        "es-4x4": 16,
        "es-5x5": 25,
        "en-classic": 16,
        "en-new": 16,
        "en-big": 25,
    }
    assert {len(die) for name in DICE_SETS.names for die in DICE_SETS.load(name).dice} == {6}
    assert [len(dice_and_shape(None, size, "es")[0].dice) for size in ("3x3", "5x5", "8x8")] == [
        16,
        25,
        75,
    ]


@pytest.mark.parametrize("name", ["es-4x4", "es-5x5"])
def test_the_spanish_sets_follow_their_method(default_corpus, name):
    shipped = DICE_SETS.load(name).dice
    derived = derive(tile_shares(default_corpus), len(shipped))
    assert (
        Counter(sum(shipped, ())) - Counter(face for die in derived for face in die)
    ).total() <= 2


@pytest.mark.parametrize(
    "line",
    [
        "h i ñ qu",
        "HIÑQu",
        "hiñ[qu]",
        "H;Í;Ñ;QU;;",
        "h,i,ñ,[qu]  # the last",
        "cara 1,cara 2\nh\ti\tñ\tqu",
    ],
)
def test_ways_to_write_a_die(line):
    assert DICE_SETS.load(write("d.txt", f"# Mine\n\n{line}\r\n", "cp1252"), "cp1252").dice == (
        ("h", "i", "ñ", "qu"),
    )


@pytest.mark.parametrize(
    ("content", "size", "cause"),
    [
        ("ab\na1\n", None, "line 2: '1' is not a face"),
        ("", None, "no dice"),
        ("ab\ncd\n", None, "no square"),
        ("ab\n", "2x2", "needs 4"),
        ("ab", "9x9", "1 to 64"),
        ("Mis dados buenos\nab\n", None, "line 1: .* looks like a title"),
    ],
)
def test_bad_dice(content, size, cause):
    with pytest.raises(AnagramadasError, match=cause):
        dice_and_shape(write("d.txt", content), size, "es")
