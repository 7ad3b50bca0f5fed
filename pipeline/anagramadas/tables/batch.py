"""What a job takes and what it gives: a `Batch` of rows in, and a `Table` out. Both stream.

A row that can't be used is reported to the batch's `Problems`, and the rest go on.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from logging import WARNING
from typing import Self

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import InputError
from anagramadas.base.messages import N_, _, at_line, ngettext, placed, quoted
from anagramadas.base.notices import BadRow, notify
from anagramadas.letters.columns import fold_column, letters_fault
from anagramadas.tables.formulas import formula_fault
from anagramadas.tables.kept import KEPT, Inputs

AT_ROW = N_("row {number}")
AT_ARGUMENT = N_("argument {number}")


def refuse(row: BadRow) -> None:
    raise InputError(row.message)


@dataclass
class Problems:
    """Passes each bad row to `report`, and counts the rows. By default, a bad row is an error.

    A row is named by its line in `file`, or else by the message `place`. A lone item has neither.
    """

    report: Callable[[BadRow], None] = refuse
    file: str | None = None
    place: str | None = None
    rows_read: int = 0
    bad_rows: int = 0

    @property
    def is_of_a_lone_item(self) -> bool:
        return self.file is None and self.place is None

    @property
    def nothing_usable(self) -> bool:
        return 0 < self.rows_read <= self.bad_rows

    def located(self, line: int, sentence: str) -> str:
        """Put a row's place before a sentence about it."""
        if self.file is not None:
            return placed(at_line(self.file, line), sentence)
        return placed(_(self.place, number=line), sentence) if self.place else sentence

    def add(self, line: int, text: str, cause: str) -> None:
        """Report a row. Its `cause` is a sentence."""
        self.bad_rows += 1
        message = self.located(line, placed(quoted(text), cause))
        self.report(BadRow(message=message, cause=cause, file=self.file, line=line, text=text))

    def sift(self, rows: pl.DataFrame, column: str, cause: pl.Expr) -> pl.DataFrame:
        """Report the rows whose `cause` isn't null, quoting `column`, and return the others."""
        causes = rows.lazy().with_columns(_cause=cause).select("_cause").collect().to_series()
        if causes.null_count() == len(causes):
            return rows
        bad = rows.select("line", pl.col(column).fill_null(""), causes).drop_nulls("_cause")
        for line, text, reason in bad.iter_rows():
            self.add(line, text, reason)
        return rows.filter(causes.is_null())

    def summary(self) -> str:
        """Sum up the bad rows in a line."""
        if self.nothing_usable:
            return ngettext(
                "Nothing was usable: the only row could not be used.",
                "Nothing was usable: all {count:,} rows could not be used.",
                self.bad_rows,
            )
        return ngettext(
            "{count:,} row could not be used.", "{count:,} rows could not be used.", self.bad_rows
        )


@dataclass(frozen=True)
class Batch:
    """Frames of `line` and the text columns that a job reads, and where to report bad rows.

    A frame may also have the reader's `fault` for each row. Iterating leaves out such rows.
    """

    frames: Iterable[pl.DataFrame]
    problems: Problems
    inputs: Inputs | None = None
    """With these, every row has a result, and it is led by the row's `kept` columns."""

    @classmethod
    def of(
        cls, columns: pl.DataFrame, problems: Problems | None = None, inputs: Inputs | None = None
    ) -> Self:
        """Number rows that came from no file. By default, a bad one is an error."""
        numbered = columns.select(pl.int_range(1, pl.len() + 1).alias("line"), pl.all())
        return cls([numbered], problems or Problems(), inputs)

    @classmethod
    def of_texts(cls, name: str, texts: Iterable[str], problems: Problems | None = None) -> Self:
        return cls.of(pl.Series(name, list(texts), pl.String).to_frame(), problems)

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return (usable for _every, usable in self.with_bad_rows())

    def with_bad_rows(self) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
        """Yield each frame whole, and then again with only its usable rows."""
        for rows in self.frames:
            self.problems.rows_read += rows.height
            if self.inputs:
                self.inputs.add(rows)
            yield rows, self._usable(rows.drop(KEPT, strict=False))

    def results(self, schema: pl.Schema, frames: Iterable[pl.DataFrame]) -> "Table":
        """Make the table of a job's frames, which have the `line` of each result's row too."""
        return Table(*self.inputs.beside(schema, frames)) if self.inputs else Table(schema, frames)

    def _usable(self, rows: pl.DataFrame) -> pl.DataFrame:
        columns = [name for name in rows.columns if name not in ("line", "fault")]
        if "fault" in rows.columns:
            rows = self.problems.sift(rows, columns[0], pl.col("fault")).drop("fault")
        for name in columns:
            rows = self.problems.sift(rows, name, formula_fault(pl.col(name)))
        return rows


@dataclass(frozen=True)
class Table:
    """A job's result: frames that hold at least the schema's columns."""

    schema: pl.Schema
    frames: Iterable[pl.DataFrame]
    title: str = "results"
    """The name of its sheet in a workbook."""

    @classmethod
    def of(cls, frame: pl.DataFrame) -> Self:
        return cls(frame.schema, [frame])

    def __iter__(self) -> Iterator[pl.DataFrame]:
        """Yield the schema's columns of each frame that has rows; or else one empty frame."""
        is_empty = True
        for frame in self.frames:
            if frame.height:
                is_empty = False
                yield pl.DataFrame([frame[name].cast(dtype) for name, dtype in self.schema.items()])
        if is_empty:
            yield pl.DataFrame(schema=self.schema)

    def collect(self) -> pl.DataFrame:
        return pl.concat(list(self))


def regrouped(frames: Iterable[pl.DataFrame], rows: int) -> Iterator[pl.DataFrame]:
    """Join frames until each has this many rows. Only the last may have fewer."""
    waiting = []
    count = 0
    for frame in frames:
        waiting.append(frame)
        count += frame.height
        if count >= rows:
            yield pl.concat(waiting, how="diagonal")
            waiting, count = [], 0
    if waiting:
        yield pl.concat(waiting, how="diagonal")


def noting_if_empty(
    frames: Iterable[pl.DataFrame], notice: str, level: int = WARNING
) -> Iterator[pl.DataFrame]:
    """Pass frames on, and give a notice at their end if none had a row."""
    rows = 0
    for frame in frames:
        rows += frame.height
        yield frame
    if not rows:
        notify(notice, level)


def usable_queries(
    rows: pl.DataFrame, problems: Problems, max_letters: int = limits.QUERY_LETTERS
) -> pl.DataFrame:
    """Add `folded` to rows of `query`, and report those that aren't letters or are too long."""
    folded = rows.with_columns(folded=fold_column(rows["query"]))
    return problems.sift(folded, "query", letters_fault(pl.col("folded"), max_letters))
