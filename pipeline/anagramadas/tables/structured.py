"""Workbooks, Parquet and JSON Lines as rows of text cells."""

import json
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from itertools import islice
from typing import IO, Any

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError
from anagramadas.tables.delimited import GRID, Record, grid_of

BATCH_ROWS = 250_000


def cell_text(value: object) -> str:
    """Return a typed cell as a person would type it."""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    text = "" if value is None else str(value)
    return text.replace("\0", "").encode("utf-8", "replace").decode()


def text_columns(frame: pl.DataFrame) -> pl.DataFrame:
    """Turn every column into text. Values that have no text, such as lists, become empty."""
    return frame.select(
        pl.lit(None, pl.String).alias(name)
        if dtype.is_nested() or dtype in (pl.Duration, pl.Object, pl.Binary)
        else frame[name].cast(pl.String, strict=False)
        for name, dtype in frame.schema.items()
    )


def _batched(records: Iterator[Record]) -> Iterator[pl.DataFrame]:
    while (grid := grid_of(islice(records, BATCH_ROWS))).height:
        yield grid


@contextmanager
def _foreign_format(name: str, kind: str) -> Iterator[None]:
    """Blame the file for whatever its format's library raises: damage surfaces as errors of any type."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(
            f"{name} is not a readable {kind} ({error}). Save it again, or save it as CSV."
        ) from None


class Workbook:
    """The sheets of an xlsx file."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        import openpyxl

        self.name = name
        with _foreign_format(name, "workbook"):
            self._values = openpyxl.load_workbook(file, read_only=True, data_only=True)
            # A formula that was never worked out has no value, and is then taken as the text it is.
            self._formulas = openpyxl.load_workbook(file, read_only=True)
            sheets = sorted(
                self._values.worksheets, key=lambda sheet: sheet.sheet_state != "visible"
            )
        self.sheets = [sheet.title for sheet in sheets]

    def _records(self, title: str) -> Iterator[Record]:
        from openpyxl.utils.escape import unescape

        sheets: list[Any] = [self._values[title], self._formulas[title]]
        for sheet in sheets:
            sheet.reset_dimensions()  # Many programs state a wrong size.
        rows = zip(*(sheet.iter_rows(values_only=True) for sheet in sheets), strict=True)
        for line, (values, formulas) in enumerate(islice(rows, limits.SHEET_ROWS), 1):
            cells = (
                formula
                if value is None and isinstance(formula, str) and "(" not in formula
                else value
                for value, formula in zip(values, formulas, strict=True)
            )
            yield (
                line,
                [cell_text(unescape(cell) if isinstance(cell, str) else cell) for cell in cells],
                None,
            )

    def head(self, title: str, rows: int) -> pl.DataFrame:
        with _foreign_format(self.name, "workbook"):
            return grid_of(islice(self._records(title), rows))

    def grids(self, title: str) -> Iterator[pl.DataFrame]:
        with _foreign_format(self.name, "workbook"):
            yield from _batched(self._records(title))


def parquet_grids(file: IO[bytes], name: str) -> Iterator[pl.DataFrame]:
    """Yield a Parquet file's header as line 0, then its rows."""
    import pyarrow.parquet as pq

    with _foreign_format(name, "Parquet file"):
        parquet, line = pq.ParquetFile(file), 1
        yield grid_of([(0, parquet.schema_arrow.names, None)])
        for batch in parquet.iter_batches(BATCH_ROWS):
            cells = text_columns(pl.DataFrame(batch)).select(
                cells=pl.concat_list(pl.all().fill_null(""))
            )
            numbers = pl.int_range(line, line + cells.height)
            yield cells.select(line=numbers, cells="cells", fault=None).cast(GRID)
            line += cells.height


def _json_object(text: str) -> dict[str, object] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def is_json_lines(text: str) -> bool:
    return _json_object(text.lstrip().partition("\n")[0]) is not None


def json_grids(blocks: Iterable[tuple[int, str]]) -> Iterator[pl.DataFrame]:
    """Yield the keys seen in the first block as line 0, then a row for each object."""

    def records() -> Iterator[Record]:
        keys: list[str] | None = None
        for first_line, text in blocks:
            lines = [
                (n, line, _json_object(line))
                for n, line in enumerate(text.split("\n"), first_line)
                if line.strip()
            ]
            if keys is None:
                keys = list({key: None for _, _, item in lines for key in item or ()})
                yield 0, [cell_text(key) for key in keys], None
            for number, line, item in lines:
                if item is None:
                    yield number, [line], "it is not a JSON object; put one object on each line"
                else:
                    yield number, [cell_text(item.get(key)) for key in keys], None

    return _batched(records())
