"""Play each listed move on its board, to see which tiles it takes and which words it makes."""

from typing import NamedTuple

import numpy as np

from anagramadas.base.jit import kernel, kernel_part
from anagramadas.moves.generator.codes import (
    BLANK,
    EMPTY,
    NO_WORD,
    RACK_SIZE,
    Bytes,
    Integers,
    Structs,
)
from anagramadas.moves.generator.squares import (
    Game,
    has_tile,
    run_around,
    set_tiles,
    sum_up,
    word_in,
)


class Replay(NamedTuple):
    """A row for each move."""

    played: Bytes
    """Or, in an exchange, thrown."""
    leave: Bytes
    words: Integers
    """The main word, and then the cross-word of each tile played, or NO_WORD."""
    blank_letters: Integers
    """For the same words, a bit for each letter that a blank stands for."""


@kernel_part
def _blank_letters(tile_letters: Integers, squares: Structs, start: int, stop: int) -> int:
    mask = 0
    for place in range(stop - 1, start - 1, -1):
        for _ in range(tile_letters[squares[place].tile]):
            mask = mask << 1 | squares[place].is_blank
    return mask


@kernel_part
def _put(tile: int, is_blank: bool, square: Structs) -> None:
    square.tile = tile
    square.is_blank = is_blank


@kernel
def _replay(
    game: Game,
    tile_letters: Integers,
    boards: Bytes,
    moves: Structs,
    squares: Structs,
    replay: Replay,
) -> None:
    position = -1
    for number, move in enumerate(moves):
        if move.position != position:
            position = move.position
            set_tiles(game, boards[position], squares)
        stop = move.start + move.length
        played = 0
        for place in range(move.start, stop):
            if has_tile(squares[place]):
                continue
            tile = game.lexicon.words[move.word].tiles[place - move.start]
            is_blank = bool(move.blanks >> played & 1)
            replay.played[number, played] = BLANK if is_blank else tile
            played += 1

            twin = squares[place].twin
            _put(tile, is_blank, squares[place])
            _put(tile, is_blank, squares[twin])
            head, end = run_around(squares, twin)
            if end - head > 1:
                key, _, _ = sum_up(squares, head, end)
                replay.words[number, played] = word_in(game.lexicon, key, squares, head, end)
                blanks = _blank_letters(tile_letters, squares, head, end)
                replay.blank_letters[number, played] = blanks
            squares[twin].tile = EMPTY

        replay.words[number, 0] = move.word
        replay.blank_letters[number, 0] = _blank_letters(tile_letters, squares, move.start, stop)
        for place in range(move.start, stop):
            squares[place].tile = squares[squares[place].twin].tile


def replay_moves(
    game: Game,
    squares: Structs,
    boards: Bytes,
    racks: Bytes,
    moves: Structs,
    tile_letters: Integers,
) -> Replay:
    """Replay moves that are in their positions' order. `tile_letters` has each tile's length."""
    held = racks[moves["position"]]
    is_kept = moves["kept"][:, None] >> np.arange(RACK_SIZE, dtype=np.uint8) & 1 == 1
    is_thrown = ~is_kept & (moves["word"] == NO_WORD)[:, None]
    replay = Replay(
        played=np.where(is_thrown, held, EMPTY),
        leave=np.where(is_kept, held, EMPTY),
        words=np.full((len(moves), RACK_SIZE + 1), NO_WORD, np.int32),
        blank_letters=np.zeros((len(moves), RACK_SIZE + 1), np.int64),
    )
    _replay(game, tile_letters, boards, moves, squares.copy(), replay)
    return replay
