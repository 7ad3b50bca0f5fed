"""One round of simulated annealing: chains of boards start at random and cool together.

At each step every chain proposes a small change to its board. A change that lowers the board's
energy (`Rating.energy`, in `judge.py`) is always taken. One that raises it is taken by chance, less
often as the temperature falls, so a chain roams at first and settles on a good board at the end.

Chains are rows of the same arrays. Each has a die and a tile (the face that the die shows) at each
*place*: first the board's cells, then the spare dice. A free choice of letters is a set of dice
that each have every letter. The cells of planted words never change. All other places are *loose*.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import compress
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from anagramadas.boggle.boards import CLASSIC_CELLS, Boards, Shape, Tiles
from anagramadas.boggle.design.judge import Judge, Rating
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.boggle.design.planting import Layout, Planter, assign_dice
from anagramadas.boggle.dice import Dice

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

CHAINS = 32
# Of ten moves, five only reroll a die, one swaps two dice and rerolls one, and four only swap.
SWAPS_FROM = 0.5
REROLLS_UNTIL = 0.6
Codes = tuple[int, ...]
"""One board's tiles."""

# Temperatures for a 4x4 board. Energy is in log score, so 0.02 often lets a score fall by 2%.
HOT = 0.085
COLD = 0.02
STEPS_PER_RESTART = 20
# If the words can't be planted, all that a round can give is a nearest miss to show.
STEPS_WHEN_HOPELESS = 20


class State(NamedTuple):
    """Each chain's dice[chain, place] and tiles[chain, place]."""

    dice: Ints
    tiles: Tiles


def _below(limits: Ints, uniform: Floats) -> Ints:
    """Turn draws from [0, 1) into whole numbers below each limit."""
    return (uniform * limits).astype(np.int64)


def _swap(table: NDArray[np.integer], first: Ints, second: Ints) -> None:
    """Exchange two places in each chain's row."""
    chain = np.arange(len(table))
    table[chain, first], table[chain, second] = table[chain, second], table[chain, first]


@dataclass(kw_only=True)
class Chains:
    dice_set: Dice
    shape: Shape
    dice: Ints
    tiles: Tiles
    energy: Floats
    loose: Ints  # Each chain's loose places in order, and then its planted ones
    loose_cells: Ints  # How many of those are on the board
    loose_places: Ints  # And how many there are in all
    layouts: list[Layout]

    def __len__(self) -> int:
        return len(self.energy)

    def boards(self, state: State) -> Boards:
        on_board = np.ascontiguousarray(state.tiles[:, : self.shape.cells])
        return Boards(self.shape, on_board, self.dice_set.faces)

    def swap_or_reroll(self, random: np.random.Generator) -> State:
        """Propose one move in every chain, at a random loose cell."""
        cell_draw, move_draw, place_draw, side_draw = random.random((4, len(self)))
        chain = np.arange(len(self))
        can_move = self.loose_cells > 0
        swaps = can_move & (move_draw >= SWAPS_FROM)
        rerolls = can_move & (move_draw < REROLLS_UNTIL)
        cell = self.loose[chain, _below(self.loose_cells, cell_draw)]
        other_place = self.loose[chain, _below(self.loose_places, place_draw)]
        other_place = np.where(swaps, other_place, cell)  # A swap with itself changes nothing.

        proposal = State(self.dice.copy(), self.tiles.copy())
        _swap(proposal.dice, cell, other_place)
        _swap(proposal.tiles, cell, other_place)

        die = proposal.dice[chain, cell]
        rolled = self.dice_set.tiles[die, _below(self.dice_set.sides[die], side_draw)]
        proposal.tiles[chain, cell] = np.where(rerolls, rolled, proposal.tiles[chain, cell])
        return proposal

    def accept(
        self, proposal: State, energy: Floats, temperature: float, random: np.random.Generator
    ) -> None:
        """Apply Metropolis's rule: take any fall in energy, and a rise with chance e^(-rise/T)."""
        allowed_rise = -temperature * np.log1p(-random.random(len(self)))
        is_taken = energy - self.energy < allowed_rise
        self.dice[is_taken] = proposal.dice[is_taken]
        self.tiles[is_taken] = proposal.tiles[is_taken]
        self.energy[is_taken] = energy[is_taken]

    @property
    def _arrays(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def restart_worst(self, turn: int) -> None:
        """Make the worst chain a copy of one of the best quarter, each of which takes its turn."""
        best_first = self.energy.argsort(kind="stable")  # So that ties don't vary by processor
        worst = best_first[-1]
        model = best_first[turn % (len(self) // 4)]
        for array in self._arrays.values():
            array[worst] = array[model]
        self.layouts[worst] = self.layouts[model]

    def only(self, kept: NDArray[np.bool_]) -> "Chains":
        arrays = {name: array[kept] for name, array in self._arrays.items()}
        return replace(self, layouts=list(compress(self.layouts, kept)), **arrays)


def _placed_dice(layout: Layout, dice_set: Dice, random: Random) -> list[int]:
    """Return a die for each place: one with the right face if it is planted, and else any."""
    places = range(len(dice_set.dice))
    die_at = assign_dice(layout.faces, dice_set.dice, random) or {}
    spare = [die for die in random.sample(places, len(places)) if die not in die_at.values()]
    return [die_at[place] if place in die_at else spare.pop() for place in places]


def start_chains(
    found: Sequence[Layout],
    dice_set: Dice,
    shape: Shape,
    layout_random: Random,
    random: np.random.Generator,
) -> Chains:
    """Start each chain with one of these layouts, and the other dice rolled."""
    layouts = [found[chain % len(found)] for chain in range(CHAINS)]
    dice = np.array([_placed_dice(layout, dice_set, layout_random) for layout in layouts], np.int64)
    tiles = dice_set.tiles[dice, random.integers(dice_set.sides[dice])]
    is_planted = np.zeros(dice.shape, bool)
    for chain, layout in enumerate(layouts):
        for cell, face in layout.faces.items():
            is_planted[chain, cell] = True
            tiles[chain, cell] = dice_set.faces.index(face)
    return Chains(
        dice_set=dice_set,
        shape=shape,
        dice=dice,
        tiles=tiles,
        energy=np.full(CHAINS, np.inf),  # So that the first proposal is always taken
        loose=np.argsort(is_planted, axis=1, kind="stable"),
        loose_cells=(~is_planted[:, : shape.cells]).sum(axis=1),
        loose_places=(~is_planted).sum(axis=1),
        layouts=layouts,
    )


class Find(NamedTuple):
    value: int
    tiles: Codes
    """Not rotated, since rotating a board may change which of a word's paths is first."""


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
    """`boards` is keyed by a canonical orientation, so that a board's rotations count as one."""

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
    words: Sequence[str]
    """The folded words to plant."""
    wanted: int

    def _cooling(self, steps: int) -> NDArray[np.float64]:
        # One move changes a larger board's score by less, so it is cooler throughout.
        return np.geomspace(HOT, COLD, steps) * min(1, CLASSIC_CELLS / self.shape.cells)

    def _start(self, number: int, random: np.random.Generator) -> Chains:
        layout_random = Random(f"{self.options.seed}/{number}")
        planter = Planter(self.shape, self.dice, self.judge.is_allowed, layout_random)
        layouts = planter.best_layouts(self.words, CHAINS)
        return start_chains(layouts, self.dice, self.shape, layout_random, random)

    def round(self, number: int, steps: int, time_is_up: Callable[[], bool]) -> Finds:
        """Anneal. The result depends only on the seed and the round's number, if time allows."""
        random = np.random.default_rng([self.options.seed, number])
        chains = self._start(number, random)
        unplanted_words = len(chains.layouts[0].left_out)  # The same in every chain
        if unplanted_words or not chains.layouts[0].is_allowed:
            steps = min(steps, STEPS_WHEN_HOPELESS)
        finds = Finds(self.wanted)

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
                if len(finds.boards) == self.wanted:
                    break
            elif step % STEPS_PER_RESTART == 0:
                chains.restart_worst(turn=step // STEPS_PER_RESTART)
            if not chains or time_is_up():
                break
        return finds
