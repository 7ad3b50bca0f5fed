"""Rows of a batch that can't be used: set aside and reported, while the rest go on."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from anagramadas.errors import InputError, quoted


@dataclass
class Problems:
    """Passes each bad row to `report` as a message. `place` says where rows come from, up to their number."""

    place: str
    report: Callable[[str], None]
    count: int = 0

    def add(self, line: int, text: str, cause: str) -> None:
        self.count += 1
        where = f"{self.place} {line}: " if self.place else ""
        self.report(f"{where}{quoted(text)}: {cause}.")

    def sift(self, rows: pl.DataFrame, column: str, cause: pl.Expr) -> pl.DataFrame:
        """Report the rows whose `cause` isn't null, and return the others."""
        causes = rows.lazy().with_columns(_cause=cause).select("_cause").collect().to_series()
        if causes.null_count() == len(causes):
            return rows
        bad = rows.select("line", pl.col(column).fill_null(""), causes).filter(causes.is_not_null())
        for line, text, reason in bad.iter_rows():
            self.add(line, text, reason)
        return rows.filter(causes.is_null())


def fatal(place: str = "") -> Problems:
    """Return problems of which the first is an error."""

    def fail(message: str) -> None:
        raise InputError(message)

    return Problems(place, fail)


def numbered(**columns: list[str]) -> pl.DataFrame:
    """Make a batch of items that came from no file, numbered from 1."""
    frame = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    return frame.select(pl.int_range(1, pl.len() + 1).alias("line"), pl.all())
