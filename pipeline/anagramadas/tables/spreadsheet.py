"""Writing for spreadsheets, so that users' text stays text."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from anagramadas import limits
from anagramadas.errors import InputError, SystemFailure

# Apostrophes already there count too, so that guarding can always be undone.
FORMULA = r"'*[=+\-@\t\r]"
PLAIN_NUMBER = r"^[+-]?\d+([.,]\d+)?$"
WIDEST_COLUMN = 60


def guard(text: pl.Expr) -> pl.Expr:
    """Put an apostrophe before CSV text that a spreadsheet would run as a formula."""
    risky = text.str.contains("^" + FORMULA) & ~text.str.contains(PLAIN_NUMBER.replace("[+-]", "-"))
    return pl.when(risky).then("'" + text).otherwise(text)


def unguard(text: pl.Expr) -> pl.Expr:
    """Undo `guard`."""
    return pl.when(text.str.contains("^'" + FORMULA)).then(text.str.slice(1)).otherwise(text)


def guarded(frame: pl.DataFrame) -> pl.DataFrame:
    """Guard a frame's headings and text cells. Empty text becomes null, which CSV writes without quotes."""
    texts = [name for name, dtype in frame.schema.items() if dtype == pl.String]
    safe = frame.rename(
        {name: str(place) for place, name in enumerate(frame.columns)}
    )  # Headings may look like regexes.
    places = [str(frame.columns.index(name)) for name in texts]
    risky = (
        safe.lazy().select(pl.col(places).min() < "A").collect()
    )  # Every risky start sorts before the letters.
    changed = [pl.col(column.name) for column in risky if column.item()]
    safe = safe.with_columns(pl.when(text != "").then(guard(text)).name.keep() for text in changed)
    safe.columns = (
        pl.DataFrame({"name": frame.columns}).select(guard(pl.col("name"))).to_series().to_list()
    )
    return safe


def _whole_sheet(frames: Iterable[pl.DataFrame]) -> pl.DataFrame:
    kept, rows = [], 0
    for frame in frames:
        kept.append(frame)
        if (rows := rows + frame.height) >= limits.SHEET_ROWS:
            raise InputError(
                f"The result is past a spreadsheet's limit of {limits.SHEET_ROWS:,} rows. Write it as csv or parquet."
            )
    return pl.concat(kept)


def write_workbook(frames: Iterable[pl.DataFrame], path: Path) -> None:
    """Write one sheet with a frozen header, filters and fitted columns."""
    import xlsxwriter

    table = _whole_sheet(frames)
    widths = [
        max(
            len(c.name) + 3,
            c.cast(pl.String).str.len_chars().fill_null(0).to_numpy().max(initial=0),
        )
        for c in table
    ]
    if max(widths) > limits.SHEET_CELL_CHARACTERS:
        raise InputError(
            "A cell is past a spreadsheet's limit of 32,767 characters. Write it as csv or parquet."
        )
    try:
        with tempfile.TemporaryDirectory() as scratch:
            options = {
                "constant_memory": table.height > 50_000,
                "nan_inf_to_errors": True,
                "tmpdir": scratch,
            }
            book = xlsxwriter.Workbook(path, options)
            sheet = book.add_worksheet("results")
            heading = book.add_format({"bold": True, "bg_color": "#E8EEF4", "bottom": 1})
            plain = book.add_format({"valign": "top"})
            text = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})
            for place, (name, width) in enumerate(zip(table.columns, widths, strict=True)):
                sheet.set_column(place, place, min(width, WIDEST_COLUMN) + 2)
                sheet.write_string(0, place, name, heading)
            for line, row in enumerate(table.iter_rows(), 1):
                for place, value in enumerate(row):
                    if isinstance(value, int | float):
                        sheet.write(line, place, value, plain)
                    elif value:
                        sheet.write_string(line, place, str(value), text)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, table.height, table.width - 1)
            book.close()
    except xlsxwriter.exceptions.XlsxFileError as error:
        raise SystemFailure(
            f"The workbook could not be written: {error}. Check the folder and its free space."
        ) from None
