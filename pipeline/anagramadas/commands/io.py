"""Input and output for batch commands."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import StrPath, refuse_overwrite
from anagramadas.base.messages import _
from anagramadas.base.notices import log_bad_row, notify, warn
from anagramadas.corpus.locate import corpus_folder
from anagramadas.tables.batch import AT_ARGUMENT, Batch, Problems, Table, noting_if_empty
from anagramadas.tables.headings import Headings
from anagramadas.tables.read.archives import display_name
from anagramadas.tables.read.reader import Reading, read_batch
from anagramadas.tables.write.writer import ENDINGS, check_ending, write_table

MAX_EXACT_IN_A_SPREADSHEET = 2**53


@dataclass(frozen=True, kw_only=True)
class Streams(Reading):
    """What a command reads and writes: its -i and -o, and the flags that go with them."""

    file: Path | None = None
    output: Path | None = None
    corpus: Path | None = None

    def checked(self, inputs: Iterable[StrPath | None], endings: Collection[str]) -> Self:
        """Refuse an output of no known format or that is also an input, and --keep with no -i."""
        if self.output is not None:
            check_ending(self.output, endings or ENDINGS)
            refuse_overwrite(self.output, [self.file, *inputs, corpus_folder(self.corpus)])
        if self.file is None:
            self.require_nothing_kept()
        return self

    def write(self, table: Table) -> None:
        write_table(table, self.output)

    def write_count(self, count: int) -> None:
        """Print a number alone, or write it as a table of one `count`."""
        if self.output is None:
            print(count)
            return
        value = count if count < MAX_EXACT_IN_A_SPREADSHEET else str(count)
        self.write(Table.of(pl.DataFrame({"count": [value]})))

    @contextmanager
    def reporting(self, place: str | None = None) -> Iterator[Problems]:
        """Print each bad row as it is met, and sum them up at the end."""
        problems = Problems(log_bad_row, display_name(self.file) if self.file else None, place)
        yield problems
        if problems.bad_rows and self.strict:
            raise InputError(problems.summary())
        if problems.bad_rows:
            notify(problems.summary())

    @contextmanager
    def _arguments(self, items: list[str], name: str) -> Iterator[Batch]:
        # Unlike Path.is_file, os.path.isfile takes any text without raising.
        if Path(items[0]).suffix and os.path.isfile(items[0]):  # noqa: PTH113
            warn(
                "{text} is taken as text, not as a file. To read it, put -i before it.",
                text=items[0],
            )
        if len(items) == 1:
            yield Batch.of_texts(name, items)
            return
        with self.reporting(AT_ARGUMENT) as problems:
            yield Batch.of_texts(name, items, problems)
            if problems.nothing_usable:
                raise InputError(problems.summary())

    @contextmanager
    def batch(self, items: list[str] | None, headings: Headings, **kind: Any) -> Iterator[Batch]:
        """Yield the arguments, or the rows of -i, which `read_batch` reads as this `kind` of file.

        A lone bad argument is an error.
        """
        if items and self.file:
            raise input_error("Give arguments or a file with -i, not both. See --help.")
        if items:
            with self._arguments(items, next(iter(headings))) as batch:
                yield batch
            return
        if not self.file:
            raise input_error("There is no input. Give arguments, or a file with -i. See --help.")
        with self.reporting() as problems:
            batch = read_batch(self.file, headings, problems, self, **kind)
            notice = _("{file} holds no items.", file=problems.file)
            yield replace(batch, frames=noting_if_empty(batch.frames, notice))
