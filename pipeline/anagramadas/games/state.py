"""A game apart from its board: the bag, the racks, the scores, and the rules that end it.

The players are 0 and 1. The bag is an array of codes, and tiles are drawn from its end.
"""

import numpy as np

from anagramadas.base.errors import input_error
from anagramadas.base.jit import kernel_part
from anagramadas.base.splitmix import below
from anagramadas.moves.generator.codes import (
    BLANK,
    EMPTY,
    NO_WORD,
    RACK_SIZE,
    Bytes,
    Integers,
    Structs,
)
from anagramadas.racks.tiles import Rules, TileSet

ENDINGS = ("out", "scoreless", "passes", "forfeit")
OUT, SCORELESS, PASSES, FORFEIT = range(len(ENDINGS))
PLAYING = -1
TIE = -1
STATE = np.dtype(
    [
        ("random", np.uint64),
        ("scores", np.int64, 2),
        ("racks", np.uint8, (2, RACK_SIZE)),
        ("mover", np.int8),
        ("bag", np.int16),  # How many tiles it holds
        ("scoreless", np.int16),  # Turns in a row with no word
        ("passes", np.int16),  # In a row
        ("ending", np.int8),
        ("winner", np.int8),
    ],
    align=True,
)


def full_bag(tiles: TileSet, racks: int = 2) -> Bytes:
    """Return a set's tiles, of which there must be enough for so many `racks`."""
    codes = np.array([*range(len(tiles.faces)), BLANK], np.uint8)
    bag = np.repeat(codes, [*tiles.counts, tiles.blanks])
    if len(bag) < racks * RACK_SIZE:
        raise input_error(
            "{tiles} has {count} tiles, and this needs {needed} at least. Add some.",
            tiles=tiles.name,
            count=len(bag),
            needed=racks * RACK_SIZE,
        )
    return bag


@kernel_part
def shuffle_in(count: int, state: Structs, bag: Bytes) -> None:
    """Move the bag's last tiles to random places in it."""
    for place in range(state.bag - count, state.bag):
        state.random, other = below(state.random, place + 1)
        bag[place], bag[other] = bag[other], bag[place]


@kernel_part
def _sort(rack: Bytes) -> None:
    for stop in range(1, RACK_SIZE):
        for place in range(stop, 0, -1):
            lower = min(rack[place - 1], rack[place])
            rack[place] = max(rack[place - 1], rack[place])
            rack[place - 1] = lower


@kernel_part
def refill(kept: int, rack: Bytes, state: Structs, bag: Bytes) -> None:
    """Draw a tile, while there are any, in place of each that is not in the mask `kept`."""
    for place in range(RACK_SIZE):
        if kept >> place & 1:
            continue
        rack[place] = EMPTY
        if state.bag:
            state.bag -= 1
            rack[place] = bag[state.bag]
    _sort(rack)


@kernel_part
def deal(first: int, state: Structs, bag: Bytes) -> None:
    """Start a game from a full bag. The player who is `first` draws first."""
    state.bag = len(bag)
    shuffle_in(len(bag), state, bag)
    for player in (first, 1 - first):
        refill(0, state.racks[player], state, bag)
        state.scores[player] = 0
    state.mover = first
    state.scoreless = 0
    state.passes = 0
    state.ending = PLAYING


@kernel_part
def rack_points(points: Integers, rack: Bytes) -> int:
    total = 0
    for code in rack:
        total += points[code] if code < BLANK else 0
    return total


@kernel_part
def _finish(ending: int, points: Integers, state: Structs) -> None:
    """End the game on the mover's turn."""
    for player in range(2):
        left = rack_points(points, state.racks[player])
        state.scores[player] -= left
        if ending == OUT:
            state.scores[state.mover] += left
    state.ending = ending
    if ending == FORFEIT:
        state.winner = 1 - state.mover
    elif state.scores[0] == state.scores[1]:
        state.winner = TIE
    else:
        state.winner = state.scores[1] > state.scores[0]


@kernel_part
def _after_a_word(points: Integers, score: int, kept: int, state: Structs, bag: Bytes) -> None:
    rack = state.racks[state.mover]
    refill(kept, rack, state, bag)
    state.scores[state.mover] += score
    state.scoreless = 0
    state.passes = 0
    if rack[0] == EMPTY:
        _finish(OUT, points, state)


@kernel_part
def _exchange(kept: int, state: Structs, bag: Bytes) -> int:
    """Draw new tiles, and only then put the old ones in the bag. Return how many."""
    rack = state.racks[state.mover]
    thrown = 0
    for place in range(RACK_SIZE):
        if rack[place] != EMPTY and not kept >> place & 1:
            thrown += 1
            rack[place], bag[state.bag - thrown] = bag[state.bag - thrown], rack[place]
    shuffle_in(thrown, state, bag)
    _sort(rack)
    return thrown


@kernel_part
def _after_no_word(rules: Rules, points: Integers, kept: int, state: Structs, bag: Bytes) -> None:
    thrown = _exchange(kept, state, bag)
    state.scoreless += 1
    state.passes = 0 if thrown else state.passes + 1
    if 0 < rules.forfeit <= state.passes:
        _finish(FORFEIT, points, state)
    elif 0 < rules.passes <= state.passes:
        _finish(PASSES, points, state)
    elif rules.scoreless <= state.scoreless:
        _finish(SCORELESS, points, state)


@kernel_part
def end_turn(rules: Rules, points: Integers, move: Structs, state: Structs, bag: Bytes) -> None:
    """Score a move, draw for it, and see whether it ends the game. The board is the caller's."""
    if move.word == NO_WORD:
        _after_no_word(rules, points, move.kept, state, bag)
    else:
        _after_a_word(points, move.score, move.kept, state, bag)
    state.mover = 1 - state.mover
