"""Solved clues as tables: in full, with every candidate, or in brief for a screen."""

from collections import Counter
from collections.abc import Iterable, Iterator

import polars as pl

from anagramadas.base.messages import _, row_message, using_language
from anagramadas.clues.output.explanations import explained, only_if
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.feedback import RESULTS
from anagramadas.clues.solver.candidates import FIT, NEAR
from anagramadas.clues.solver.pipeline import Part
from anagramadas.clues.solver.verdicts import IS_SOLUTION, IS_UNSOLVED, STATUS
from anagramadas.clues.wording import (
    HEADING_WORDS,
    KIND_WORDS,
    STATUS_WORDS,
    counted_status,
    words_in,
)
from anagramadas.tables.batch import Table

ALTERNATIVES_ON_SCREEN = 3
ON_SCREEN_IF_UNSOLVED = 12
ROWS_PER_FRAME = 10_000
ROW = pl.col("row")
OTHER_WORDS = pl.col("other_words")


def _every_candidate(clues: pl.DataFrame, candidates: pl.DataFrame) -> pl.DataFrame:
    """Follow each clue's row with one for each of its other matches."""
    others = candidates.filter(~IS_SOLUTION, FIT != NEAR).select(
        *("row", "source", "probability"),
        solution="word",
        status=pl.lit("candidate"),
        explanation=only_if(),
    )
    others = others.join(clues.select("row", "kind"), on="row", maintain_order="left")
    own_rows = clues.with_columns(alternatives=pl.when(IS_UNSOLVED).then("alternatives"))
    return pl.concat([own_rows, others], how="diagonal").sort("row", maintain_order=True)


def _in_row_order(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Pass on frames that together hold each `row`. A row waits for those above it."""
    waiting: list[pl.DataFrame] = []
    next_row = 0
    for frame in frames:
        rows = pl.concat([*waiting, frame]).sort("row", maintain_order=True)
        # Up to the first gap, the rows count on from the next one due.
        is_due = ROW.rle_id() + next_row == ROW
        due = rows.filter(is_due)
        waiting = [rows.filter(~is_due)]
        next_row += due["row"].n_unique()
        yield due


class Solved:
    """The results of a table of clues. They are worked out as they are read, which is once."""

    def __init__(
        self, given: ClueTable, parts: Iterable[Part], language: str, details: bool
    ) -> None:
        self.given = given
        self.language = language
        self.detail_columns = ["probability"] if details else []
        self.counts = Counter[str]()
        self._parts = parts
        self._has_hidden_alternatives = False

    def parts(self) -> Iterator[Part]:
        for part in self._parts:
            self.counts.update(part.clues["status"])
            yield part

    def clues(self, *columns: str) -> pl.DataFrame:
        """Return `row` and some columns for every clue."""
        with using_language(self.language):
            parts = [explained(part).select("row", *columns) for part in self.parts()]
        return pl.concat(parts).sort("row")

    def _translated(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Put the kinds, statuses and headings in the language of the results."""
        kind_if_any = pl.selectors.by_name("kind", require_all=False)
        return rows.with_columns(
            kind_if_any.replace(words_in(self.language, KIND_WORDS)),
            STATUS.replace(words_in(self.language, STATUS_WORDS)),
        ).rename(words_in(self.language, HEADING_WORDS), strict=False)

    def table(self, *, candidates: bool = False, typed: bool = False) -> Table:
        """Give the input's columns and the results: for every candidate, or else for each clue.

        With `typed`, a workbook's dates and numbers are as they came, for writing to another.
        """
        types = dict.fromkeys(RESULTS, pl.String) | dict.fromkeys(self.detail_columns, pl.Float64)
        ours = self._translated(pl.DataFrame(schema=types)).schema
        cells = self.given.for_output(self.language, typed, reserved=ours)

        def results(part: Part) -> pl.DataFrame:
            with using_language(self.language):
                rows = explained(part)
                if candidates:
                    rows = _every_candidate(rows, part.candidates)
            return self._translated(rows.select("row", *types))

        def frames() -> Iterator[pl.DataFrame]:
            for rows in _in_row_order(map(results, self.parts())):
                for some in rows.iter_slices(ROWS_PER_FRAME):
                    yield cells[some["row"]].hstack(some.drop("row"))

        with using_language(self.language):
            title = _("results")
        return Table(pl.Schema(cells.schema | ours), frames(), title=title)

    def brief(self) -> Table:
        """Give what fits a screen: a few alternatives, and no column that is empty."""
        leading = ["date", "number", "definition", "hint", "solution", "status"]
        rows = self.clues(*leading, *self.detail_columns, "other_words", "explanation")
        room = pl.when(IS_UNSOLVED).then(ON_SCREEN_IF_UNSOLVED).otherwise(ALTERNATIVES_ON_SCREEN)
        shown = OTHER_WORDS.list.head(room).list.join(", ")
        hidden = OTHER_WORDS.list.slice(room).list.len()
        self._has_hidden_alternatives = bool(rows.select(hidden.sum()).item())
        with using_language(self.language):
            cut = row_message("{words} and {count} more", words=shown, count=hidden)
        rows = rows.with_columns(other_words=pl.when(hidden > 0).then(cut).otherwise(shown))
        empty = [name for name in ("date", "explanation") if (rows[name].fill_null("") == "").all()]
        rows = rows.drop("row", *empty).rename({"other_words": "alternatives"})
        return Table.of(self._translated(rows))

    def summary(self) -> str:
        """Count the clues that have been read, by status, and say how to see what was left out."""
        counts = [counted_status(count, status) for status, count in sorted(self.counts.items())]
        tally = _("Clues: {counts}.", counts=", ".join(counts)) if counts else _("Clues: none.")
        if self._has_hidden_alternatives:
            return tally + "\n" + _("To see more alternatives, add --candidates or -o FILE.")
        return tally
