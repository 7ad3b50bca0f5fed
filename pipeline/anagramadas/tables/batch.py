"""What a job takes and what it gives: a `Batch` of rows in, and a `Table` out. Both stream."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import polars as pl

from anagramadas.tables.problems import Problems, fatal
from anagramadas.tables.spreadsheet import FORMULA_ERROR_CAUSE, is_formula_error


@dataclass(frozen=True)
class Batch:
    """Frames of `line` and the text columns that a job reads, and where to report bad rows.

    A frame may also have the reader's `fault` for each row. Iterating leaves out such rows.
    """

    frames: Iterable[pl.DataFrame]
    problems: Problems

    @classmethod
    def of(cls, columns: pl.DataFrame, problems: Problems | None = None) -> Self:
        """Number rows that came from no file. By default, a bad one is an error."""
        numbered = columns.select(pl.int_range(1, pl.len() + 1).alias("line"), pl.all())
        return cls([numbered], problems or fatal())

    @classmethod
    def of_texts(cls, name: str, texts: Iterable[str], problems: Problems | None = None) -> Self:
        return cls.of(pl.Series(name, list(texts), pl.String).to_frame(), problems)

    def __iter__(self) -> Iterator[pl.DataFrame]:
        for rows in self.frames:
            self.problems.rows_read += rows.height
            yield self._usable(rows)

    def _usable(self, rows: pl.DataFrame) -> pl.DataFrame:
        columns = [name for name in rows.columns if name not in ("line", "fault")]
        if "fault" in rows.columns:
            rows = self.problems.sift(rows, columns[0], pl.col("fault")).drop("fault")
        for name in columns:
            cause = pl.when(is_formula_error(pl.col(name))).then(pl.lit(FORMULA_ERROR_CAUSE))
            rows = self.problems.sift(rows, name, cause)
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
