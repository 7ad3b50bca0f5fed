"""Every leave has a number, so that a *table* of their values is one array.

A leave is six *symbols* in rising order: NO_SYMBOL for each tile that it lacks, then 1 plus each
tile's number, and the highest for a blank. Its number is its rank in the combinatorial number
system, which is a sum of one term for each place.
"""

from math import comb

import numpy as np
from numpy.typing import NDArray

from anagramadas.moves.generator.codes import (
    BLANK,
    EMPTY,
    KINDS_OF_TILE,
    RACK_SIZE,
    Bytes,
    Integers,
)
from anagramadas.racks.tiles import BLANK as BLANK_MARK
from anagramadas.racks.tiles import TileSet

LONGEST_LEAVE = RACK_SIZE - 1
NO_SYMBOL = 0
TERMS = np.array(
    [
        [comb(symbol + place, place + 1) for symbol in range(KINDS_OF_TILE + 2)]
        for place in range(LONGEST_LEAVE)
    ]
)


def symbol_counts(tiles: TileSet) -> Integers:
    """Return how many of each symbol a leave can hold."""
    return np.array([LONGEST_LEAVE, *tiles.counts, tiles.blanks])


def symbol_texts(tiles: TileSet) -> list[str]:
    return ["", *(tile.upper() for tile in tiles.written), BLANK_MARK]


def single_tiles(tiles: TileSet) -> list[str]:
    """Return the leaves of one tile that can be held."""
    pairs = zip(symbol_texts(tiles), symbol_counts(tiles), strict=True)
    return [text for text, count in pairs if text and count]


def leave_count(tiles: TileSet) -> int:
    """Return the length of a table. It has room for more copies of a tile than the set has."""
    return comb(len(symbol_counts(tiles)) + LONGEST_LEAVE - 1, LONGEST_LEAVE)


def numbers_of(racks: Bytes, tiles: TileSet) -> Integers:
    """Number leaves that are given as the generator's racks."""
    symbols = np.where(racks == BLANK, len(tiles.faces), racks) + 1
    symbols[racks == EMPTY] = NO_SYMBOL
    rising = np.sort(symbols)[:, -LONGEST_LEAVE:]
    numbers: Integers = TERMS[np.arange(LONGEST_LEAVE), rising].sum(axis=1)
    return numbers


def every_leave(tiles: TileSet) -> Bytes:
    """Return a row of symbols for each leave, in the order of their numbers."""
    leaves = np.empty((1, 0), np.uint8)
    for place in range(LONGEST_LEAVE):
        # The shorter leaves that a symbol can follow are the first ones.
        symbols = range(len(symbol_counts(tiles)))
        counts = [comb(symbol + place, place) for symbol in symbols]
        heads = np.concatenate([leaves[:count] for count in counts])
        leaves = np.column_stack([heads, np.repeat(symbols, counts).astype(np.uint8)])
    return leaves


def can_be_held(leaves: Bytes, tiles: TileSet) -> NDArray[np.bool_]:
    """Tell which leaves have a tile at least, and no more of any than the set has."""
    in_set = symbol_counts(tiles)
    is_possible = leaves[:, -1] != NO_SYMBOL
    copies = np.zeros(len(leaves), np.uint8)
    for place in range(LONGEST_LEAVE):
        is_repeat = leaves[:, place] == leaves[:, max(place - 1, 0)]
        copies = copies * is_repeat + 1
        is_possible &= copies <= in_set[leaves[:, place]]
    return np.asarray(is_possible)
