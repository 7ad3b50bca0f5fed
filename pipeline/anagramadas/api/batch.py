"""Input for the batch functions, and how they report bad rows.

A lone string that can't be used raises. In a batch, the first bad rows give a warning each and
the rest go on, unless `strict` is set.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl

from anagramadas.base.files import Text
from anagramadas.base.messages import _
from anagramadas.base.notices import FirstRows, notify, warn_the_caller
from anagramadas.tables.batch import AT_ROW, Batch, Problems, refuse
from anagramadas.tables.headings import Headings, match_headings
from anagramadas.tables.kept import KEPT, Inputs, kept_places
from anagramadas.tables.objects import Items, as_frame, as_texts
from anagramadas.tables.read.archives import display_name
from anagramadas.tables.read.reader import Reading, read_batch

MAX_WARNINGS = 4


@contextmanager
def reporting(source: object, strict: bool) -> Iterator[Problems]:
    """Warn of the bad rows of a file, a `Text` or a program's own items."""
    warned = FirstRows(MAX_WARNINGS, warn_the_caller)
    file = display_name(source) if isinstance(source, str | os.PathLike | Text) else None
    problems = Problems(refuse if strict else warned, file, None if source is None else AT_ROW)
    yield problems
    if warned.count > MAX_WARNINGS:
        total = _(
            "In all, {count:,} rows could not be used. For every one, make the call inside "
            "collect_messages, and see its bad_rows_frame().",
            count=warned.count,
        )
        warn_the_caller(total)
    if problems.nothing_usable:
        notify(problems.summary())


@contextmanager
def batch_of_columns(
    columns: pl.DataFrame, frame: pl.DataFrame | None, argument: str, reading: Reading
) -> Iterator[Batch]:
    """Yield a job's text columns as a batch, with what is to be kept of the `frame` they are of."""
    if frame is None:
        reading.require_nothing_kept()
    elif places := kept_places(reading.keep, frame.columns, argument):
        kept = pl.DataFrame({name: frame.to_series(place) for name, place in places.items()})
        columns = columns.with_columns(kept.to_struct(KEPT))
    with reporting(columns, reading.strict) as problems:
        yield Batch.of(columns, problems, Inputs(reading.column) if reading.keep else None)


@contextmanager
def batch_of(
    items: Items, argument: str, headings: Headings, reading: Reading, **kind: Any
) -> Iterator[Batch]:
    """Yield the items as a batch. `read_batch` reads a `Text` as this `kind` of file.

    Of those options, `optional` applies to a frame too.
    """
    if isinstance(items, Text):
        with reporting(items, reading.strict) as problems:
            yield read_batch(items, headings, problems, reading, **kind)
        return
    frame = as_frame(items, argument, headings)
    given = items if frame is None else frame
    wanted = [as_texts(given, argument, headings, next(iter(headings)), reading.column)]
    if frame is not None and (optional := kind.get("optional")):
        present = match_headings(frame.columns, optional)
        wanted += [as_texts(frame, argument, optional, name) for name in present]
    if isinstance(items, str):
        reading.require_nothing_kept()
        yield Batch.of(pl.DataFrame(wanted))
        return
    with batch_of_columns(pl.DataFrame(wanted), frame, argument, reading) as batch:
        yield batch
