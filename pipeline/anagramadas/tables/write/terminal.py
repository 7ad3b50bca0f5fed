"""Tables for a person to read."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

import polars as pl

from anagramadas.base.messages import _

NARROWEST_COLUMN = 12
ROWS_MEASURED = 5_000
GAP = "  "
CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f]")


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:.0f}"
    return CONTROL_CHARACTER.sub(" ", str(value))


def _widths(frame: pl.DataFrame) -> list[int]:
    """Fit the columns to their first rows, narrowing the widest until the table fits the screen."""
    widths = []
    for column in frame.head(ROWS_MEASURED):
        widths.append(max(len(_text(value)) for value in [column.name, *column]))
    room = shutil.get_terminal_size().columns - len(GAP) * (len(widths) - 1)
    while sum(widths) > room and max(widths) > NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    return widths


def _wrapped(text: str, width: int) -> list[str]:
    if len(text) > width > 0:
        return textwrap.wrap(text, width, break_long_words=False)
    return [text]


def _print_row(row: Sequence[object], widths: list[int], is_numeric: list[bool]) -> None:
    cells = [_wrapped(_text(value), width) for value, width in zip(row, widths, strict=True)]
    for line in zip_longest(*cells, fillvalue=""):
        aligned = [
            text.rjust(width) if to_the_right else text.ljust(width)
            for text, width, to_the_right in zip(line, widths, is_numeric, strict=True)
        ]
        print(GAP.join(aligned).rstrip())


def show(frames: Iterable[pl.DataFrame]) -> None:
    """Print frames as one table, as they come."""
    widths: list[int] = []
    for frame in frames:
        is_numeric = [dtype.is_numeric() for dtype in frame.dtypes]
        if not widths:
            widths = _widths(frame)
            _print_row(frame.columns, widths, is_numeric)
            _print_row(["-" * width for width in widths], widths, is_numeric)
        for row in frame.iter_rows():
            _print_row(row, widths, is_numeric)
        if frame.is_empty():
            print(_("(no matches)"))
