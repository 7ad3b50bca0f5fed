"""The kernel: join each position's spans with its rack's draws, the most promising spans first."""

from collections.abc import Iterator

import numpy as np

from anagramadas.base.jit import kernel, kernel_part, prefetch, unsigned
from anagramadas.moves.generator.codes import MOVE, UNSEEN_TOTALS, Bytes, Index, Integers, Structs
from anagramadas.moves.generator.index import may_hold, slot_of, slot_words
from anagramadas.moves.generator.rack import (
    BY_SCORE,
    FILL_COUNTS,
    FILLS,
    Ranking,
    list_draws,
    set_leave_values,
    set_rack,
    whole_mask,
)
from anagramadas.moves.generator.scoring import add_exchanges, add_moves, add_turn_without_a_word
from anagramadas.moves.generator.scratch import PROBES_AT_ONCE, Scratch, new_scratch
from anagramadas.moves.generator.spans import NO_SPAN, TOP_SHELF, file_spans, shelf_of
from anagramadas.moves.generator.squares import Game, check_squares, set_tiles
from anagramadas.moves.generator.tally import sort_best_first, start_tally

# A position can have any number of moves, so they come in parts.
MOVES_PER_PART = 2**17


@kernel_part
def _add_probes(game: Game, span_number: int, scratch: Scratch, count: int) -> int:
    """Pair a span with each draw that could give one of the top moves. Return the new count."""
    span = scratch.spans[span_number]
    draws = scratch.draws[span.played]
    min_value = scratch.tally[0].floor - span.ceiling
    for number in range(scratch.rack[0].draw_counts[span.played]):
        draw = draws[unsigned(number)]
        if draw.value < min_value:
            break
        key = span.key + draw.key
        blanks = unsigned(draw.blanks)
        for fill in range(FILL_COUNTS[blanks, len(game.points)]):
            filled = key + FILLS[blanks, unsigned(fill)]
            prefetch(game.lexicon.marks, slot_of(game.lexicon, filled))
            probe = scratch.probes[unsigned(count)]
            probe.key = filled
            probe.span = span_number
            probe.draw = number
            count += 1
    return count


@kernel_part
def _keep_hits(index: Index, count: int, scratch: Scratch) -> int:
    """Keep the probes that the marks let through, and return how many they are."""
    hits = 0
    for number in range(count):
        probe = scratch.probes[unsigned(number)]
        if may_hold(index, probe.key, scratch.spans[probe.span].marks):
            prefetch(index.firsts, slot_of(index, probe.key))
            scratch.probes[hits] = probe
            hits += 1
    return hits


@kernel_part
def _fits(word: Structs, span: Structs, squares: Structs) -> bool:
    fits = 1
    for offset in range(span.length):
        fits &= squares[unsigned(span.start + offset)].allowed >> word.tiles[offset]
    return bool(fits)


@kernel_part
def _follow_hits(game: Game, count: int, scratch: Scratch, heap: Structs) -> None:
    words = game.lexicon.words
    for number in range(count):
        hit = scratch.probes[number]
        hit.first, hit.stop = slot_words(game.lexicon, hit.key)
        prefetch(words, hit.first)
        prefetch(words, hit.stop - 1)
    for number in range(count):
        hit = scratch.probes[number]
        span = scratch.spans[hit.span]
        for word in range(hit.first, hit.stop):
            is_move = words[word].key == hit.key and _fits(words[word], span, scratch.squares)
            if is_move and game.may_be_main[word]:
                add_moves(game, span, scratch.draws[span.played, hit.draw], word, scratch, heap)


@kernel_part
def _try_spans(game: Game, scratch: Scratch, heap: Structs) -> None:
    """Go down the shelves, until no span that is left could give one of the top moves."""
    tally = scratch.tally[0]
    shelf = TOP_SHELF
    span = scratch.shelves[shelf]
    while shelf >= shelf_of(tally.floor):
        lowest_shelf = shelf_of(tally.floor)
        probes = 0
        while probes < PROBES_AT_ONCE and shelf >= lowest_shelf:
            if span == NO_SPAN:
                shelf -= 1
                span = scratch.shelves[max(shelf, 0)]
            else:
                probes = _add_probes(game, span, scratch, probes)
                span = scratch.spans[span].next
        _follow_hits(game, _keep_hits(game.lexicon, probes, scratch), scratch, heap)


@kernel_part
def add_words(game: Game, is_first_move: bool, scratch: Scratch, heap: Structs) -> None:
    """Tally the words of the scratch's rack, which is set and has its leave values."""
    rack = scratch.rack[0]
    list_draws(rack, scratch.draws)
    check_squares(game, rack, scratch.squares, is_first_move)
    file_spans(game, rack, scratch.draws, scratch.squares, scratch.spans, scratch.shelves)
    _try_spans(game, scratch, heap)


@kernel_part
def search(
    game: Game,
    ranking: Ranking,
    codes: Bytes,
    unseen: Structs,
    is_first_move: bool,
    scratch: Scratch,
    heap: Structs,
) -> None:
    """Tally a rack's moves on the scratch's squares, and leave the top ones in the heap."""
    rack = scratch.rack[0]
    set_rack(game, codes, rack)
    set_leave_values(game, ranking, codes, unseen, rack)
    start_tally(scratch.tally[0])
    if ranking.may_exchange:
        add_exchanges(game, unseen.bag, scratch, heap)
    add_words(game, is_first_move, scratch, heap)
    if ranking.may_exchange and not scratch.tally[0].listed:
        add_turn_without_a_word(whole_mask(rack), scratch, heap)


@kernel
def _search_each(
    game: Game,
    ranking: Ranking,
    boards: Bytes,
    racks: Bytes,
    unseen: Structs,
    first: int,
    scratch: Scratch,
    summary: Integers,
    moves: Structs,
) -> tuple[int, int]:
    """Search from the first position until `moves` is full. Return how far each of the two got."""
    tally = scratch.tally[0]
    listed = 0
    for position in range(first, len(boards)):
        heap = moves[listed:]
        scratch.move[0].position = position
        has_tiles = set_tiles(game, boards[position], scratch.squares)
        search(game, ranking, racks[position], unseen[position], not has_tiles, scratch, heap)
        if tally.listed > len(heap):
            return position, listed
        sort_best_first(heap, tally.listed, scratch.move)
        listed += tally.listed
        summary[position, 0] = tally.moves
        summary[position, 1] = tally.best
        summary[position, 2] = tally.total
    return len(boards), listed


def summarize(game: Game, squares: Structs, boards: Bytes, racks: Bytes) -> Integers:
    """Return a row for each position: its number of moves, their best score and their total."""
    summary = np.empty((len(boards), 3), np.int64)
    positions = (boards, racks, np.zeros(len(boards), UNSEEN_TOTALS))
    scratch = new_scratch(squares, top=0)
    _search_each(game, BY_SCORE, *positions, 0, scratch, summary, np.empty(0, MOVE))
    return summary


def top_moves(
    game: Game,
    squares: Structs,
    boards: Bytes,
    racks: Bytes,
    top: int,
    ranking: Ranking = BY_SCORE,
    unseen: Structs = None,
) -> Iterator[Structs]:
    """Yield the `top` moves of some positions at a time, in their order and best first."""
    positions = (boards, racks, np.zeros(len(boards), UNSEEN_TOTALS) if unseen is None else unseen)
    scratch = new_scratch(squares, top)
    partial_summary = np.empty((len(boards), 3), np.int64)
    first = 0
    room = MOVES_PER_PART
    while first < len(boards):
        moves = np.empty(room, MOVE)
        stop, listed = _search_each(
            game, ranking, *positions, first, scratch, partial_summary, moves
        )
        if stop == first:  # Not even one position's moves fit.
            room *= 2
        else:
            yield moves[:listed]
        first = stop
