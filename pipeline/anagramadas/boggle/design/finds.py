"""What a search has found: the best boards that meet every condition, and the nearest miss."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anagramadas.boggle.boards import Boards, Shape
from anagramadas.boggle.design.judge import Rating
from anagramadas.boggle.design.planting import Layout

Codes = tuple[int, ...]
"""One board's tiles."""


class Find(NamedTuple):
    value: int
    tiles: Codes
    """As they were judged, since turning a board may change which of a word's paths is first."""


class Miss(NamedTuple):
    penalty: float = np.inf
    tiles: Codes = ()
    unplanted: tuple[str, ...] = ()


@cache
def _symmetries(shape: Shape) -> NDArray[np.int64]:
    """Return the orders of the cells in a board's rotations and mirror images."""
    grid = np.arange(shape.cells).reshape(shape.rows, shape.columns)
    grids = [grid, grid.T] if shape.rows == shape.columns else [grid]
    flips = [(down, across) for down in (1, -1) for across in (1, -1)]
    return np.array([each[::down, ::across].ravel() for each in grids for down, across in flips])


@dataclass
class Finds:
    """`boards` is keyed by each board's least orientation, so that its turns count as one."""

    wanted: int
    boards: dict[Codes, Find] = field(default_factory=dict)
    nearest_miss: Miss = field(default_factory=Miss)
    tried: int = 0
    _value_to_beat: int = -1

    def record(self, boards: Boards, rating: Rating, layouts: Sequence[Layout]) -> None:
        """Take note of one proposal from each chain, whether or not the chain accepted it."""
        self.tried += len(boards)
        meets_conditions = rating.penalty == 0
        for chain in np.flatnonzero(meets_conditions & (rating.value > self._value_to_beat)):
            tiles = boards.tiles[chain]
            orientations = tiles[_symmetries(boards.shape)].tolist()
            find = Find(int(rating.value[chain]), tuple(tiles.tolist()))
            self.boards[tuple(min(orientations))] = find
        self._keep_the_best()

        misses = np.where(meets_conditions, np.inf, rating.penalty)
        nearest = int(misses.argmin())
        if misses[nearest] < self.nearest_miss.penalty:
            codes = tuple(boards.tiles[nearest].tolist())
            self.nearest_miss = Miss(float(misses[nearest]), codes, layouts[nearest].left_out)

    def merge(self, other: "Finds") -> None:
        self.boards |= other.boards
        self.nearest_miss = min(self.nearest_miss, other.nearest_miss)
        self.tried += other.tried
        self._keep_the_best()

    def best_first(self) -> list[Find]:
        return sorted(self.boards.values(), key=lambda find: -find.value)

    def _keep_the_best(self) -> None:
        if len(self.boards) > self.wanted:
            ranked = sorted(self.boards.items(), key=lambda item: -item[1].value)
            self.boards = dict(ranked[: self.wanted])
            self._value_to_beat = min(find.value for find in self.boards.values())
