"""Apalabrados and Scrabble: moves, the unseen tiles, and a position as it was typed."""

from functools import partial
from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Response
from pydantic import AfterValidator, Field

from anagramadas.advice import find
from anagramadas.base.files import Text
from anagramadas.base.validation import one_of
from anagramadas.moves import review
from anagramadas.moves.columns import EQUITY_COLUMNS, MOVES
from anagramadas.moves.typed_board import PositionOptions, typed_batch
from anagramadas.racks.tiles import TILE_SETS
from anagramadas.tables.batch import Table
from anagramadas.web import limits
from anagramadas.web.answers import Fields, answer, batch_of_one, rows_of
from anagramadas.web.jobs import OpenCorpus

MAX_BOARD_CHARACTERS = 20_000
BoardText = Annotated[str, Field(max_length=MAX_BOARD_CHARACTERS)]
Play = Annotated[str | None, Field(max_length=200, examples=["8H casa"])]
# To a job, any other string would be a file's path.
Tiles = Annotated[
    str, AfterValidator(partial(one_of(TILE_SETS.names), "tiles")), Field(examples=TILE_SETS.names)
]

router = APIRouter(prefix="/api", tags=["moves"])


class Position(Fields):
    position: Annotated[BoardText | None, Field(description="CGP")] = None
    board: Annotated[BoardText | None, Field(description="A grid, in place of position")] = None
    rack: Annotated[str | None, Field(description="The tiles, for board")] = None
    tiles: Tiles | None = None

    def options(self) -> dict[str, Any]:
        board = None if self.board is None else Text(self.board)
        return self.model_dump(exclude={"position"}, exclude_none=True) | {"board": board}


class Moves(Position):
    top: Annotated[int | None, Field(description="20 by default; 0 is all")] = None
    rank: Annotated[str | None, Field(examples=[*find.RANKS])] = None
    play: Play = None
    any_word: bool = False
    min_frequency: float | None = None

    def options(self) -> dict[str, Any]:
        # One row too many is enough to refuse a list, and the rest need not be made.
        is_unbounded = self.top == 0 or (self.top or 0) > limits.ROWS
        return super().options() | ({"top": limits.ROWS + 1} if is_unbounded else {})


class Typed(Fields):
    text: Annotated[BoardText, Field(description="CGP or a grid")]
    tiles: Tiles | None = None


@router.post("/moves", responses=rows_of(pl.Schema({**MOVES, **EQUITY_COLUMNS, **find.NEXT})))
def find_moves(asked: Moves, corpus: OpenCorpus) -> Response:
    """The best moves; or with `play`, that one move and the `next` board. As `moves`.

    `leave_value` and `equity` come only with the `rank` of equity.
    """

    def job() -> Table:
        options = find.MoveOptions(corpus=corpus, **asked.options())
        typed = typed_batch(asked.position is not None, options)
        return find.find_moves(typed or batch_of_one("position", asked.position or ""), options)

    return answer(job)


@router.post("/bag/unseen", responses=rows_of(review.UNSEEN))
def unseen_tiles(asked: Position, corpus: OpenCorpus) -> Response:
    """The tiles that are in the bag or on the rival's rack. As `bag unseen`."""
    options = PositionOptions(corpus=corpus, **asked.options())
    return answer(lambda: review.unseen_tiles(asked.position, options))


@router.post("/position", responses=rows_of(review.REVIEWED))
def review_position(asked: Typed, corpus: OpenCorpus) -> Response:
    """A position's board in CGP, its rack, its scores, and the squares of its unplayable words."""
    options = PositionOptions(corpus=corpus, tiles=asked.tiles)
    return answer(lambda: review.review_position(asked.text, options))
