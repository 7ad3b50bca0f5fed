"""A rack as the kernel sees it: every draw from it, and the value of what each one leaves.

A rack's codes are sorted. A *mask* is a subset of its tiles, with a bit for each place.
"""

from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from anagramadas.base.jit import kernel, kernel_part, lowest_bit, popcount
from anagramadas.moves.generator.codes import (
    BLANK,
    EMPTY,
    KINDS_OF_TILE,
    MAX_BLANKS,
    POINT,
    RACK_SIZE,
    Bytes,
    Integers,
    Structs,
)
from anagramadas.moves.generator.index import TILE_KEYS
from anagramadas.moves.generator.squares import Game
from anagramadas.moves.leaves.numbering import LONGEST_LEAVE, TERMS

MASKS = 2**RACK_SIZE
MAX_DRAWS_OF_A_SIZE = comb(RACK_SIZE, RACK_SIZE // 2)
# With the bag empty, a move that doesn't go out lets the rival move again.
COST_OF_STAYING_IN = 10 * POINT
RACK = np.dtype(
    [
        ("size", np.int64),
        ("held", np.int64),  # A bit for each kind of tile that is here
        ("allowed", np.int64),  # And for each that a blank can be
        ("repeats", np.int64),  # The mask of the tiles that are the same as the one before
        # By mask
        ("keys", np.int64, MASKS),  # Without the blanks
        ("points", np.int64, MASKS),
        ("blanks", np.int64, MASKS),
        ("numbers", np.int64, MASKS),  # As leaves are numbered
        ("leave_values", np.int64, MASKS),
        # By the number of tiles played
        ("best_points", np.int64, RACK_SIZE + 1),  # The most that so many are worth
        ("draw_counts", np.int64, RACK_SIZE + 1),
    ]
)
DRAW = np.dtype(
    [
        ("key", np.int64),
        ("value", np.int64),  # Of its tiles' points and its leave together
        ("blanks", np.int64),
        ("kept", np.int64),
    ]
)


class Ranking(NamedTuple):
    """How a player ranks moves."""

    leave_values: Integers
    """A table, as `leaves/numbering.py` orders it. If it is empty, only the score counts."""
    may_exchange: bool
    """Whether exchanges are moves too, and a pass if there is nothing else."""


BY_SCORE = Ranking(leave_values=np.empty(0, np.int64), may_exchange=False)


def _fills() -> tuple[Integers, Integers]:
    """Return the keys of the fills for each number of blanks, and how many a set of tiles has.

    A set with fewer kinds of tile takes only the first ones.
    """
    kinds = range(KINDS_OF_TILE + 1)
    counts = np.array([[comb(max(k + b - 1, 0), b) for k in kinds] for b in range(MAX_BLANKS + 1)])
    keys = np.zeros((MAX_BLANKS + 1, counts.max()), np.int64)
    for blanks in range(1, MAX_BLANKS + 1):
        fills = [*combinations_with_replacement(reversed(range(KINDS_OF_TILE)), blanks)]
        keys[blanks, : len(fills)] = TILE_KEYS[np.array(fills[::-1])].sum(axis=1)
    return keys, counts


FILLS, FILL_COUNTS = _fills()


@kernel_part
def whole_mask(rack: Structs) -> int:
    return int((1 << rack.size) - 1)


@kernel_part
def keeps_the_first_copies(rack: Structs, kept: int) -> bool:
    """With repeated tiles, several masks give one leave. Tell whether this is the first."""
    return not kept & rack.repeats & ~(kept << 1)


@kernel_part
def set_rack(game: Game, codes: Bytes, rack: Structs) -> None:
    rack.size = 0
    rack.held = 0
    rack.allowed = 0
    rack.repeats = 0
    for place, code in enumerate(codes):
        if code == EMPTY:
            break
        rack.size += 1
        rack.repeats |= int(place > 0 and code == codes[place - 1]) << place
        is_blank = code == BLANK
        rack.held |= 0 if is_blank else 1 << code
        rack.allowed |= (1 << len(game.points)) - 1 if is_blank else 1 << code
        key = 0 if is_blank else TILE_KEYS[code]
        points = 0 if is_blank else game.points[code]
        for others in range(1 << place):
            mask = others + (1 << place)
            rack.keys[mask] = rack.keys[others] + key
            rack.points[mask] = rack.points[others] + points
            rack.blanks[mask] = rack.blanks[others] + is_blank


@kernel_part
def number_leaves(game: Game, codes: Bytes, rack: Structs) -> None:
    """Number each leave. Tables have no leave of seven tiles, so that keeps the number 0."""
    for kept in range(1, min(whole_mask(rack) + 1, MASKS - 1)):
        symbol = min(codes[lowest_bit(kept)], len(game.points)) + 1
        term = TERMS[LONGEST_LEAVE - popcount(kept), symbol]
        rack.numbers[kept] = rack.numbers[kept & (kept - 1)] + term


@kernel_part
def set_leave_values(
    game: Game, ranking: Ranking, codes: Bytes, unseen: Structs, rack: Structs
) -> None:
    """Work out what each leave adds to a move's equity."""
    masks = range(whole_mask(rack) + 1)
    if not len(ranking.leave_values):
        for kept in masks:
            rack.leave_values[kept] = 0
    elif unseen.bag:
        number_leaves(game, codes, rack)
        for kept in masks:
            rack.leave_values[kept] = ranking.leave_values[rack.numbers[kept]]
    else:
        # Tiles that are left at the end count twice: one player loses them, and the other gains.
        for kept in masks:
            rack.leave_values[kept] = -2 * POINT * rack.points[kept] - COST_OF_STAYING_IN
        rack.leave_values[0] = 2 * POINT * unseen.points


@kernel
def value_of_leave(
    game: Game, ranking: Ranking, codes: Bytes, unseen: Structs, room: Structs
) -> int:
    """Return the value of one leave. `room` is scratch space, an array of one RACK."""
    set_rack(game, codes, room[0])
    set_leave_values(game, ranking, codes, unseen, room[0])
    return int(room[0].leave_values[whole_mask(room[0])])


@kernel_part
def list_draws(rack: Structs, draws: Structs) -> None:
    """Fill `draws[n]` with the distinct draws of n tiles, the most valuable first."""
    for size in range(RACK_SIZE + 1):
        rack.draw_counts[size] = 0
        rack.best_points[size] = 0
    for kept in range(whole_mask(rack)):
        taken = whole_mask(rack) - kept
        if not keeps_the_first_copies(rack, kept) or rack.blanks[taken] > MAX_BLANKS:
            continue
        size = popcount(taken)
        rack.best_points[size] = max(rack.best_points[size], rack.points[taken])
        value = POINT * rack.points[taken] + rack.leave_values[kept]
        place = rack.draw_counts[size]
        rack.draw_counts[size] += 1
        while place and draws[size, place - 1].value < value:
            draws[size, place] = draws[size, place - 1]
            place -= 1
        draw = draws[size, place]
        draw.key = rack.keys[taken]
        draw.value = value
        draw.blanks = rack.blanks[taken]
        draw.kept = kept
