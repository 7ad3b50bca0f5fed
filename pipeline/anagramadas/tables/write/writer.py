"""Stream a job's result to a file, a pipe or the terminal."""

import io
import sys
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path
from typing import IO

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.files import replacing
from anagramadas.tables.batch import Table
from anagramadas.tables.formulas import guarded
from anagramadas.tables.write.terminal import show
from anagramadas.tables.write.xlsx import write_workbook

Frames = Iterable[pl.DataFrame]


def _write_delimited(frames: Frames, file: IO[bytes], separator: str = ",") -> None:
    for index, frame in enumerate(frames):
        # Through a buffer, so that a closed pipe or a full disk is Python's own OSError.
        buffer = io.BytesIO()
        guarded(frame).write_csv(buffer, include_header=index == 0, separator=separator)
        file.write(buffer.getbuffer())
        file.flush()


def _write_json_lines(frames: Frames, file: IO[bytes]) -> None:
    for frame in frames:
        file.write(frame.write_ndjson().encode())


def _write_parquet(table: Table, file: IO[bytes]) -> None:
    from anagramadas.tables.write.parquet import write_parquet  # pyarrow loads slowly.

    write_parquet(table, file)


WRITERS: dict[str, Callable[[Table, IO[bytes]], None]] = {
    ".csv": _write_delimited,
    ".tsv": partial(_write_delimited, separator="\t"),
    ".jsonl": _write_json_lines,
    ".parquet": _write_parquet,
    ".xlsx": write_workbook,
}
ENDINGS = tuple(WRITERS)


def check_ending(path: Path | None, endings: Collection[str] = ENDINGS) -> None:
    """Refuse an output whose ending names no format, before any work is done."""
    if path is not None and path.suffix.lower() not in endings:
        raise input_error(
            "{file}: the ending picks the format, and must be one of {endings}.",
            file=path,
            endings=", ".join(endings),
        )


def write_table(table: Table, path: Path | None) -> None:
    """Write in the format of the path's ending; with no path, to standard output."""
    check_ending(path)
    if path is not None:
        with replacing(path) as draft, draft.open("wb") as file:
            WRITERS[path.suffix.lower()](table, file)
    elif sys.stdout.isatty():
        show(table)
    else:
        _write_delimited(table, sys.stdout.buffer)
