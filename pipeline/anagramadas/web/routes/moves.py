"""Apalabrados and Scrabble: moves, the unseen tiles, and a position as it was typed."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

import polars as pl
from fastapi import APIRouter, Response
from pydantic import AfterValidator, Field

from anagramadas.advice import find
from anagramadas.advice.options import (
    ENDGAME,
    LOOK_AHEADS,
    NEXT,
    RANK_COLUMNS,
    SIMULATION,
    MoveOptions,
    as_published,
)
from anagramadas.base.files import Text
from anagramadas.base.validation import one_of
from anagramadas.corpus.store import Corpus
from anagramadas.moves import review
from anagramadas.moves.columns import MOVES
from anagramadas.moves.typed_board import PositionOptions, typed_batch
from anagramadas.racks.tiles import TILE_SETS
from anagramadas.tables.batch import Batch, Table
from anagramadas.web import limits
from anagramadas.web.answers import (
    JSON_LINES,
    Fields,
    answer,
    answer_as_it_goes,
    batch_of_one,
    rows_of,
)
from anagramadas.web.jobs import OpenCorpus

MAX_BOARD_CHARACTERS = 20_000
BoardText = Annotated[str, Field(max_length=MAX_BOARD_CHARACTERS)]
Play = Annotated[str | None, Field(max_length=200, examples=["8H casa"])]
# To a job, any other string would be a file's path.
Tiles = Annotated[
    str, AfterValidator(partial(one_of(TILE_SETS.names), "tiles")), Field(examples=TILE_SETS.names)
]

EVERY_COLUMN = {**MOVES, **RANK_COLUMNS[SIMULATION], **RANK_COLUMNS[ENDGAME], **NEXT}
ANY_MOVE = as_published(pl.DataFrame(schema=EVERY_COLUMN)).schema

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
    rank: Annotated[str | None, Field(examples=[*RANK_COLUMNS])] = None
    play: Play = None
    any_word: bool = False
    min_frequency: float | None = None
    scores: Annotated[str | None, Field(description="For board", examples=["41/37"])] = None
    seconds: Annotated[float | None, Field(le=limits.SEARCH_SECONDS)] = None
    iterations: int | None = None
    seed: int | None = None

    def options(self) -> dict[str, Any]:
        # One row too many is enough to refuse a list, and the rest need not be made.
        is_unbounded = self.top == 0 or (self.top or 0) > limits.ROWS
        top = {"top": limits.ROWS + 1} if is_unbounded else {}
        seconds = {"seconds": limits.SEARCH_SECONDS} if self.iterations else {}
        return seconds | super().options() | top


class Thinking(Moves):
    rank: Annotated[
        str,
        AfterValidator(partial(one_of(LOOK_AHEADS), "rank")),
        Field(examples=[*LOOK_AHEADS]),
    ]


class Typed(Fields):
    text: Annotated[BoardText, Field(description="CGP or a grid")]
    tiles: Tiles | None = None


def _job(asked: Moves, corpus: Corpus) -> tuple[Batch, MoveOptions]:
    options = MoveOptions(corpus=corpus, **asked.options())
    typed = typed_batch(asked.position is not None, options)
    return typed or batch_of_one("position", asked.position or ""), options


@router.post("/moves", responses=rows_of(ANY_MOVE))
def find_moves(asked: Moves, corpus: OpenCorpus) -> Response:
    """The best moves; or with `play`, that one move and the `next` board. As `moves`.

    The columns after `crosses` depend on the `rank`.
    """
    return answer(lambda: find.find_moves(*_job(asked, corpus)))


@router.post("/moves/think", responses=rows_of(ANY_MOVE, JSON_LINES), response_class=Response)
def think(asked: Thinking, corpus: OpenCorpus) -> Response:
    """As /api/moves when it looks ahead, but with a line of the best so far a few times a second.

    The last line is the result. To stop sooner, close the connection.
    """

    def reports() -> Iterator[Table]:
        # A grid is read in here, so that its notices go into the first line.
        yield from find.follow_look_ahead(*_job(asked, corpus))

    return answer_as_it_goes(reports())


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
