"""Input for the batch functions, and how they report bad rows.

A lone string that can't be used raises. In a batch, a bad row gives a warning and the rest go on,
unless `strict` is set.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl

from anagramadas.base.files import Text
from anagramadas.base.notices import notify, warn_of_bad_row
from anagramadas.tables.batch import AT_ROW, Batch, Problems, refuse
from anagramadas.tables.headings import Headings, match_headings
from anagramadas.tables.objects import Items, as_frame, as_texts
from anagramadas.tables.read.archives import display_name


@contextmanager
def reporting(source: object, strict: bool) -> Iterator[Problems]:
    """Warn of the bad rows of a file, a `Text` or a program's own items."""
    report = refuse if strict else warn_of_bad_row
    file = display_name(source) if isinstance(source, str | os.PathLike | Text) else None
    problems = Problems(report, file, None if source is None else AT_ROW)
    yield problems
    if problems.nothing_usable:
        notify(problems.summary())


@contextmanager
def batch_of(
    items: Items,
    argument: str,
    headings: Headings,
    strict: bool,
    **reading: Any,
) -> Iterator[Batch]:
    """Yield the items as a batch. A `Text` is read by `read_batch`, with the `reading` options.

    Of those, `optional` applies to a frame too.
    """
    if isinstance(items, Text):
        from anagramadas.tables.read.reader import read_batch

        with reporting(items, strict) as problems:
            yield read_batch(items, headings, problems, **reading)
        return
    frame = as_frame(items, argument, headings)
    wanted = [as_texts(items if frame is None else frame, argument, headings, next(iter(headings)))]
    if frame is not None and (optional := reading.get("optional")):
        present = match_headings(frame.columns, optional)
        wanted += [as_texts(frame, argument, optional, name) for name in present]
    columns = pl.DataFrame(wanted)
    if isinstance(items, str):
        yield Batch.of(columns)
        return
    with reporting(columns, strict) as problems:
        yield Batch.of(columns, problems)
