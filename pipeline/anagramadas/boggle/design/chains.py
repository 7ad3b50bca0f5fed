"""The boards that annealing moves: many Markov chains, held as rows of the same arrays.

A chain has a die and a tile (the face that the die shows) at each *place*. The first places are the
board's cells, and the rest hold spare dice. A free choice of letters is a set of dice that each
have every letter. The cells of planted words never change, and all other places are *loose*.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anagramadas.boggle.boards import Boards, Shape, Tiles
from anagramadas.boggle.design.planting import Layout, assign_dice, best_layouts
from anagramadas.boggle.dice import Dice

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

CHAINS = 32
# Of ten moves, five only reroll a die, one swaps two dice and rerolls one, and four only swap.
SWAPS_FROM = 0.5
REROLLS_UNTIL = 0.6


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

    def _arrays(self) -> list[NDArray[np.generic]]:
        return [self.dice, self.tiles, self.energy, self.loose, self.loose_cells, self.loose_places]

    def restart_worst(self, turn: int) -> None:
        """Make the worst chain a copy of one of the best quarter, each of which takes its turn."""
        best_first = self.energy.argsort(kind="stable")  # Or ties would depend on the processor
        worst = best_first[-1]
        model = best_first[turn % (len(self) // 4)]
        for array in self._arrays():
            array[worst] = array[model]
        self.layouts[worst] = self.layouts[model]

    def only(self, kept: NDArray[np.bool_]) -> "Chains":
        return Chains(
            dice_set=self.dice_set,
            shape=self.shape,
            dice=self.dice[kept],
            tiles=self.tiles[kept],
            energy=self.energy[kept],
            loose=self.loose[kept],
            loose_cells=self.loose_cells[kept],
            loose_places=self.loose_places[kept],
            layouts=[self.layouts[chain] for chain in np.flatnonzero(kept)],
        )


def _placed_dice(layout: Layout, dice_set: Dice, random: Random) -> list[int]:
    """Return a die for each place: one with the right face if it is planted, and else any."""
    places = range(len(dice_set.dice))
    die_at = assign_dice(layout.faces, dice_set.dice, random) or {}
    spare = [die for die in random.sample(places, len(places)) if die not in die_at.values()]
    return [die_at[place] if place in die_at else spare.pop() for place in places]


def start_chains(
    words: Sequence[str],
    dice_set: Dice,
    shape: Shape,
    layout_random: Random,
    random: np.random.Generator,
) -> Chains:
    """Start each chain with the folded words laid out at random, and the other dice rolled."""
    found = best_layouts(words, shape, dice_set.dice, CHAINS, layout_random)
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
