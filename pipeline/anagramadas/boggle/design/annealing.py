"""One round of simulated annealing: chains of boards start at random and cool together.

At each step every chain proposes a small change to its board. A change that lowers the board's
energy is always taken. One that raises it is taken by chance, less often as the temperature falls,
so a chain roams at first and settles on a good board at the end.

The moves are in `chains.py`. The energy is `Rating.energy`, in `judge.py`: it falls as the aim
(`--maximize`) rises, and rises with each condition that the board fails.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anagramadas.boggle.boards import CLASSIC_CELLS, Boards, Shape
from anagramadas.boggle.design.chains import Chains, start_chains
from anagramadas.boggle.design.judge import Judge, Rating
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.boggle.design.planting import Layout
from anagramadas.boggle.dice import Dice
from anagramadas.letters.folding import fold

Codes = tuple[int, ...]
"""One board's tiles."""

# Temperatures for a 4x4 board. Energy is in log score, so 0.02 often lets a score fall by 2%.
HOT = 0.085
COLD = 0.02
STEPS_PER_RESTART = 20
# If a word can't be planted, all that a round can give is a nearest miss to show.
STEPS_WHEN_HOPELESS = 100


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


@dataclass(frozen=True, kw_only=True)
class Annealer:
    options: DesignOptions
    judge: Judge
    dice: Dice
    shape: Shape

    def _cooling(self, steps: int) -> NDArray[np.float64]:
        # One move changes a larger board's score by less, so it is cooler throughout.
        return np.geomspace(HOT, COLD, steps) * min(1, CLASSIC_CELLS / self.shape.cells)

    def _start(self, number: int, random: np.random.Generator) -> Chains:
        words = [fold(word) for word in self.options.plant]
        layout_random = Random(f"{self.options.seed}/{number}")
        return start_chains(words, self.dice, self.shape, layout_random, random)

    def round(self, number: int, steps: int, time_is_up: Callable[[], bool]) -> Finds:
        """Anneal. The result depends only on the seed and the round's number, if time allows."""
        random = np.random.default_rng([self.options.seed, number])
        chains = self._start(number, random)
        unplanted_words = len(chains.layouts[0].left_out)  # The same in every chain
        if unplanted_words:
            steps = min(steps, STEPS_WHEN_HOPELESS)
        finds = Finds(self.options.count)

        for step, temperature in enumerate(self._cooling(steps), 1):
            proposal = chains.swap_or_reroll(random)
            boards = chains.boards(proposal)
            rating = self.judge.rate(boards, unplanted_words)
            chains.accept(proposal, rating.energy, temperature, random)
            finds.record(boards, rating, chains.layouts)

            if self.options.aim is None:
                # Any board that meets the conditions will do. A chain stops at its first, so that
                # the boards are unlike each other.
                chains = chains.only(rating.penalty > 0)
            elif step % STEPS_PER_RESTART == 0:
                chains.restart_worst(turn=step // STEPS_PER_RESTART)
            if not chains or time_is_up():
                break
        return finds
