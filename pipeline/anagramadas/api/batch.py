"""Input for the batch functions, and how they report bad rows.

A lone string that can't be used raises. In a batch, a bad row gives a warning and the rest go on,
unless `strict` is set.
"""

import inspect
import logging
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from anagramadas.base.errors import BadRowWarning
from anagramadas.tables.batch import Batch, Problems, fatal
from anagramadas.tables.headings import Headings
from anagramadas.tables.objects import Items, as_texts

log = logging.getLogger(__name__)


def _warn(message: str) -> None:
    """Warn of a bad row, at the line that called this package."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    modules = (frame.f_globals.get("__name__", "") for frame in frames)
    ours = list(takewhile(lambda module: module.startswith("anagramadas."), modules))
    warnings.warn(message, BadRowWarning, stacklevel=len(ours) + 1)


@contextmanager
def reporting(place: str, strict: bool) -> Iterator[Problems]:
    problems = fatal(place) if strict else Problems(place, _warn)
    yield problems
    if problems.nothing_usable:
        log.warning("%s", problems.summary())


@contextmanager
def batch_of(items: Items, argument: str, headings: Headings, strict: bool) -> Iterator[Batch]:
    """Yield the items as a batch of the one column in `headings`."""
    (name,) = headings
    column = as_texts(items, argument, headings, name).to_frame()
    if isinstance(items, str):
        yield Batch.of(column)
        return
    with reporting("row", strict) as problems:
        yield Batch.of(column, problems)
