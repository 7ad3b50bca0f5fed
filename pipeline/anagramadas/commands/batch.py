"""The edges that batch commands share: where rows come from, where bad ones are told, and what may be overwritten."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from anagramadas.corpus.locate import corpus_folder, open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError
from anagramadas.files import StrPath, refuse_overwrite
from anagramadas.tables.problems import Problems, fatal, numbered
from anagramadas.tables.reader import Aliases, read_rows
from anagramadas.tables.text import display_name
from anagramadas.tables.writer import ENDINGS, check_ending, write_table


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def check_output(
    output: Path | None, *inputs: StrPath | None, endings: Iterable[str] = ENDINGS
) -> None:
    """Refuse, before any work, an output with no known format or one that would replace an input."""
    check_ending(output, endings)
    refuse_overwrite(output, inputs)


def corpus_for(path: Path | None, output: Path | None) -> Corpus:
    """Open the corpus, which is an input like any other."""
    refuse_overwrite(output, [corpus_folder(path)])
    return open_corpus(path)


def write_number(number: int, output: Path | None) -> None:
    """Print a number alone, or write it as a table of one `count`: as text, if no integer column could hold it."""
    if output is None:
        print(number)
    else:
        write_table(pl.DataFrame({"count": [number if number < 2**53 else str(number)]}), output)


@contextmanager
def reporting(place: str, strict: bool) -> Iterator[Problems]:
    """Tell each bad row as it is met, and sum them up at the end."""
    problems = Problems(place, tell)
    yield problems
    summary = f"{problems.count:,} {'row' if problems.count == 1 else 'rows'} could not be used."
    if problems.count and strict:
        raise InputError(summary)
    if problems.count:
        tell(summary)


def _counted(
    batches: Iterable[pl.DataFrame], problems: Problems, name: str
) -> Iterator[pl.DataFrame]:
    rows = 0
    for batch in batches:
        rows += batch.height
        yield batch
    if not rows and not problems.count:
        tell(f"{name} holds no items.")


@contextmanager
def batch(
    items: list[str] | None, file: Path | None, aliases: Aliases, column: str | None, strict: bool
) -> Iterator[tuple[Iterable[pl.DataFrame], Problems]]:
    """Yield the rows of the arguments or of -i, and where to report bad ones. A lone bad argument is an error."""
    name = next(iter(aliases))
    if bool(items) == (file is not None):
        raise InputError(
            f"Give a {name} as an argument or a file with -i{', not both' if items else ''}. See --help."
        )
    if items and Path(items[0]).suffix and os.path.isfile(items[0]):  # noqa: PTH113  (It takes any text.)
        tell(f"{items[0]} is taken as a {name}. To read that file, put -i before it.")
    if items and len(items) == 1:
        yield [numbered(**{name: items})], fatal()
    elif items:
        with reporting("argument", strict) as problems:
            yield [numbered(**{name: items})], problems
            if problems.count == len(items):
                raise InputError("No argument could be used.")
    else:
        with reporting(f"{display_name(str(file))}, line", strict) as problems:
            rows = read_rows(str(file), aliases, problems, column)
            yield _counted(rows, problems, display_name(str(file))), problems
