"""Lay words on an empty board, sharing tiles where they can.

A *layout* is a board with holes wherever no word runs. The search for one backtracks in random
order, and starts afresh when it has gone on too long.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import or_
from random import Random
from typing import NamedTuple

import numpy as np
from numba import uint64 as u64
from numpy.typing import NDArray

from anagramadas.base.jit import inlined, kernel, lowest_bit, popcount
from anagramadas.base.splitmix import below, stream_of
from anagramadas.boggle.boards import Boards, Shape, Tiles
from anagramadas.boggle.dice import Dice, Die

MAX_STEPS = 20_000
SEARCHES_PER_BATCH = 64
MAX_BATCHES = 8

Faces = dict[int, str]
"""The face planted in each cell."""
Masks = NDArray[np.uint64]
"""Sets of cells, a bit for each."""
Test = Callable[[Boards], NDArray[np.bool_]]


class Layout(NamedTuple):
    faces: Faces
    is_allowed: bool = True
    """False if its words spell a banned one between them."""
    left_out: tuple[str, ...] = ()


def is_inside(word: str, longer: str) -> bool:
    """Tell whether every board that holds the longer word holds this one too."""
    return word in longer or word in longer[::-1]


def splits(word: str, dice: Dice) -> Iterator[list[str]]:
    """Yield each way to spell a word with these dice's faces, those with longer faces first."""
    begun: list[tuple[list[str], str]] = [([], word)]
    for _ in range(MAX_STEPS):
        if not begun:
            return
        faces, rest = begun.pop()
        if not rest:
            yield faces
        fitting = [face for face in dice.shortest_faces_first if rest.startswith(face)]
        begun += [([*faces, face], rest.removeprefix(face)) for face in fitting]


def tiles_needed(split_words: Sequence[Sequence[str]]) -> Counter[str]:
    """Return the tiles of some words, if they share all that they can."""
    return reduce(or_, map(Counter, split_words), Counter())


def could_hold(words: Sequence[str], shape: Shape, dice: Dice) -> bool:
    """Rule out at once words that need too many tiles, or a letter that no die has."""
    split_words = [next(splits(word, dice), []) for word in words]
    return all(split_words) and tiles_needed(split_words).total() <= shape.cells


def assign_dice(faces: Faces, dice: Sequence[Die], random: Random) -> dict[int, int] | None:
    """Give each planted cell a die of its own with that face, or return None if none can.

    It is a bipartite matching, by augmenting paths.
    """
    cell_of: dict[int, int] = {}
    shuffled = random.sample(range(len(dice)), len(dice))

    def seat(cell: int, tried: set[int]) -> bool:
        for die in shuffled:
            if die not in tried and faces[cell] in dice[die]:
                tried.add(die)
                if die not in cell_of or seat(cell_of[die], tried):
                    cell_of[die] = cell
                    return True
        return False

    if not all(seat(cell, set()) for cell in faces):
        return None
    return {cell: die for die, cell in cell_of.items()}


@inlined
def _random_cell(cells: np.uint64, state: np.uint64) -> tuple[np.uint64, int]:
    state, skipped = below(state, popcount(cells))
    for _ in range(skipped):
        cells &= cells - u64(1)
    return state, np.int64(lowest_bit(cells))  # type: ignore[return-value]


@kernel
def _lay(
    tiles: Tiles,
    starts_a_word: NDArray[np.bool_],
    needed: NDArray[np.int64],
    neighbours: Masks,
    every_cell: np.uint64,
    seed: np.uint64,
    layouts: Tiles,
) -> None:
    """Search once for each row of `layouts`. A search that fails leaves its row empty.

    `tiles` are the words end to end. `needed` says how many of each the words need between them.
    """
    # The stack: for each tile, its cell, whether it was put there, and the cells still to try.
    cell_at = np.zeros(len(tiles), np.int64)
    is_new = np.zeros(len(tiles), np.bool_)
    untried = np.zeros(len(tiles), np.uint64)
    word_so_far = np.zeros(len(tiles), np.uint64)
    cells_with = np.zeros(len(needed), np.uint64)

    for search in range(len(layouts)):
        state = stream_of(seed, search)
        cells_with[:] = 0
        empty = every_cell
        spare_cells = len(neighbours) - needed.sum()
        at = 0
        untried[0] = every_cell
        word_so_far[0] = 0
        for _ in range(MAX_STEPS):
            if not untried[at]:  # Take back the last tile.
                at -= 1
                if at < 0:
                    break
                if is_new[at]:
                    bit = u64(1) << u64(cell_at[at])
                    cells_with[tiles[at]] ^= bit
                    empty |= bit
                    spare_cells += popcount(cells_with[tiles[at]]) >= needed[tiles[at]]
                continue

            tile = tiles[at]
            shared = untried[at] & cells_with[tile]  # Sharing a tile leaves more room.
            state, cell = _random_cell(shared or untried[at], state)
            bit = u64(1) << u64(cell)
            untried[at] ^= bit
            cell_at[at] = cell
            is_new[at] = not shared
            if not shared:
                spare_cells -= popcount(cells_with[tile]) >= needed[tile]
                cells_with[tile] |= bit
                empty ^= bit

            at += 1
            if at == len(tiles):
                layouts[search][cell_at] = tiles
                break
            tile = tiles[at]
            word_so_far[at] = u64(0) if starts_a_word[at] else word_so_far[at - 1] | bit
            reachable = every_cell if starts_a_word[at] else neighbours[cell] & ~word_so_far[at]
            # An empty cell must be left for each tile that is still needed.
            may_add = spare_cells > 0 or popcount(cells_with[tile]) < needed[tile]
            untried[at] = reachable & (cells_with[tile] | (empty if may_add else u64(0)))


def _batch(split_words: list[list[str]], shape: Shape, dice: Dice, random: Random) -> Boards:
    """Return the layouts that one batch of searches finds."""
    needed = tiles_needed(split_words)
    layouts = np.zeros((SEARCHES_PER_BATCH, shape.cells), np.uint16)
    if needed.total() <= shape.cells:
        _lay(
            np.array([dice.faces.index(face) for word in split_words for face in word], np.uint16),
            np.array([place == 0 for word in split_words for place in range(len(word))]),
            np.array([needed[face] for face in dice.faces], np.int64),
            np.array(shape.neighbour_masks(), np.uint64),
            np.uint64(2**shape.cells - 1),
            np.uint64(random.getrandbits(64)),
            layouts,
        )
    return Boards(shape, layouts[layouts.any(axis=1)], dice.faces)


@dataclass(frozen=True)
class Planter:
    shape: Shape
    dice: Dice
    is_allowed: Test
    random: Random

    def _faces(self, boards: Boards, chosen: NDArray[np.bool_]) -> Iterator[Faces]:
        """Yield those of the chosen layouts that the dice can roll."""
        for board in np.flatnonzero(chosen):
            faces = {cell: face for cell, face in enumerate(boards.spelled(int(board))) if face}
            if assign_dice(faces, self.dice.dice, self.random) is not None:
                yield faces

    def _layouts_of_all(self, words: Sequence[str], count: int) -> list[Layout]:
        """Return up to `count` allowed layouts; or failing that, one to show as a near miss."""
        if not could_hold(words, self.shape, self.dice):
            return []
        ways = [list(islice(splits(word, self.dice), MAX_BATCHES)) for word in words]
        allowed: list[Faces] = []
        near_miss: list[Faces] = []
        for number in range(MAX_BATCHES):
            split_words = [each[0] if number == 0 else self.random.choice(each) for each in ways]
            boards = _batch(split_words, self.shape, self.dice, self.random)
            is_allowed = self.is_allowed(boards)
            allowed += islice(self._faces(boards, is_allowed), count - len(allowed))
            near_miss += islice(self._faces(boards, ~is_allowed), 1 - len(near_miss))
            if len(allowed) == count:
                break
        return [*map(Layout, allowed)] or [Layout(faces, is_allowed=False) for faces in near_miss]

    def best_layouts(self, words: Sequence[str], count: int) -> list[Layout]:
        """Try for `count` layouts of folded words. The shortest are left out until some fit."""
        longest_first = sorted(words, key=len, reverse=True)
        for laid in range(len(words), 0, -1):
            if found := self._layouts_of_all(longest_first[:laid], count):
                left_out = tuple(longest_first[laid:])
                return [layout._replace(left_out=left_out) for layout in found]
        return [Layout({}, left_out=tuple(longest_first))]
