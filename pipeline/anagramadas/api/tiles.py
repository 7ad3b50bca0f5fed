"""Scrabble and Apalabrados: racks, the bag, and moves on a board."""

from collections.abc import Sequence

import polars as pl

from anagramadas.advice import find
from anagramadas.advice.options import USUAL_TOP, MoveOptions
from anagramadas.api.batch import batch_of
from anagramadas.base.files import PathOrText
from anagramadas.base.validation import Words
from anagramadas.corpus.open import AnyCorpus
from anagramadas.moves import review
from anagramadas.moves.position import OPTION_END, POSITION_HEADINGS
from anagramadas.moves.typed_board import PositionOptions, typed_batch
from anagramadas.racks import bag, rack
from anagramadas.racks.parse import RACK_HEADINGS
from anagramadas.tables.objects import Items
from anagramadas.tables.read.reader import Reading


def play_racks(
    racks: Items,
    *,
    tiles: PathOrText | None = None,
    pattern: str | None = None,
    top: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    min_frequency: float | None = None,
    details: bool = False,
    hooks: bool = False,
    clean: bool = False,
    children: bool = False,
    all_forms: bool = False,
    encoding: str | None = None,
    column: str | None = None,
    keep: Words = (),
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `rack, word, score, blanks, leave` for each rack's plays, best first."""
    options = rack.RackOptions.among(locals())
    with batch_of(racks, "racks", RACK_HEADINGS, Reading.among(locals())) as batch:
        return rack.play_racks(batch, options).collect()


def draw_racks(
    racks: int = 10,
    *,
    seed: int = 0,
    size: int = 7,
    no_blanks: bool = False,
    tiles: PathOrText | None = None,
    encoding: str | None = None,
) -> pl.DataFrame:
    """Return `rack` for that many racks, each drawn from a full bag."""
    options = bag.DrawOptions.among(locals())
    return bag.draw_racks(options).collect()


def bag_odds(
    length: int = 7,
    *,
    top: int | None = None,
    tiles: PathOrText | None = None,
    all_forms: bool = False,
    encoding: str | None = None,
    corpus: AnyCorpus = None,
) -> pl.DataFrame:
    """Return `word, ways, chance, chance_without_blanks` for the words of `length` tiles."""
    options = bag.OddsOptions.among(locals())
    return bag.bag_odds(options).collect()


def find_moves(
    positions: Items | None = None,
    *,
    board: PathOrText | None = None,
    rack: str | None = None,
    scores: str | Sequence[int] | None = None,
    tiles: PathOrText | None = None,
    layout: PathOrText | None = None,
    top: int | None = USUAL_TOP,
    rank: str = "score",
    leaves: PathOrText | None = None,
    seconds: float | None = None,
    iterations: int | None = None,
    seed: int = 0,
    summary: bool = False,
    play: str | None = None,
    any_word: bool = False,
    min_frequency: float | None = None,
    workers: int | None = None,
    encoding: str | None = None,
    column: str | None = None,
    keep: Words = (),
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `position, square, word, score, tiles, leave, crosses` for the best moves.

    Give positions in CGP, or a rack and a board, which is a grid's file or its text. `top=0` is
    every move. With `summary`, return `position, moves, best, total`. With `play`, such as
    `8H casa`, return that move alone, and the `next` board. `rank="equity"` adds
    `leave_value, equity`, and lists exchanges too. `leaves` is a file of other leave values.

    `rank="simulation"` adds those and `win, spread`, and `rank="endgame"` adds
    `value, line, exact`. Each looks ahead for some `seconds` or `iterations`. They take the scores
    from the CGP, or from `scores` for a board.
    """
    options = MoveOptions.among(locals())
    reading = Reading.among(locals())
    if typed := typed_batch(positions is not None, options):
        reading.require_nothing_kept()
        return find.find_moves(typed, options).collect()
    assert positions is not None
    with batch_of(positions, "positions", POSITION_HEADINGS, reading, in_items=OPTION_END) as batch:
        return find.find_moves(batch, options).collect()


def unseen_tiles(
    position: str | None = None,
    *,
    board: PathOrText | None = None,
    rack: str | None = None,
    tiles: PathOrText | None = None,
    layout: PathOrText | None = None,
    encoding: str | None = None,
    corpus: AnyCorpus = None,
) -> pl.DataFrame:
    """Return `tile, count` for the tiles that are neither on the board nor on your rack."""
    options = PositionOptions.among(locals())
    return review.unseen_tiles(position, options).collect()
