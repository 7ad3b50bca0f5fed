"""Writing a result as an xlsx workbook, in which users' text stays text."""

import io
import tempfile
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import IO, Any

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import cause_of, input_error, system_failure
from anagramadas.tables.batch import Table
from anagramadas.tables.read.grids import cell_text

WIDEST_COLUMN = 60
FILTER_BUTTON_WIDTH = 3
MAX_ROWS_IN_MEMORY = 50_000
# The built-in formats, which a spreadsheet shows in its user's own way
DATE_FORMATS = {date: 14, datetime: 22, time: 21, timedelta: 46}


def _gathered(frames: Iterable[pl.DataFrame]) -> pl.DataFrame:
    kept = []
    rows = 1  # The header
    for frame in frames:
        kept.append(frame)
        rows += frame.height
        if rows > limits.SHEET_ROWS:
            raise input_error(
                "The result is past a spreadsheet's limit of {limit:,} rows. "
                "Write it as csv or parquet.",
                limit=limits.SHEET_ROWS,
            )
    return pl.concat(kept)


def _width(column: pl.Series) -> int:
    if column.dtype == pl.Object:
        column = pl.Series(column.name, [*map(cell_text, column)], pl.String)
    lengths = column.cast(pl.String).str.len_chars().fill_null(0)
    longest = int(lengths.to_numpy().max(initial=0))
    if max(longest, len(column.name)) > limits.SHEET_CELL_CHARACTERS:
        raise input_error(
            "A cell is past a spreadsheet's limit of {limit:,} characters. "
            "Write it as csv or parquet.",
            limit=limits.SHEET_CELL_CHARACTERS,
        )
    return min(max(longest, len(column.name) + FILTER_BUTTON_WIDTH), WIDEST_COLUMN)


def _fill(book: Any, table: pl.DataFrame, widths: list[int], title: str) -> None:
    sheet = book.add_worksheet(title)
    heading_format = book.add_format({"bold": True, "bg_color": "#E8EEF4", "bottom": 1})
    number_format = book.add_format({"valign": "top"})
    text_format = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})
    date_formats = {
        kind: book.add_format({"valign": "top", "num_format": number})
        for kind, number in DATE_FORMATS.items()
    }
    for place, name in enumerate(table.columns):
        sheet.set_column(place, place, widths[place] + 2)
        sheet.write_string(0, place, name, heading_format)
    for line, row in enumerate(table.iter_rows(), 1):
        for place, value in enumerate(row):
            if isinstance(value, int | float):
                sheet.write(line, place, value, number_format)
            elif type(value) in date_formats:
                sheet.write_datetime(line, place, value, date_formats[type(value)])
            elif value:
                sheet.write_string(line, place, str(value), text_format)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.height, table.width - 1)


def write_workbook(result: Table, file: IO[bytes]) -> None:
    """Write one sheet with a frozen header, filters and fitted columns."""
    import xlsxwriter

    table = _gathered(result)
    widths = [_width(column) for column in table]
    # The zip is made in memory. On a full disk, xlsxwriter would leave it open, and Python would
    # print a traceback as it tried to close it.
    buffer = io.BytesIO()
    is_large = table.height > MAX_ROWS_IN_MEMORY
    with tempfile.TemporaryDirectory() as scratch:
        options = {
            "in_memory": not is_large,
            "constant_memory": is_large,
            "tmpdir": scratch,
            "nan_inf_to_errors": True,
            "remove_timezone": True,
        }
        try:
            book = xlsxwriter.Workbook(buffer, options)
            _fill(book, table, widths, result.title)
            book.close()
        except (OSError, xlsxwriter.exceptions.XlsxFileError) as error:
            raise system_failure(
                "The workbook could not be written: {cause}. "
                "Check the free space in {folder}, or write it as csv or parquet.",
                cause=cause_of(error),
                folder=tempfile.gettempdir(),
            ) from None
    file.write(buffer.getbuffer())
