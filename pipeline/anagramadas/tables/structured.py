"""Workbooks, Parquet and JSON Lines as grids."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO

import polars as pl

from anagramadas.errors import InputError
from anagramadas.tables.grids import (
    GRID,
    ROWS_PER_GRID,
    Record,
    cell_text,
    grid_of,
    grids_of,
    text_columns,
)
from anagramadas.tables.text import Block

HEADER_LINE = 0
"""The line given to the column names of a format that keeps them apart from its rows."""


@contextmanager
def _blaming_the_file(name: str, kind: str) -> Iterator[None]:
    """Turn whatever a format's library raises into our error: damage shows as any type."""
    try:
        yield
    except (InputError, MemoryError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        raise InputError(
            f"{name} is not a readable {kind} ({error}). Save it again, or save it as CSV."
        ) from None


class Workbook:
    """An xlsx, xls or ods file. `sheets` has the visible ones first."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self.name = name
        with _blaming_the_file(name, "workbook"):
            book = CalamineWorkbook.from_filelike(file)
            listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
            listed.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
            self.sheets = {each.name: book.get_sheet_by_name(each.name) for each in listed}

    def _records(self, title: str) -> Iterator[Record]:
        sheet = self.sheets[title]
        if sheet.start is None:
            return
        # calamine starts at row 1, but leaves out the empty columns at the left.
        margin = [""] * sheet.start[1]
        for line, values in enumerate(sheet.iter_rows(), 1):
            yield line, margin + [cell_text(value) for value in values], None

    def head(self, title: str, rows: int) -> pl.DataFrame:
        with _blaming_the_file(self.name, "workbook"):
            return grid_of(islice(self._records(title), rows))

    def grids(self, title: str) -> Iterator[pl.DataFrame]:
        with _blaming_the_file(self.name, "workbook"):
            yield from grids_of(self._records(title))


def parquet_grids(file: IO[bytes], name: str) -> Iterator[pl.DataFrame]:
    """Yield a Parquet file's column names, then its rows."""
    import pyarrow.parquet as pq

    with _blaming_the_file(name, "Parquet file"):
        parquet = pq.ParquetFile(file)
        yield grid_of([(HEADER_LINE, parquet.schema_arrow.names, None)])
        first_line = 1
        for batch in parquet.iter_batches(ROWS_PER_GRID):
            grid = text_columns(pl.DataFrame(batch)).select(
                line=pl.int_range(pl.len()) + first_line,
                cells=pl.concat_list(pl.all().fill_null("")),
                fault=None,
            )
            yield grid.cast(GRID)
            first_line += grid.height


def _json_object(text: str) -> dict[str, object] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def is_json_lines(text: str) -> bool:
    first_line = text.lstrip().partition("\n")[0]
    return _json_object(first_line) is not None


def _json_records(blocks: Iterable[Block]) -> Iterator[Record]:
    keys: list[str] | None = None
    for first_line, text in blocks:
        numbered = enumerate(text.split("\n"), first_line)
        lines = {number: line for number, line in numbered if line.strip()}
        objects = {number: _json_object(line) for number, line in lines.items()}
        if keys is None:
            keys = list(dict.fromkeys(key for item in objects.values() for key in item or ()))
            yield HEADER_LINE, [cell_text(key) for key in keys], None
        for number, item in objects.items():
            if item is None:
                fault = "it is not a JSON object; put one object on each line"
                yield number, [lines[number]], fault
            else:
                yield number, [cell_text(item.get(key)) for key in keys], None


def json_grids(blocks: Iterable[Block]) -> Iterator[pl.DataFrame]:
    """Yield the keys seen in the first block, then a row for each object."""
    return grids_of(_json_records(blocks))
