"""The kernel: join each position's spans with its rack's draws, the most promising spans first."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from anagramadas.base.jit import kernel, kernel_part, lowest_bit, prefetch
from anagramadas.moves.generator.codes import BLANK, RACK_SIZE, Bytes, Index, Integers, Structs
from anagramadas.moves.generator.index import may_hold, slot_of, slot_words
from anagramadas.moves.generator.rack import DRAW, RACK, list_draws, max_draws, set_rack
from anagramadas.moves.generator.scoring import MOVE, TALLY, add_moves, drop_beaten, start_tally
from anagramadas.moves.generator.spans import NO_SPAN, SPAN, TOP_SHELF, file_spans
from anagramadas.moves.generator.squares import Game, check_squares, set_tiles

# A *hit* is a span and a key that the marks let through. `first` and `stop` are its slot's words.
HIT = np.dtype(
    [("key", np.int64), ("span", np.uint32), ("first", np.uint32), ("stop", np.uint32)], align=True
)
# Hits are followed up in groups, so that their cache misses overlap. A search for the top moves
# takes smaller ones, since each may raise the floor and end it.
HITS_AT_ONCE = 64
HITS_AT_ONCE_FOR_TOP = 8
DRAWS_AT_ONCE = 64
# Ties, and scores past the top shelf, can list any number of moves, so they come in parts.
MOVES_PER_PART = 2**17


class _Scratch(NamedTuple):
    """The kernel's working memory. `rack` and `tally` hold one item each."""

    squares: Structs
    rack: Structs
    tally: Structs
    draws: Structs
    spans: Structs
    shelves: Integers
    hits: Structs


def _scratch(squares: Structs, racks: Bytes, top: int) -> _Scratch:
    draws = max_draws(int((racks == BLANK).sum(axis=1).max(initial=0)))
    tally = np.zeros(1, TALLY)
    tally["top"] = top
    return _Scratch(
        squares=squares.copy(),
        rack=np.zeros(1, RACK),
        tally=tally,
        draws=np.empty((RACK_SIZE + 1, draws), DRAW),
        # From one start, each span plays more tiles than the last.
        spans=np.empty(len(squares) * RACK_SIZE, SPAN),
        shelves=np.empty(TOP_SHELF + 1, np.int16),
        hits=np.empty(HITS_AT_ONCE + draws, HIT),
    )


@kernel_part
def _add_hits(index: Index, span_number: int, scratch: _Scratch, count: int) -> int:
    """Try every draw of the right size in a span, and return the new count of hits."""
    span = scratch.spans[span_number]
    draws = scratch.draws[span.played]
    draw_count = scratch.rack[0].draw_counts[span.played]
    for first in range(0, draw_count, DRAWS_AT_ONCE):
        # With no branch or store in this loop, the processor waits for many loads at once.
        passed = 0
        for step in range(min(DRAWS_AT_ONCE, draw_count - first)):
            key = span.key + draws[np.uint64(first + step)].key
            passed |= int(may_hold(index, key, span.marks)) << step
        while passed:
            hit = scratch.hits[count]
            hit.key = span.key + draws[first + lowest_bit(passed)].key
            hit.span = span_number
            prefetch(index.firsts, slot_of(index, hit.key))
            count += 1
            passed &= passed - 1
    return count


@kernel_part
def _fits(word: Structs, span: Structs, squares: Structs) -> bool:
    fits = 1
    for offset in range(span.length):
        fits &= squares[np.uint64(span.start + offset)].allowed >> word.tiles[offset]
    return bool(fits)


@kernel_part
def _follow_hits(game: Game, count: int, scratch: _Scratch, moves: Structs) -> None:
    words = game.lexicon.words
    squares = scratch.squares
    for number in range(count):
        hit = scratch.hits[number]
        hit.first, hit.stop = slot_words(game.lexicon, hit.key)
        prefetch(words, hit.first)
        prefetch(words, hit.stop - 1)
    for number in range(count):
        hit = scratch.hits[number]
        span = scratch.spans[hit.span]
        for word in range(hit.first, hit.stop):
            is_move = words[word].key == hit.key and _fits(words[word], span, squares)
            if is_move and game.may_be_main[word]:
                add_moves(game, scratch.rack[0], squares, span, word, scratch.tally[0], moves)


@kernel_part
def _try_spans(game: Game, scratch: _Scratch, moves: Structs) -> None:
    """Go down the shelves, until no span that is left could give one of the top moves."""
    tally = scratch.tally[0]
    at_once = HITS_AT_ONCE_FOR_TOP if tally.top else HITS_AT_ONCE
    shelf = TOP_SHELF
    span = scratch.shelves[shelf]
    while shelf >= tally.floor:
        hits = 0
        while hits < at_once and shelf >= tally.floor:
            if span == NO_SPAN:
                shelf -= 1
                span = scratch.shelves[max(shelf, 0)]
            else:
                hits = _add_hits(game.lexicon, span, scratch, hits)
                span = scratch.spans[span].next
        _follow_hits(game, hits, scratch, moves)


@kernel
def _search(
    game: Game,
    boards: Bytes,
    racks: Bytes,
    first: int,
    scratch: _Scratch,
    summary: Integers,
    moves: Structs,
) -> tuple[int, int]:
    """Search from the first position until `moves` is full. Return how far each of the two got."""
    rack = scratch.rack[0]
    tally = scratch.tally[0]
    tally.listed = 0
    for position in range(first, len(boards)):
        set_rack(game, racks[position], rack)
        list_draws(rack, scratch.draws)
        has_tiles = set_tiles(game, boards[position], scratch.squares)
        check_squares(game, rack, scratch.squares, not has_tiles)
        file_spans(game, rack, scratch.squares, scratch.spans, scratch.shelves)

        listed_before = tally.listed
        start_tally(position, tally)
        _try_spans(game, scratch, moves)
        if tally.listed > len(moves):
            return position, listed_before
        drop_beaten(listed_before, tally, moves)
        summary[position, 0] = tally.moves
        summary[position, 1] = tally.best
        summary[position, 2] = tally.total
    return len(boards), tally.listed


def summarize(game: Game, squares: Structs, boards: Bytes, racks: Bytes) -> Integers:
    """Return a row for each position: its number of moves, their best score and their total."""
    summary = np.empty((len(boards), 3), np.int64)
    _search(game, boards, racks, 0, _scratch(squares, racks, top=0), summary, np.empty(0, MOVE))
    return summary


def top_moves(
    game: Game, squares: Structs, boards: Bytes, racks: Bytes, top: int
) -> Iterator[Structs]:
    """Yield, for some positions at a time, moves in no order among which are their `top` best."""
    scratch = _scratch(squares, racks, top)
    partial_summary = np.empty((len(boards), 3), np.int64)
    first = 0
    room = MOVES_PER_PART
    while first < len(boards):
        moves = np.empty(room, MOVE)
        stop, listed = _search(game, boards, racks, first, scratch, partial_summary, moves)
        if stop == first:  # Not even one position's moves fit.
            room *= 2
        else:
            yield moves[:listed]
        first = stop
