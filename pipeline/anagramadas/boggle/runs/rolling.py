"""Rolling boards. Board k depends only on the seed, k, the size and the dice, in every release.

Each board has its own SplitMix64 stream. The dice are shuffled by Fisher-Yates, and bounded draws
use Lemire's multiply-and-reject method, which has no bias.
"""

import numpy as np
from numba import uint64 as u64
from numpy.typing import NDArray

from anagramadas.boggle.boards import Boards, Shape, Tiles
from anagramadas.boggle.dice import Dice
from anagramadas.compiling import inlined, kernel

GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _mix(value: np.uint64) -> np.uint64:
    """Scramble a stream's state into its output, with SplitMix64's published constants."""
    value = (value ^ value >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> u64(27)) * u64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


@inlined
def _below(state: np.uint64, bound: int) -> tuple[np.uint64, int]:
    """Return the stream's next state, and a number from 0 to bound - 1."""
    while True:
        state += GOLDEN
        # The high half of a 32-bit draw times the bound is the number. A few low halves would make
        # some numbers likelier, and are drawn again. The first test saves the slow remainder.
        product = (_mix(state) >> u64(32)) * u64(bound)
        low = product & u64(0xFFFFFFFF)
        if low >= u64(bound) or low >= u64(2**32) % u64(bound):
            return state, np.int64(product >> u64(32))  # type: ignore[return-value]


@kernel
def _roll(
    seed: np.uint64, first: int, faces: Tiles, sides: NDArray[np.int64], tiles: Tiles
) -> None:
    order = np.empty(len(sides), np.int64)
    for board in range(len(tiles)):
        state = _mix(_mix(seed + GOLDEN) + u64(first + board) * GOLDEN)
        for die in range(len(order)):
            order[die] = die
        for cell in range(tiles.shape[1]):
            # The dice not yet taken are order[cell:].
            state, ahead = _below(state, len(order) - cell)
            die = order[cell + ahead]
            order[cell + ahead] = order[cell]
            state, side = _below(state, sides[die])
            tiles[board, cell] = faces[die, side]


def roll(dice: Dice, shape: Shape, seed: int, start: int, stop: int) -> Boards:
    """Return boards `start` to `stop - 1`."""
    tiles = np.empty((stop - start, shape.cells), np.uint16)
    _roll(np.uint64(seed), start, dice.tiles, dice.sides, tiles)
    return Boards(shape, tiles, dice.faces)
