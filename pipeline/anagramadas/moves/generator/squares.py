"""The board as the kernels see it: its rows and then its columns, end to end, between walls.

So each cell is two *squares*, which are twins, and a word in either direction is a run of squares.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from anagramadas.base.jit import kernel_part, lowest_bit, signed, unsigned
from anagramadas.moves.generator.codes import (
    BLANK,
    EMPTY,
    NO_WORD,
    WALL,
    Bytes,
    Index,
    Integers,
    Structs,
)
from anagramadas.moves.generator.index import TILE_KEYS, may_hold, slot_words, tile_mark

NO_CELL = -1
OUT_OF_REACH = 99
SQUARE = np.dtype(
    [
        # From the layout
        ("cell", np.int16),
        ("twin", np.int16),
        ("letter_factor", np.int8),
        ("word_factor", np.int8),
        ("is_centre", np.bool_),
        # From the position
        ("tile", np.uint8),  # For a blank, the tile that it stands for
        ("is_blank", np.bool_),
        ("points", np.int32),  # Of the tile that is here, or else of the best one that can be
        ("allowed", np.uint32),  # A bit for each tile that a move can have here
        ("tried", np.uint32),  # The tiles that have been looked up in the cross-word
        ("fitting", np.uint32),  # And those of them that made a word
        ("cross_points", np.int32),  # What the tiles of the cross-word score, with its premium
        ("cross_factor", np.int8),  # The word factor if a tile here makes a cross-word, else 0
        ("reach", np.int16),  # How many tiles a word from here must play to be legal
    ],
    align=True,
)


class Game(NamedTuple):
    """What stays the same from position to position."""

    lexicon: Index
    may_be_main: NDArray[np.bool_]
    """By word."""
    may_be_cross: NDArray[np.bool_]
    ranks: Integers
    """By word. In a tie, the lower wins."""
    points: Integers
    """By tile."""
    bonus: int
    min_bag_to_exchange: int


def squares_of(
    letter_factors: Integers, word_factors: Integers, centre: tuple[int, int]
) -> Structs:
    """Lay out an empty board with these premiums."""
    height, width = letter_factors.shape
    cells = np.arange(height * width).reshape(height, width)
    lines = [np.append(line, NO_CELL) for line in (*cells, *cells.T)]
    order = np.concatenate([[NO_CELL], *lines])
    across, down = np.split(np.flatnonzero(order != NO_CELL), 2)
    squares = np.zeros(len(order), SQUARE)
    squares["cell"] = order
    squares["twin"][down] = across[order[down]]
    squares["twin"][across[order[down]]] = down
    squares["letter_factor"] = letter_factors.ravel()[order]
    squares["word_factor"] = word_factors.ravel()[order]
    # Only the square of the row, since a first move down is the same as one across.
    squares["is_centre"][across[cells[centre]]] = True
    squares["tile"] = np.where(order == NO_CELL, WALL, EMPTY)
    squares["reach"] = OUT_OF_REACH
    return squares


@kernel_part
def has_tile(square: Structs) -> bool:
    return bool(square.tile < EMPTY)


@kernel_part
def _set_tile(game: Game, code: int, square: Structs) -> None:
    square.tile = code & ~BLANK
    square.tried = 0
    square.fitting = 0
    if has_tile(square):
        square.is_blank = code >= BLANK
        square.points = 0 if square.is_blank else game.points[code]
        square.allowed = 1 << square.tile


@kernel_part
def set_tiles(game: Game, board: Bytes, squares: Structs) -> bool:
    """Put a board's tiles on the squares, and tell whether it has any."""
    has_tiles = False
    for square in squares:
        if square.cell != NO_CELL:
            _set_tile(game, board[square.cell], square)
            has_tiles |= has_tile(square)
    return has_tiles


@kernel_part
def run_around(squares: Structs, place: int) -> tuple[int, int]:
    """Return the start and stop of the word that a tile at this place would be in."""
    start = place
    while has_tile(squares[start - 1]):
        start -= 1
    stop = place + 1
    while has_tile(squares[stop]):
        stop += 1
    return start, stop


@kernel_part
def _change_tile(game: Game, code: int, squares: Structs, place: int) -> None:
    """Fill or empty a cell, and forget what fitted the cross-words that it joins."""
    for side in (place, signed(squares[place].twin)):
        _set_tile(game, code, squares[side])
        start, stop = run_around(squares, side)
        for end in (start - 1, stop):
            squares[squares[end].twin].tried = 0
            squares[squares[end].twin].fitting = 0


@kernel_part
def follow_board(game: Game, board: Bytes, squares: Structs) -> bool:
    """As `set_tiles`, for a board much like the last: the cross-checks that still hold are kept."""
    has_tiles = False
    for place in range(len(squares)):
        square = squares[unsigned(place)]
        if square.cell == NO_CELL:
            continue
        if square.twin < place:  # The columns repeat the rows.
            break
        code = board[unsigned(square.cell)]
        has_tiles |= code != EMPTY
        if code != square.tile + BLANK * (has_tile(square) & square.is_blank):
            _change_tile(game, code, squares, place)
    return has_tiles


@kernel_part
def lay(game: Game, move: Structs, squares: Structs, board: Bytes) -> None:
    """Put a move's tiles on a board. The squares only tell where its cells are."""
    blanks = move.blanks
    for offset in range(move.length):
        cell = squares[move.start + offset].cell
        if board[cell] == EMPTY:
            board[cell] = game.lexicon.words[move.word].tiles[offset] + BLANK * (blanks & 1)
            blanks >>= 1


@kernel_part
def sum_up(squares: Structs, start: int, stop: int) -> tuple[int, int, int]:
    """Return the key, the marks and the points of the tiles in a run."""
    key = 0
    marks = 0
    points = 0
    for offset in range(stop - start):
        square = squares[start + offset]
        if has_tile(square):
            key += TILE_KEYS[square.tile]
            marks |= tile_mark(square.tile, offset)
            points += square.points
    return key, marks, points


@kernel_part
def word_in(index: Index, key: int, squares: Structs, start: int, stop: int) -> int:
    """Return the word with this key that agrees with a run's tiles, which lacks at most one."""
    first, after_last = slot_words(index, key)
    for word in range(first, after_last):
        if index.words[word].key != key:
            continue
        agrees = True
        for offset in range(stop - start):
            square = squares[start + offset]
            agrees &= (square.tile == index.words[word].tiles[offset]) | (square.tile == EMPTY)
        if agrees:
            return signed(word)
    return NO_WORD


@kernel_part
def _try_tiles(game: Game, untried: int, squares: Structs, square: Structs) -> None:
    """Find which of some tiles make a cross-word on an empty square."""
    start, stop = run_around(squares, square.twin)
    key, marks, points = sum_up(squares, start, stop)
    square.cross_points = points * square.word_factor
    square.tried |= untried
    while untried:
        tile = lowest_bit(untried)
        untried &= untried - 1
        with_tile = key + TILE_KEYS[tile]
        if not may_hold(game.lexicon, with_tile, marks | tile_mark(tile, square.twin - start)):
            continue
        word = word_in(game.lexicon, with_tile, squares, start, stop)
        if word != NO_WORD and game.may_be_cross[word]:
            square.fitting |= 1 << tile


@kernel_part
def _cross_check(game: Game, rack: Structs, squares: Structs, square: Structs) -> None:
    """Find what a rack can put on an empty square that has a cross-word."""
    untried = rack.allowed & ~square.tried
    if untried:
        _try_tiles(game, untried, squares, square)
    square.cross_factor = square.word_factor
    square.allowed = square.fitting & rack.allowed
    square.points = 0
    held = square.fitting & rack.held
    while held:
        square.points = max(square.points, game.points[lowest_bit(held)])
        held &= held - 1


@kernel_part
def check_squares(game: Game, rack: Structs, squares: Structs, is_first_move: bool) -> None:
    """Work out what a rack can put on each empty square, and each square's reach."""
    for place in range(len(squares) - 2, 0, -1):
        square = squares[unsigned(place)]
        if has_tile(square):
            square.reach = 0
        if square.tile != EMPTY:
            continue
        before, after = squares[unsigned(square.twin - 1)], squares[unsigned(square.twin + 1)]
        if has_tile(before) | has_tile(after):
            _cross_check(game, rack, squares, square)
        else:
            square.cross_factor = 0
            square.cross_points = 0
            square.allowed = rack.allowed
            square.points = rack.best_points[1]
        is_anchor = square.cross_factor or (is_first_move and square.is_centre)
        square.reach = 1 if is_anchor else squares[unsigned(place + 1)].reach + 1
