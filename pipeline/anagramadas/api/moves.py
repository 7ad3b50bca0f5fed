"""Moves on a board."""

import polars as pl

from anagramadas.api.batch import batch_of
from anagramadas.base.files import PathOrText
from anagramadas.corpus.open import AnyCorpus
from anagramadas.moves import find
from anagramadas.moves.position import OPTION_END, POSITION_HEADINGS
from anagramadas.tables.objects import Items


def find_moves(
    positions: Items | None = None,
    *,
    board: PathOrText | None = None,
    rack: str | None = None,
    tiles: PathOrText | None = None,
    layout: PathOrText | None = None,
    top: int | None = find.USUAL_TOP,
    summary: bool = False,
    min_frequency: float | None = None,
    workers: int | None = None,
    encoding: str | None = None,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `position, square, word, score, tiles, leave, crosses` for the best moves.

    Give positions in CGP, or a rack and a board, which is a grid's file or its text. `top=0` is
    every move. With `summary`, return `position, moves, best, total`.
    """
    options = find.MoveOptions.among(locals())
    if typed := find.typed_batch(positions is not None, options):
        return find.find_moves(typed, options).collect()
    assert positions is not None
    with batch_of(positions, "positions", POSITION_HEADINGS, strict, OPTION_END) as batch:
        return find.find_moves(batch, options).collect()
