"""Input and output for batch commands."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from anagramadas.base.errors import InputError
from anagramadas.base.files import StrPath, refuse_overwrite
from anagramadas.corpus.locate import corpus_folder
from anagramadas.tables.batch import Batch, Problems, Table
from anagramadas.tables.headings import Headings
from anagramadas.tables.read.archives import display_name, lines_of
from anagramadas.tables.read.reader import read_batch
from anagramadas.tables.write.writer import ENDINGS, check_ending, write_table

MAX_EXACT_IN_A_SPREADSHEET = 2**53


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def check_output(
    output: Path | None,
    *inputs: StrPath | None,
    corpus: Path | None = None,
    endings: Collection[str] = ENDINGS,
) -> None:
    """Refuse, before any work, an output of no known format or one that would replace an input."""
    if output is not None:
        check_ending(output, endings)
        refuse_overwrite(output, [*inputs, corpus_folder(corpus)])


def write_count(count: int, output: Path | None) -> None:
    """Print a number alone, or write it as a table of one `count`."""
    if output is None:
        print(count)
        return
    value = count if count < MAX_EXACT_IN_A_SPREADSHEET else str(count)
    write_table(Table.of(pl.DataFrame({"count": [value]})), output)


@contextmanager
def reporting(place: str, strict: bool) -> Iterator[Problems]:
    """Tell each bad row as it is met, and sum them up at the end."""
    problems = Problems(place, tell)
    yield problems
    if problems.bad_rows and strict:
        raise InputError(problems.summary())
    if problems.bad_rows:
        tell(problems.summary())


@contextmanager
def _batch_of_arguments(items: list[str], name: str, strict: bool) -> Iterator[Batch]:
    # Unlike Path.is_file, os.path.isfile takes any text without raising.
    if Path(items[0]).suffix and os.path.isfile(items[0]):  # noqa: PTH113
        tell(f"{items[0]} is taken as a {name}. To read that file, put -i before it.")
    if len(items) == 1:
        yield Batch.of_texts(name, items)
        return
    with reporting("argument", strict) as problems:
        yield Batch.of_texts(name, items, problems)
        if problems.nothing_usable:
            raise InputError(problems.summary())


def _telling_if_empty(batch: Batch, file: Path) -> Iterator[pl.DataFrame]:
    """Name an empty file as soon as it is read, since the job may then stop with an error."""
    rows = 0
    for frame in batch.frames:
        rows += frame.height
        yield frame
    if not rows:
        tell(f"{display_name(file)} holds no items.")


@contextmanager
def batch_of(
    items: list[str] | None,
    file: Path | None,
    headings: Headings,
    *,
    column: str | None = None,
    encoding: str | None,
    strict: bool,
    in_items: str = "",
) -> Iterator[Batch]:
    """Yield the arguments, or the rows of -i. A lone bad argument is an error."""
    name = next(iter(headings))
    if items and file is None:
        with _batch_of_arguments(items, name, strict) as batch:
            yield batch
    elif file is not None and not items:
        with reporting(lines_of(file), strict) as problems:
            batch = read_batch(
                file, headings, problems, heading=column, encoding=encoding, in_items=in_items
            )
            yield Batch(_telling_if_empty(batch, file), problems)
    else:
        not_both = ", not both" if items else ""
        raise InputError(f"Give a {name} as an argument or a file with -i{not_both}. See --help.")
