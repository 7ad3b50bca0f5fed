"""Solved clues as a page, by day, with the source words marked in each definition."""

from pathlib import Path
from typing import Any

import polars as pl

from anagramadas.base.messages import using_language
from anagramadas.clues.output.results import Solved
from anagramadas.clues.solver.candidates import TOKEN
from anagramadas.clues.wording import HEADING_WORDS, STATUS_WORDS, counted_status, words_in
from anagramadas.reports.pages import write_page

SHOWN = [
    *("day", "date", "number", "definition", "first", "last", "hint", "kind", "source"),
    *("solution", "other_words", "explanation", "status"),
]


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


def _page_order(clue: dict[str, Any]) -> tuple[object, ...]:
    is_undated = not clue["date"][:1].isdigit()
    return is_undated, clue["date"][:10], clue["day"], clue["number"]


def write_clue_page(solved: Solved, path: Path) -> None:
    other_columns = solved.given.cells.drop(solved.given.roles.values())
    days: dict[int, list[dict[str, Any]]] = {}
    clues = _with_source_marked(solved.clues(*SHOWN, *solved.detail_columns)).to_dicts()
    for clue in sorted(clues, key=_page_order):
        cells = [(column.name, column[clue["row"]]) for column in other_columns]
        clue["notes"] = [(name, value) for name, value in cells if value]
        days.setdefault(clue["day"], []).append(clue)
    with using_language(solved.language):
        counts = [(status, counted_status(n, status)) for status, n in solved.counts.most_common()]
    write_page(
        "clues.html",
        path,
        solved.language,
        days=list(days.values()),
        counts=counts,
        heading=words_in(solved.language, HEADING_WORDS),
        statuses=words_in(solved.language, STATUS_WORDS),
    )
