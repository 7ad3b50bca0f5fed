"""Solved clues as tables: in full, with every candidate, or in brief for a screen."""

from collections import Counter
from collections.abc import Iterable, Iterator

import polars as pl

from anagramadas.base.messages import _, row_message, using_language
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.feedback import RESULTS
from anagramadas.clues.solver.pipeline import Part, in_row_order
from anagramadas.clues.solver.verdicts import IS_UNSOLVED, STATUS
from anagramadas.clues.wording import (
    HEADING_WORDS,
    KIND_WORDS,
    STATUS_WORDS,
    counted_status,
    words_in,
)
from anagramadas.tables.batch import Table

ALTERNATIVES_ON_SCREEN = 3
WORDS_ON_SCREEN_IF_UNSOLVED = 12
ROWS_PER_FRAME = 10_000


def _every_candidate(part: Part, language: str) -> pl.DataFrame:
    """Return a row for each match. A clue with no solution has a row of its own first."""
    matches = part.candidates.select("row", "needs", match="word", match_source="source")
    clues = part.clues.select("row", *RESULTS)
    own_rows = clues.filter(pl.col("solution").is_null())
    match_rows = clues.join(matches, on="row", maintain_order="left_right")
    rows = pl.concat([own_rows, match_rows], how="diagonal").sort("row", maintain_order=True)
    is_other = ~pl.col("row").is_first_distinct()
    with using_language(language):
        condition = row_message("only {condition}", condition=pl.col("needs"))
    return rows.with_columns(
        solution=pl.when(is_other).then("match").otherwise("solution"),
        source=pl.when(is_other).then("match_source").otherwise("source"),
        alternatives=pl.when(pl.col("match").is_null()).then("alternatives"),
        status=pl.when(is_other).then(pl.lit("candidate")).otherwise(STATUS),
        explanation=pl.when(is_other).then(condition).otherwise("explanation"),
    )


class Solved:
    """The results of a table of clues. They are worked out as they are read, which is once."""

    def __init__(self, given: ClueTable, parts: Iterable[Part], language: str) -> None:
        self.given = given
        self.language = language
        self.counts = Counter[str]()
        self._parts = parts

    def parts(self) -> Iterator[Part]:
        for part in self._parts:
            self.counts.update(part.clues["status"])
            yield part

    def clues(self, *columns: str | pl.Expr) -> pl.DataFrame:
        """Return `row` and some columns for every clue."""
        return pl.concat(part.clues.select("row", *columns) for part in self.parts()).sort("row")

    def _in_its_words(self, name: str, words: str) -> pl.Expr:
        return pl.col(name).replace(words_in(self.language, words))

    def table(self, *, candidates: bool = False, typed: bool = False) -> Table:
        """Give the input's columns and the results: for every candidate, or else for each clue.

        With `typed`, a workbook's dates and numbers are as they came, for writing to another.
        """
        headings = words_in(self.language, HEADING_WORDS)
        cells = self.given.for_output(self.language, typed)
        schema = pl.Schema(cells.schema | {headings[name]: pl.String() for name in RESULTS})

        def results(part: Part) -> pl.DataFrame:
            rows = _every_candidate(part, self.language) if candidates else part.clues
            worded = rows.with_columns(
                self._in_its_words("kind", KIND_WORDS), self._in_its_words("status", STATUS_WORDS)
            )
            return worded.select("row", *(pl.col(name).alias(headings[name]) for name in RESULTS))

        def frames() -> Iterator[pl.DataFrame]:
            for rows in in_row_order(map(results, self.parts())):
                for some in rows.iter_slices(ROWS_PER_FRAME):
                    yield cells[some["row"]].hstack(some.drop("row"))

        with using_language(self.language):
            title = _("results")
        return Table(schema, frames(), title=title)

    def brief(self) -> Table:
        """Give what fits a screen: a few alternatives, and no column that is empty."""
        shown = pl.when(IS_UNSOLVED).then(WORDS_ON_SCREEN_IF_UNSOLVED)
        others = pl.col("other_words").list.head(shown.otherwise(ALTERNATIVES_ON_SCREEN))
        rows = self.clues(
            *("date", "number", "definition", "hint", "solution"),
            self._in_its_words("status", STATUS_WORDS),
            others.list.join(", ").alias("alternatives"),
            "explanation",
        )
        empty = [name for name in ("date", "explanation") if (rows[name].fill_null("") == "").all()]
        rows = rows.drop("row", *empty)
        return Table.of(rows.rename(words_in(self.language, HEADING_WORDS), strict=False))

    def tally(self) -> str:
        """Count the clues that have been read, by status."""
        counts = [counted_status(count, status) for status, count in sorted(self.counts.items())]
        return _("Clues: {counts}.", counts=", ".join(counts)) if counts else _("Clues: none.")
