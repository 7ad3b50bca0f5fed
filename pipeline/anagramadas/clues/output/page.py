"""Solved clues for a browser, by day, with the source words marked in each definition."""

from pathlib import Path
from typing import Any

import polars as pl

from anagramadas.base.messages import using_language
from anagramadas.clues.output.results import Solved
from anagramadas.clues.reading.feedback import RESULTS
from anagramadas.clues.solver.candidates import TOKEN
from anagramadas.clues.wording import HEADING_WORDS, STATUS_WORDS, counted_status, words_in
from anagramadas.reports.pages import rendered, write_page

IN_BRIEF = pl.Schema(dict.fromkeys(["definition", "hint", "answer", *RESULTS], pl.String))
MARKED = dict.fromkeys(["before", "marked", "after"], pl.String())
IN_FULL = pl.Schema(
    {
        **dict.fromkeys(["row", "line", "day", "number"], pl.Int64()),
        "date": pl.String(),
        **IN_BRIEF,
        "probability": pl.Float64(),
        **MARKED,
        "ends": pl.String(),  # The solution's first and last letters
        "other_words": pl.List(pl.String),
        "near": pl.List(pl.String),  # Words that are one letter off
    }
)


def _with_source_marked(clues: pl.DataFrame) -> pl.DataFrame:
    """Cut each definition into `before`, `marked` and `after`."""
    # The pieces are gaps and words in turn, so word n is piece 2n + 1.
    pieces = pl.col("definition").str.replace_all(TOKEN, "\0${0}\0").str.split("\0")
    start = (2 * pl.col("first") + 1).fill_null(0)
    stop = (2 * pl.col("last") + 2).fill_null(0)
    return clues.with_columns(
        before=pieces.list.head(start).list.join(""),
        marked=pieces.list.slice(start, stop - start).list.join(""),
        after=pieces.list.slice(stop).list.join(""),
    )


def in_full(solved: Solved) -> pl.DataFrame:
    """Return the columns of IN_FULL for each clue. Kinds and statuses are in English."""
    stored = [name for name in IN_FULL if name not in ("row", *MARKED)]
    return _with_source_marked(solved.clues(*stored, "first", "last"))


def _page_order(clue: dict[str, Any]) -> tuple[object, ...]:
    is_undated = not clue["date"][:1].isdigit()
    return is_undated, clue["date"][:10], clue["day"], clue["number"]


def write_clue_page(solved: Solved, path: Path) -> None:
    other_columns = solved.given.cells.drop(solved.given.roles.values())
    days: dict[int, list[dict[str, Any]]] = {}
    clues = in_full(solved).to_dicts()
    for clue in sorted(clues, key=_page_order):
        cells = [(column.name, column[clue["row"]]) for column in other_columns]
        clue["notes"] = [(name, value) for name, value in cells if value]
        days.setdefault(clue["day"], []).append(clue)
    with using_language(solved.language):
        counts = [(status, counted_status(n, status)) for status, n in solved.counts.most_common()]
    page = rendered(
        "clues.html",
        solved.language,
        days=list(days.values()),
        counts=counts,
        details=bool(solved.detail_columns),
        heading=words_in(solved.language, HEADING_WORDS),
        statuses=words_in(solved.language, STATUS_WORDS),
    )
    write_page(page, path)
