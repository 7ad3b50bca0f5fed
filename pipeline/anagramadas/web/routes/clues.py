"""The radio show's clues: one day, or a whole sheet."""

import codecs
import io
from typing import Annotated, Literal

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from anagramadas.base.files import Text
from anagramadas.base.messages import N_, current_language
from anagramadas.base.notices import collect_messages, log_bad_row
from anagramadas.clues.output.page import IN_BRIEF, IN_FULL, in_full
from anagramadas.clues.output.results import Solved
from anagramadas.clues.reading.interpret import MAX_CLUES_PER_DAY
from anagramadas.clues.reading.live import one_day
from anagramadas.clues.solve import ClueOptions, solve_clues
from anagramadas.corpus.store import Corpus
from anagramadas.tables.batch import Problems, Table
from anagramadas.tables.write.writer import WRITERS
from anagramadas.web import limits
from anagramadas.web.answers import Fields, answer, rows_of
from anagramadas.web.jobs import OpenCorpus, in_a_worker

# The show's days have 4 clues and about 400 characters. One far larger may take seconds.
QUICK_DAY_CLUES = 5
QUICK_DAY_CHARACTERS = 2_000
MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}
A_FILE = {"schema": {"type": "string", "format": "binary"}}
TAKES_A_FILE = {"requestBody": {"required": True, "content": {"application/octet-stream": A_FILE}}}

router = APIRouter(prefix="/api/clues", tags=["clues"])


class Clue(Fields):
    definition: str | None = None
    hint: Annotated[str | int | None, Field(description="Letters, or how many")] = None
    answer: str | None = None


class Day(Fields):
    clues: Annotated[list[Clue], Field(min_length=1, max_length=MAX_CLUES_PER_DAY)]
    details: Annotated[bool, Field(description="Add the columns of /api/clues/sheet")] = False


class Sheet(Fields):
    name: Annotated[str, Field(max_length=300, description="Only for messages")] = "pistas"
    sheet: str | None = None
    encoding: str | None = None


class SheetToDownload(Sheet):
    format: Literal["xlsx", "csv"] = "xlsx"


def day_rows(corpus: Corpus, asked: Day) -> Response:
    def job() -> Table:
        clues = one_day([clue.model_dump() for clue in asked.clues])
        problems = Problems(log_bad_row, place=N_("Clue {number}"))
        options = ClueOptions(corpus=corpus, language=current_language())
        solved = solve_clues(clues, problems, options)
        if problems.nothing_usable:
            return Table(IN_BRIEF, [])  # `answer` then gives the first bad clue as the error.
        if asked.details:
            return Table(IN_FULL, [in_full(solved)])
        return Table(IN_BRIEF, [solved.clues(*IN_BRIEF)])

    return answer(job)


@router.post("", responses=rows_of(IN_BRIEF))
async def solve_day(asked: Day, request: Request, corpus: OpenCorpus) -> Response:
    """Solve one day's clues, which are in order. The last has no hint. As `clues solve`."""
    if len(asked.clues) > QUICK_DAY_CLUES or len(asked.model_dump_json()) > QUICK_DAY_CHARACTERS:
        return await in_a_worker(request, day_rows, asked, seconds=limits.SEARCH_SECONDS)
    return await to_thread.run_sync(day_rows, corpus, asked)


def _solved(corpus: Corpus, asked: Sheet, content: bytes) -> Solved:
    options = ClueOptions(
        corpus=corpus,
        language=current_language(),
        details=True,
        sheet=asked.sheet,
        encoding=asked.encoding,
        max_clues=limits.SHEET_CLUES,
    )
    return solve_clues(Text(content, asked.name), Problems(log_bad_row, asked.name), options)


def _sheet_rows(corpus: Corpus, asked: Sheet, content: bytes) -> Response:
    def job() -> Table:
        return Table(IN_FULL, [in_full(_solved(corpus, asked, content))])

    return answer(job)


@router.post("/sheet", responses=rows_of(IN_FULL), openapi_extra=TAKES_A_FILE)
async def solve_sheet(asked: Annotated[Sheet, Query()], request: Request) -> Response:
    """Solve a file of clues: a workbook, CSV or the show's posts. The body is the file."""
    content = await request.body()
    return await in_a_worker(request, _sheet_rows, asked, content, seconds=limits.DOCUMENT_SECONDS)


def _sheet_file(corpus: Corpus, asked: SheetToDownload, content: bytes) -> Response:
    file = io.BytesIO()
    if asked.format == "csv":
        file.write(codecs.BOM_UTF8)  # Without it, Excel garbles the accents.
    with collect_messages(quiet=True):
        table = _solved(corpus, asked, content).table(typed=asked.format == "xlsx")
        WRITERS[f".{asked.format}"](table, file)
    headers = {"Content-Disposition": "attachment"}
    return Response(file.getvalue(), headers=headers, media_type=MEDIA_TYPES[asked.format])


@router.post(
    "/sheet/download",
    response_class=Response,
    responses={200: {"content": dict.fromkeys(MEDIA_TYPES.values(), A_FILE)}},
    openapi_extra=TAKES_A_FILE,
)
async def download_sheet(asked: Annotated[SheetToDownload, Query()], request: Request) -> Response:
    """The same file with the results added, as `clues solve --details --language` writes it."""
    content = await request.body()
    return await in_a_worker(request, _sheet_file, asked, content, seconds=limits.DOCUMENT_SECONDS)
