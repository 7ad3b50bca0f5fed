"""Tables for a person to read."""

import re
import shutil
import textwrap
from collections.abc import Iterable
from itertools import zip_longest

import polars as pl

NARROWEST = 12
GAP = "  "


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:.0f}"
    return "" if value is None else re.sub("[\x00-\x1f\x7f-\x9f]", " ", str(value))


def _widths(frame: pl.DataFrame) -> list[int]:
    """Fit the columns to their first rows, narrowing the widest until the table fits the screen."""
    widths = [
        max(len(_text(value)) for value in [column.name, *column.head(5_000)]) for column in frame
    ]
    room = shutil.get_terminal_size().columns - len(GAP) * (len(widths) - 1)
    while sum(widths) > room and max(widths) > NARROWEST:
        widths[widths.index(max(widths))] -= 1
    return widths


def show(frames: Iterable[pl.DataFrame]) -> None:
    """Print frames as one table, as they come."""
    widths: list[int] = []
    for frame in frames:
        aligns = [str.rjust if dtype.is_numeric() else str.ljust for dtype in frame.dtypes]
        rows: list[tuple[object, ...]] = []
        if not widths:
            widths = _widths(frame)
            rows = [tuple(frame.columns), tuple("-" * width for width in widths)]
        for row in (*rows, *frame.iter_rows()):
            cells = [
                textwrap.wrap(text, width, break_long_words=False)
                if len(text) > width > 0
                else [text]
                for text, width in zip(map(_text, row), widths, strict=True)
            ]
            for line in zip_longest(*cells, fillvalue=""):
                print(
                    GAP.join(
                        f(text, width) for f, text, width in zip(aligns, line, widths, strict=True)
                    ).rstrip()
                )
        if not frame.height:
            print("(no matches)")
