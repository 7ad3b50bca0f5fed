"""Every span that a rack could fill, in buckets (*shelves*) by an upper bound on its equity."""

import numpy as np

from anagramadas.base.jit import kernel_part, unsigned
from anagramadas.moves.generator.codes import POINT, RACK_SIZE, WALL, Integers, Structs
from anagramadas.moves.generator.index import TILE_KEYS, tile_mark
from anagramadas.moves.generator.squares import Game, has_tile

# Each point has its own shelf up to this one, which also takes all that is higher.
TOP_SHELF = 255
NO_SPAN = -1
SPAN = np.dtype(
    [
        ("key", np.int64),  # Of the board's tiles in it
        ("marks", np.int64),
        ("points", np.int64),  # What a move scores besides its own tiles' points
        ("ceiling", np.int64),  # No move here has more equity than this plus its draw's value.
        ("word_factor", np.int32),
        ("start", np.uint16),
        ("length", np.uint16),
        ("played", np.uint16),  # How many tiles it takes from the rack
        ("next", np.int16),  # On the same shelf
    ],
    align=True,
)


@kernel_part
def shelf_of(equity: int) -> int:
    return min(max(equity, 0) // POINT, TOP_SHELF)


@kernel_part
def _add_spans_from(
    game: Game,
    rack: Structs,
    draws: Structs,
    squares: Structs,
    start: int,
    spans: Structs,
    count: int,
    shelves: Integers,
) -> int:
    """Add the spans that have this start, and return the new count of spans."""
    min_played = max(squares[start].reach, 1)
    is_down = start > squares[start].twin
    key = 0
    marks = 0
    board_points = 0
    cross_points = 0
    word_factor = 1
    played = 0
    # At most what the new tiles gain from letter premiums, and score in cross-words
    letter_gain = 0
    cross_gain = 0
    has_cross_word = False
    for offset in range(len(squares)):  # A wall ends it sooner.
        square = squares[unsigned(start + offset)]
        if has_tile(square):
            key += TILE_KEYS[square.tile]
            marks |= tile_mark(square.tile, offset)
            board_points += square.points
        elif square.tile == WALL or played == rack.size or not square.allowed:
            break
        else:
            played += 1
            word_factor *= square.word_factor
            cross_points += square.cross_points
            letter_gain += square.points * (square.letter_factor - 1)
            cross_gain += square.points * square.letter_factor * square.cross_factor
            has_cross_word |= square.cross_factor > 0

        is_whole_word = offset > 0 and not has_tile(squares[unsigned(start + offset + 1)])
        if not is_whole_word or played < min_played:
            continue
        if played == 1 and has_cross_word and is_down:
            continue  # A lone tile that makes two words counts as a move across.
        span = spans[unsigned(count)]
        span.key = key
        span.marks = marks
        bonus = game.bonus if played == RACK_SIZE else 0
        span.points = board_points * word_factor + cross_points + bonus
        span.word_factor = word_factor
        span.start = start
        span.length = offset + 1
        span.played = played
        # No move scores more than the rack's best tiles, with the best allowed on each premium.
        word_gain = rack.best_points[unsigned(played)] * (word_factor - 1)
        span.ceiling = POINT * (span.points + word_gain + letter_gain * word_factor + cross_gain)
        shelf = unsigned(shelf_of(span.ceiling + draws[unsigned(played), 0].value))
        span.next = shelves[shelf]
        shelves[shelf] = count
        count += 1
    return count


@kernel_part
def file_spans(
    game: Game, rack: Structs, draws: Structs, squares: Structs, spans: Structs, shelves: Integers
) -> None:
    """List the spans. Each shelf has the first of a chain of them."""
    for shelf in range(len(shelves)):
        shelves[shelf] = NO_SPAN
    count = 0
    for start in range(1, len(squares)):
        if squares[start].reach <= rack.size and not has_tile(squares[start - 1]):
            count = _add_spans_from(game, rack, draws, squares, start, spans, count, shelves)
