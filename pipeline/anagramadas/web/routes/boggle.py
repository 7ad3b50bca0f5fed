"""Boggle: one board, rolled or typed, and a class's sheets."""

from typing import Annotated

import polars as pl
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from anagramadas.base.errors import input_error
from anagramadas.base.files import Text
from anagramadas.base.messages import _
from anagramadas.base.notices import collect_messages
from anagramadas.boggle import solve
from anagramadas.boggle.boards import CLASSIC_SIZE
from anagramadas.boggle.design.job import DESIGNED, design_boards
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.boggle.engine.vocabulary import SHORTEST_WORD
from anagramadas.boggle.printing import job as printing
from anagramadas.boggle.roll import ROLLED, RollOptions, roll_board
from anagramadas.corpus.store import Corpus
from anagramadas.tables.batch import Batch, Table
from anagramadas.web import limits
from anagramadas.web.answers import Fields, answer, batch_of_one, rows_of
from anagramadas.web.guard import DEFAULT_LANGUAGE
from anagramadas.web.jobs import LABELS, OpenCorpus, in_a_worker

Line = Annotated[str, Field(max_length=1_000)]
SHEETS_HEADERS = {
    # The sheets have their styles inline, no script, and are shown in a frame of the page.
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
    ),
    "Cache-Control": "private, max-age=60",  # The page fetches them, and then its frame does.
}

router = APIRouter(prefix="/api/boggle", tags=["boggle"])


class Choice(Fields):
    min_length: int = SHORTEST_WORD
    min_frequency: float | None = None
    clean: bool = False
    children: bool = False


class Board(Choice):
    board: Annotated[Line, Field(examples=["cosa/rtie/anld/emos"])]


class Roll(Fields):
    size: Line = CLASSIC_SIZE
    seed: int = 0


class Design(Choice, Roll):
    count: Annotated[int, Field(le=limits.CLASS_BOARDS)] = 1
    min_words: int | None = None
    max_words: int | None = None
    plant: Line = ""
    topic: Annotated[str | None, Field(max_length=limits.TOPIC_CHARACTERS)] = None
    topic_words: int | None = None
    no_dead_tiles: bool = False


class Sheets(Choice):
    board: Annotated[list[Line], Field(min_length=1, max_length=limits.CLASS_BOARDS)]
    planted: Annotated[list[Line], Field(default_factory=list, max_length=limits.CLASS_BOARDS)]
    title: Annotated[str, Field(max_length=100)] = "Boggle"
    include: Line = ""
    paper: str = "a4"
    per_page: int = 1
    keys: str = "after"
    language: str = DEFAULT_LANGUAGE


@router.post("/solve", responses=rows_of(solve.WORDS))
def solve_board(asked: Board, corpus: OpenCorpus) -> Response:
    """Every word on a board, with its path. As `boggle solve`."""
    options = solve.SolveOptions(corpus=corpus, **asked.model_dump(exclude={"board"}))
    return answer(lambda: solve.solve_boards(batch_of_one("board", asked.board), options))


@router.post("/roll", responses=rows_of(ROLLED))
def roll(asked: Roll, corpus: OpenCorpus) -> Response:
    """Roll the dice. It is the first board that `boggle sample` gives for this seed."""
    return answer(lambda: roll_board(RollOptions(corpus=corpus, **asked.model_dump())))


def _designed(corpus: Corpus, asked: Design) -> Response:
    def job() -> Table:
        topic = None if asked.topic is None else Text(asked.topic, _(LABELS["topic"]))
        seconds = limits.DESIGN_SECONDS if topic is None else limits.TOPIC_SECONDS
        chosen = asked.model_dump(exclude={"topic"})
        options = DesignOptions(
            corpus=corpus, topic=topic, seconds=seconds, plant_is_included=True, **chosen
        )
        boards, shortfall = design_boards(options)
        if shortfall:  # Its own words are about flags and budgets, which the page lacks.
            raise input_error(
                "Not enough such boards were found. Hide fewer or shorter words, or change the "
                "size or the level."
            )
        return boards

    return answer(job)


@router.post("/design", responses=rows_of(DESIGNED))
async def design(asked: Design, request: Request) -> Response:
    """Boards that meet some conditions. As `boggle design`, but `topic` is the list's text."""
    return await in_a_worker(request, _designed, asked, seconds=limits.DOCUMENT_SECONDS)


def _sheets(corpus: Corpus, asked: Sheets) -> Response:
    if len(asked.planted) not in (0, len(asked.board)):
        raise input_error("Give planted once for each board, or not at all.")
    rows = pl.DataFrame({"board": asked.board, "planted": asked.planted or ""})
    with collect_messages(quiet=True):
        chosen = asked.model_dump(exclude={"board", "planted"})
        options = printing.SheetOptions(corpus=corpus, **chosen)
        page, _totals = printing.sheets_of(Batch.of(rows), options)
    return HTMLResponse(page, headers=SHEETS_HEADERS)


@router.get("/print", response_class=HTMLResponse)
async def print_boards(asked: Annotated[Sheets, Query()], request: Request) -> Response:
    """Sheets and their keys, as `boggle print`. Repeat `board`, and any `planted`, for each."""
    return await in_a_worker(request, _sheets, asked, seconds=limits.DOCUMENT_SECONDS)
