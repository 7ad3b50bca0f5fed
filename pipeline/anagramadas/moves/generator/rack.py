"""A rack as the kernel sees it, and every draw from it."""

from math import comb

import numpy as np

from anagramadas.base.jit import kernel_part
from anagramadas.moves.generator.codes import BLANK, EMPTY, KINDS_OF_TILE, RACK_SIZE, Bytes, Structs
from anagramadas.moves.generator.index import TILE_KEYS
from anagramadas.moves.generator.squares import Game

# A rack's histogram has four bits for each kind of tile on it, and four for all the other kinds.
# Each count is added to 8, so that bit is lost when more tiles are taken than there are.
COUNT_BITS = 4
NOT_OVERDRAWN = 0x88888888
OTHER_KINDS = 1 << COUNT_BITS * RACK_SIZE
RACK = np.dtype(
    [
        ("size", np.int64),
        ("blanks", np.int64),
        ("histogram", np.int64),
        ("allowed", np.int64),  # A bit for each tile that is here, or that a blank can be
        # By tile
        ("held", np.int64, KINDS_OF_TILE),
        ("points", np.int64, KINDS_OF_TILE),  # 0 if only a blank can be it
        ("units", np.int64, KINDS_OF_TILE),  # What one adds to the histogram
        # By the number of tiles played
        ("best_points", np.int64, RACK_SIZE + 1),  # The most that so many are worth
        ("draw_counts", np.int64, RACK_SIZE + 1),
    ]
)
DRAW = np.dtype([("key", np.int64), ("blanks", np.int64)])


def max_draws(blanks: int) -> int:
    """Return how many draws a rack with up to this many blanks can have."""
    subsets = 1 << (RACK_SIZE - blanks)
    return subsets * comb(KINDS_OF_TILE + blanks, blanks)


@kernel_part
def _add_tile(game: Game, tile: int, place: int, rack: Structs) -> None:
    if not rack.held[tile]:
        rack.units[tile] = 1 << COUNT_BITS * place
    rack.held[tile] += 1
    rack.histogram += rack.units[tile]
    rack.points[tile] = game.points[tile]
    for count in range(RACK_SIZE, 0, -1):
        with_it = rack.best_points[count - 1] + game.points[tile]
        rack.best_points[count] = max(rack.best_points[count], with_it)


@kernel_part
def set_rack(game: Game, codes: Bytes, rack: Structs) -> None:
    rack.size = 0
    rack.blanks = 0
    rack.histogram = NOT_OVERDRAWN
    for tile in range(KINDS_OF_TILE):
        rack.held[tile] = 0
        rack.points[tile] = 0
        rack.units[tile] = OTHER_KINDS
    for count in range(RACK_SIZE + 1):
        rack.best_points[count] = 0
    for place, code in enumerate(codes):
        rack.size += code != EMPTY
        rack.blanks += code == BLANK
        if code < BLANK:
            _add_tile(game, code, place, rack)

    rack.allowed = 0
    for tile in range(len(game.points)):
        if rack.blanks or rack.held[tile]:
            rack.allowed |= 1 << tile


@kernel_part
def _add_draws(tile: int, rack: Structs, draws: Structs) -> None:
    """Extend each draw so far by one or more of a tile, using blanks once those held run out."""
    held = rack.held[tile]
    counts = rack.draw_counts
    for size in range(rack.size - 1, -1, -1):  # From the largest, so as to pass over the new ones
        for number in range(counts[size]):
            draw = draws[size, number]
            for copies in range(1, held + rack.blanks - draw.blanks + 1):
                larger = draws[size + copies, counts[size + copies]]
                larger.key = draw.key + copies * TILE_KEYS[tile]
                larger.blanks = draw.blanks + max(copies - held, 0)
                counts[size + copies] += 1


@kernel_part
def list_draws(rack: Structs, draws: Structs) -> None:
    """Fill `draws[n]` with the draws of n tiles. No two have the same letters."""
    for size in range(RACK_SIZE + 1):
        rack.draw_counts[size] = size == 0
    draws[0, 0].key = 0
    draws[0, 0].blanks = 0
    # The tiles that only a blank can be come first, while there are few draws to go through.
    for is_held in range(2):
        for tile in range(KINDS_OF_TILE):
            if rack.allowed >> tile & 1 and (rack.held[tile] > 0) == is_held:
                _add_draws(tile, rack, draws)
