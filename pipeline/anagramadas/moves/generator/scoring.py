"""Make the moves: a word in a span, once for each way to use the blanks; exchanges; a pass."""

from itertools import combinations
from math import comb

import numpy as np

from anagramadas.base.jit import kernel_part, popcount
from anagramadas.moves.generator.codes import MAX_BLANKS, NO_WORD, POINT, RACK_SIZE, Bytes, Structs
from anagramadas.moves.generator.index import TILE_KEYS
from anagramadas.moves.generator.rack import keeps_the_first_copies, whole_mask
from anagramadas.moves.generator.scratch import Scratch
from anagramadas.moves.generator.squares import Game, has_tile
from anagramadas.moves.generator.tally import count_move, list_move

# A move's `order` is its word's rank, then its start, then its blanks.
RANK_SHIFT = 24
START_SHIFT = 8
AFTER_EVERY_WORD = 2**62


def _blankings() -> Bytes:
    """List the ways to choose which of the tiles played are blanks, by the number of blanks.

    The ways for fewer tiles come first.
    """
    ways = np.zeros((MAX_BLANKS + 1, comb(RACK_SIZE, MAX_BLANKS), MAX_BLANKS), np.uint8)
    for blanks in range(MAX_BLANKS + 1):
        choices = sorted(combinations(range(RACK_SIZE), blanks), key=lambda way: way[::-1])
        ways[blanks, : len(choices), :blanks] = choices
    return ways


BLANKINGS = _blankings()
BLANKING_COUNTS = np.array(
    [[comb(played, blanks) for played in range(RACK_SIZE + 1)] for blanks in range(MAX_BLANKS + 1)]
)


@kernel_part
def add_moves(
    game: Game, span: Structs, draw: Structs, word: int, scratch: Scratch, heap: Structs
) -> None:
    """Add the moves that put a word in a span where it fits, with the tiles of one draw."""
    # First as if no tile were a blank
    full_score = span.points
    played = 0
    for offset in range(span.length):
        square = scratch.squares[span.start + offset]
        if has_tile(square):
            continue
        tile = game.lexicon.words[word].tiles[offset]
        factor = square.letter_factor * (span.word_factor + square.cross_factor)
        scratch.played[played].points = game.points[tile] * factor
        scratch.played[played].key = TILE_KEYS[tile]
        full_score += scratch.played[played].points
        played += 1

    tally = scratch.tally[0]
    fill = game.lexicon.words[word].key - span.key - draw.key
    for way in range(BLANKING_COUNTS[draw.blanks, played]):
        score = full_score
        key = 0
        blanks = 0
        for blank in range(draw.blanks):
            place = BLANKINGS[draw.blanks, way, blank]
            score -= scratch.played[place].points
            key += scratch.played[place].key
            blanks |= 1 << place
        if key != fill:
            continue
        count_move(score, tally)
        equity = POINT * score + scratch.rack[0].leave_values[draw.kept]
        if tally.top and equity >= tally.floor:
            move = scratch.move[0]
            move.equity = equity
            move.order = game.ranks[word] << RANK_SHIFT | span.start << START_SHIFT | blanks
            move.score = score
            move.word = word
            move.start = span.start
            move.length = span.length
            move.blanks = blanks
            move.kept = draw.kept
            list_move(move, tally, heap)


@kernel_part
def add_turn_without_a_word(kept: int, scratch: Scratch, heap: Structs) -> None:
    """Add an exchange, or a pass if every tile is kept."""
    move = scratch.move[0]
    move.equity = scratch.rack[0].leave_values[kept]
    move.order = AFTER_EVERY_WORD + kept
    move.score = 0
    move.word = NO_WORD
    move.start = 0
    move.length = 0
    move.blanks = 0
    move.kept = kept
    list_move(move, scratch.tally[0], heap)


@kernel_part
def add_exchanges(game: Game, bag: int, scratch: Scratch, heap: Structs) -> None:
    rack = scratch.rack[0]
    if bag < game.min_bag_to_exchange:
        return
    for kept in range(whole_mask(rack)):
        is_allowed = keeps_the_first_copies(rack, kept) and rack.size - popcount(kept) <= bag
        if is_allowed and rack.leave_values[kept] >= scratch.tally[0].floor:
            add_turn_without_a_word(kept, scratch, heap)
