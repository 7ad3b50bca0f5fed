"""Grids: the rows of any file as frames of `line`, text `cells`, and a `fault` if it has one.

A fault is a code. `Header.fault` turns it into a message.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import islice

import polars as pl

GRID = pl.Schema({"line": pl.Int64(), "cells": pl.List(pl.String), "fault": pl.String()})
UNCLOSED_QUOTE = "unclosed quote"
NOT_AN_OBJECT = "not an object"
TOO_MANY_CELLS = "too many cells"
ROWS_PER_GRID = 250_000
# Python splits this much into lines in less time than polars takes to start a scan.
SHORT_TEXT_BYTES = 2**13
NEVER_IN_TEXT = "\0"
PADDING = " \t\n\xa0\u200b\u2007\u202f"
# A spreadsheet keeps 15 digits of a number.
MAX_SHOWN_WHOLE = 1e15

Record = tuple[int, list[str], str | None]
"""One row of a grid."""
TypedCells = dict[int, object]
"""A workbook column's cells that are not text, by line."""


def scan_lines(utf8: bytes, name: str) -> pl.LazyFrame:
    if len(utf8) < SHORT_TEXT_BYTES and b"\r" not in utf8:  # Unlike polars, Python splits at CR.
        return pl.Series(name, utf8.splitlines(), pl.Binary).cast(pl.String).to_frame().lazy()
    # The first line is ours, since polars would take text that starts with x^ for zlib.
    return pl.scan_lines(b"\n" + utf8, name=name).slice(1)


def grid_of(records: Iterable[Record]) -> pl.DataFrame:
    # Splitting strings in polars is far quicker than handing it Python lists.
    rows = [(line, NEVER_IN_TEXT.join(cells), fault) for line, cells, fault in records]
    frame = pl.DataFrame(rows, schema={**GRID, "cells": pl.String}, orient="row")
    return frame.with_columns(pl.col("cells").str.split(NEVER_IN_TEXT))


def grids_of(records: Iterator[Record]) -> Iterator[pl.DataFrame]:
    """Yield at least one grid, so that even a file with no rows shows its columns."""
    yield grid_of(islice(records, ROWS_PER_GRID))
    while (grid := grid_of(islice(records, ROWS_PER_GRID))).height:
        yield grid


def cell_text(value: object) -> str:
    """Return a typed cell as a person would type it."""
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer() and abs(value) < MAX_SHOWN_WHOLE:
        return str(int(value))
    if isinstance(value, list):  # As JSON may hold a text's paragraphs
        return "\n".join(map(cell_text, value))
    text = str(value).replace(NEVER_IN_TEXT, "")
    return text.encode("utf-8", "replace").decode()  # JSON may hold half of a surrogate pair.


def with_types(texts: pl.Series, lines: pl.Series, typed: TypedCells) -> pl.Series:
    """Undo `cell_text` for the cells of a column that still say what they did."""
    if not typed:
        return texts
    values = [
        typed[line] if line in typed and cell_text(typed[line]) == text else text
        for line, text in zip(lines, texts, strict=True)
    ]
    return pl.Series(texts.name, values, pl.Object)


def text_column(column: pl.Series) -> pl.Series:
    """Turn a column into text. Values that have no text, such as lists and NaN, become null."""
    if column.dtype.is_nested() or column.dtype in (pl.Duration, pl.Object, pl.Binary):
        return pl.repeat(None, len(column), dtype=pl.String, eager=True).alias(column.name)
    if column.dtype.is_float():
        column = column.fill_nan(None)
    return column.cast(pl.String, strict=False)


def text_columns(frame: pl.DataFrame) -> pl.DataFrame:
    return pl.DataFrame([text_column(column) for column in frame])


def has_cells_past(width: int) -> pl.Expr:
    """Mark the rows of a grid that hold something beyond their first `width` cells."""
    return pl.col("cells").list.slice(width).list.join("").str.strip_chars(PADDING) != ""


def widest_row(grid: pl.DataFrame) -> int:
    return grid.select(pl.col("cells").list.len().max()).item() or 0
