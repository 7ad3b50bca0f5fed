"""Score a word in a span, once for each way to use the blanks, and list the best moves."""

from itertools import combinations

import numpy as np

from anagramadas.base.jit import kernel_part
from anagramadas.moves.generator.codes import MAX_BLANKS, RACK_SIZE, Bytes, Integers, Structs
from anagramadas.moves.generator.rack import NOT_OVERDRAWN
from anagramadas.moves.generator.spans import TOP_SHELF
from anagramadas.moves.generator.squares import Game, has_tile

MOVE = np.dtype(
    [
        ("score", np.int64),
        ("position", np.int32),
        ("word", np.int32),
        ("start", np.int16),
        ("length", np.int16),
        ("blanks", np.int16),  # Bit n tells if the nth tile played is a blank. Bit 7 is spare.
    ],
    align=True,
)
TALLY = np.dtype(
    [
        ("top", np.int64),  # How many of a position's moves to list
        ("listed", np.int64),  # In all positions so far. It goes on counting past a full list.
        # Of the current position
        ("position", np.int64),
        ("moves", np.int64),
        ("best", np.int64),
        ("total", np.int64),
        ("floor", np.int64),  # No move that scores less is among the top ones.
        ("from_floor", np.int64),  # How many moves reach the floor
        ("by_score", np.int64, TOP_SHELF + 1),
        # For each tile that the current word plays, and for one more that is never played
        ("worth", np.int64, RACK_SIZE + 1),
        ("units", np.int64, RACK_SIZE + 1),
    ]
)


def _blankings() -> tuple[Bytes, Integers]:
    """List the ways to choose which of the tiles played are blanks, by blanks held and tiles.

    A way that uses fewer than MAX_BLANKS is padded with the tile that is never played.
    """
    shape = (MAX_BLANKS + 1, RACK_SIZE + 1)
    ways = np.full((*shape, 2**RACK_SIZE, MAX_BLANKS), RACK_SIZE, np.uint8)
    counts = np.zeros(shape, np.int64)
    for held, played in np.ndindex(shape):
        choices = [way for used in range(held + 1) for way in combinations(range(played), used)]
        counts[held, played] = len(choices)
        for number, way in enumerate(choices):
            ways[held, played, number, : len(way)] = way
    return ways, counts


BLANKINGS, BLANKING_COUNTS = _blankings()


@kernel_part
def start_tally(position: int, tally: Structs) -> None:
    tally.position = position
    tally.moves = 0
    tally.best = 0
    tally.total = 0
    tally.floor = 0
    tally.from_floor = 0
    for score in range(TOP_SHELF + 1):
        tally.by_score[score] = 0


@kernel_part
def _raise_floor(score: int, tally: Structs) -> None:
    tally.by_score[min(score, TOP_SHELF)] += 1
    tally.from_floor += 1
    while tally.from_floor - tally.by_score[tally.floor] >= tally.top:
        tally.from_floor -= tally.by_score[tally.floor]
        tally.floor += 1


@kernel_part
def _add_move(
    span: Structs, word: int, blanks: int, score: int, tally: Structs, moves: Structs
) -> None:
    tally.moves += 1
    tally.best = max(tally.best, score)
    tally.total += score
    if not tally.top or score < tally.floor:
        return
    _raise_floor(score, tally)
    if tally.listed < len(moves):
        move = moves[tally.listed]
        move.score = score
        move.position = tally.position
        move.word = word
        move.start = span.start
        move.length = span.length
        move.blanks = blanks
    tally.listed += 1


@kernel_part
def add_moves(
    game: Game,
    rack: Structs,
    squares: Structs,
    span: Structs,
    word: int,
    tally: Structs,
    moves: Structs,
) -> None:
    """Count the moves that put a word in a span where it fits, and list those that may be best."""
    # First as if no tile were a blank
    full_score = span.points
    fewest_left = rack.histogram
    played = 0
    for offset in range(span.length):
        square = squares[span.start + offset]
        if has_tile(square):
            continue
        tile = game.lexicon.words[word].tiles[offset]
        factor = square.letter_factor * (span.word_factor + square.cross_factor)
        tally.worth[played] = game.points[tile] * factor
        tally.units[played] = rack.units[tile]
        full_score += tally.worth[played]
        fewest_left -= tally.units[played]
        played += 1

    for way in range(BLANKING_COUNTS[rack.blanks, played]):
        score = full_score
        left = fewest_left
        blanks = 0
        for blank in range(MAX_BLANKS):
            place = BLANKINGS[rack.blanks, played, way, blank]
            score -= tally.worth[place]
            left += tally.units[place]
            blanks |= 1 << place
        if left & NOT_OVERDRAWN == NOT_OVERDRAWN:
            _add_move(span, word, blanks, score, tally, moves)


@kernel_part
def drop_beaten(first: int, tally: Structs, moves: Structs) -> None:
    """Remove the moves, from the first one of this position, that the floor has since passed."""
    kept = first
    for number in range(first, tally.listed):
        moves[kept] = moves[number]
        kept += moves[number].score >= tally.floor
    tally.listed = kept
