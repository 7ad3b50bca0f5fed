"""Rows of a batch that can't be used: set aside and reported, while the rest go on."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from anagramadas.errors import InputError, quoted


@dataclass
class Problems:
    """Passes each bad row to `report` as a message, and counts the rows.

    `place` says where rows come from, up to their number: `racks.csv, line`.
    """

    place: str
    report: Callable[[str], None]
    rows_read: int = 0
    bad_rows: int = 0

    @property
    def nothing_usable(self) -> bool:
        return 0 < self.rows_read <= self.bad_rows

    def add(self, line: int, text: str, cause: str) -> None:
        self.bad_rows += 1
        where = f"{self.place} {line}: " if self.place else ""
        self.report(f"{where}{quoted(text)}: {cause}.")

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
        if not self.nothing_usable:
            return f"{self.bad_rows:,} {'row' if self.bad_rows == 1 else 'rows'} could not be used."
        if self.bad_rows == 1:
            return "Nothing was usable: the only row could not be used."
        return f"Nothing was usable: all {self.bad_rows:,} rows could not be used."


def fatal(place: str = "") -> Problems:
    """Return problems of which the first is an error."""

    def fail(message: str) -> None:
        raise InputError(message)

    return Problems(place, fail)
