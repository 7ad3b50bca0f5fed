"""One round of search: chains of boards that start at random and cool together.

A chain holds a die and a face for each cell, then the spare dice. A free choice of letters is a
set of dice that each have every letter. Planted cells never change.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from anagramadas.boggle.boards import Boards, Shape
from anagramadas.boggle.design.order import Judge
from anagramadas.boggle.design.planting import Planted, assign_dice, plant
from anagramadas.boggle.dice import Dice
from anagramadas.letters.folding import fold

CHAINS = 32
HOT, COLD = (
    0.085,
    0.02,
)  # Temperatures for 4x4, in log score. One move matters less on a larger board.
CULL_STEPS = 20
FAULT_ENERGY = 0.25
PLANTING_FAILURES = 6
Tiles = NDArray[np.uint16]
Codes = tuple[int, ...]


def symmetries(shape: Shape) -> NDArray[np.int64]:
    """Return the cell orders of a board's rotations and mirror images."""
    grid = np.arange(shape.cells).reshape(shape.rows, shape.columns)
    grids = [grid, grid.T] if shape.rows == shape.columns else [grid]
    return np.array(
        [
            turned[::down, ::across].ravel()
            for turned in grids
            for down in (1, -1)
            for across in (1, -1)
        ]
    )


@dataclass
class Harvest:
    """The value and tiles of boards that meet the order, keyed by their least orientation; and the nearest miss.

    A board is kept as it was judged, since turning it may change which of a word's paths comes first.
    """

    boards: dict[Codes, tuple[int, Codes]] = field(default_factory=dict)
    nearest: tuple[float, Codes, tuple[str, ...]] = (np.inf, (), ())
    tried: int = 0

    def trim(self, count: int) -> None:
        self.boards = dict(sorted(self.boards.items(), key=lambda item: -item[1][0])[:count])


@dataclass(frozen=True)
class Annealer:
    judge: Judge
    dice: Dice
    shape: Shape
    count: int
    seed: int

    def _start(
        self, number: int
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_], Tiles, list[tuple[str, ...]]]:
        """Return each chain's dice, which of them are planted, the planted faces, and the words that didn't fit."""
        chance, size = random.Random(f"{self.seed}/{number}"), (CHAINS, len(self.dice.dice))
        order, fixed, tiles, left_out = (
            np.zeros(size, np.int64),
            np.zeros(size, bool),
            np.zeros(size, np.uint16),
            [],
        )
        words, layouts = (
            [fold(word) for word in self.judge.order.plant],
            list[tuple[Planted, list[str]]](),
        )
        while len(layouts) < CHAINS and sum(bool(left) for _, left in layouts) < PLANTING_FAILURES:
            layouts.append(plant(words, self.shape, self.dice.dice, chance))
        fewest = min(len(left) for _, left in layouts)
        layouts = [layout for layout in layouts if len(layout[1]) == fewest]
        for chain in range(CHAINS):
            planted, left = layouts[chain % len(layouts)]
            die_at = {
                cell: die
                for die, cell in (assign_dice(planted, self.dice.dice, chance) or {}).items()
            }
            spare = [
                die for die in chance.sample(range(size[1]), size[1]) if die not in die_at.values()
            ]
            order[chain] = [
                die_at[place] if place in die_at else spare.pop() for place in range(size[1])
            ]
            fixed[chain, list(planted)] = True
            tiles[chain, list(planted)] = [self.dice.faces.index(face) for face in planted.values()]
            left_out.append(tuple(left))
        return order, fixed, tiles, left_out

    def round(self, number: int, steps: int, time_is_up: Callable[[], bool]) -> Harvest:
        """Anneal for `steps`. The result depends only on the seed and the round's number, unless time runs out."""
        chance, (faces, sides) = np.random.default_rng([self.seed, number]), self.dice.codes()
        order, fixed, tiles, left_out = self._start(number)
        cells, aim, all_faces, turns = (
            self.shape.cells,
            self.judge.order.aim,
            self.dice.faces,
            symmetries(self.shape),
        )
        tiles = np.where(fixed, tiles, faces[order, chance.integers(sides[order])])
        loose = np.argsort(fixed, axis=1, kind="stable")
        on_board, in_all = (~fixed[:, :cells]).sum(axis=1), (~fixed).sum(axis=1)
        unplanted = 10.0 * np.array([len(words) for words in left_out])
        energy, live, harvest, worth_keeping = (
            np.full(CHAINS, np.inf),
            np.arange(CHAINS),
            Harvest(),
            -1,
        )

        if unplanted.any():  # Only the nearest miss can come of this round.
            steps = min(steps, 100)

        for step, temperature in enumerate(np.geomspace(HOT, COLD, steps) * min(1, 16 / cells)):
            if (
                aim and step and step % CULL_STEPS == 0
            ):  # The worst chain starts again from one of the best.
                ranking = energy.argsort()
                for table in (order, tiles, energy, loose, on_board, in_all):
                    table[ranking[-1]] = table[ranking[step // CULL_STEPS % (CHAINS // 4)]]
            rows, draws = np.arange(len(live)), chance.random((5, len(live)))
            new_order, new_tiles = order[live], tiles[live]
            here = loose[live, (draws[0] * on_board[live]).astype(int)]
            there = np.where(
                draws[1] < 0.5, here, loose[live, (draws[2] * in_all[live]).astype(int)]
            )
            there = np.where(on_board[live] > 0, there, here)
            for table in (new_order, new_tiles):
                table[rows, here], table[rows, there] = table[rows, there], table[rows, here]
            die, rerolled = new_order[rows, here], (draws[1] < 0.6) & (on_board[live] > 0)
            new_tiles[rows, here] = np.where(
                rerolled, faces[die, (draws[3] * sides[die]).astype(int)], new_tiles[rows, here]
            )

            boards = np.ascontiguousarray(new_tiles[:, :cells])
            marks = self.judge.marks(Boards(self.shape, boards, all_faces))
            faults = self.judge.faults(marks) + unplanted[live]
            value = np.maximum(getattr(marks, aim), 0) if aim else np.zeros(len(live), np.int64)
            new_energy = FAULT_ENERGY * faults - np.log(value + 5)
            taken = new_energy - energy[live] < -temperature * np.log1p(-draws[4])
            order[live[taken]], tiles[live[taken]], energy[live[taken]] = (
                new_order[taken],
                new_tiles[taken],
                new_energy[taken],
            )

            harvest.tried += len(live)
            for row in np.flatnonzero((faults == 0) & (value > worth_keeping)):
                harvest.boards[min(map(tuple, boards[row, turns].tolist()))] = (
                    int(value[row]),
                    tuple(boards[row].tolist()),
                )
            if aim and len(harvest.boards) > self.count:
                harvest.trim(self.count)
                worth_keeping = min(harvest.boards.values())[0]
            misses = np.where(faults > 0, faults, np.inf)
            if misses[row := misses.argmin()] < harvest.nearest[0]:
                harvest.nearest = (
                    float(misses[row]),
                    tuple(boards[row].tolist()),
                    left_out[live[row]],
                )
            if (
                not aim
            ):  # A chain gives one board and stops, so that the boards are unlike each other.
                live = live[faults > 0]
            if not len(live) or time_is_up():
                break
        return harvest
