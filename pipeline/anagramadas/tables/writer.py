"""Stream frames to a file, a pipe or the terminal."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

import polars as pl

from anagramadas.errors import InputError
from anagramadas.files import replacing
from anagramadas.tables.spreadsheet import guarded, write_workbook
from anagramadas.tables.terminal import show

Frames = Iterable[pl.DataFrame]
ROW_GROUP = 500_000


def _delimited(frames: Frames, file: IO[bytes], separator: str = ",") -> None:
    for index, frame in enumerate(frames):
        # Through a buffer, so that a closed pipe or a full disk is Python's own OSError.
        buffer = io.BytesIO()
        guarded(frame).write_csv(buffer, include_header=index == 0, separator=separator)
        file.write(buffer.getbuffer())
        file.flush()


def _json_lines(frames: Frames, file: IO[bytes]) -> None:
    for frame in frames:
        file.write(frame.write_ndjson().encode())


def _parquet(frames: Frames, file: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    tables = (frame.to_arrow(compat_level=pl.CompatLevel.oldest()) for frame in frames)
    first = next(tables)
    with pq.ParquetWriter(file, first.schema, compression="zstd") as writer:
        for table in chain([first], tables):
            if table.num_rows:
                writer.write_table(table, row_group_size=ROW_GROUP)


STREAMS: dict[str, Callable[[Frames, IO[bytes]], None]] = {
    ".csv": _delimited,
    ".tsv": lambda frames, file: _delimited(frames, file, "\t"),
    ".jsonl": _json_lines,
    ".parquet": _parquet,
}
ENDINGS = (*STREAMS, ".xlsx")


def check_ending(path: Path | None, endings: Iterable[str] = ENDINGS) -> None:
    """Refuse an output whose ending names no format, before any work is done."""
    if path is not None and path.suffix.lower() not in endings:
        raise InputError(
            f"{path}: the ending picks the format, and must be one of {', '.join(endings)}."
        )


def _conformed(frames: Frames, schema: pl.Schema) -> Iterator[pl.DataFrame]:
    """Yield the frames that have rows, or else one with only the columns."""
    empty = True
    for frame in frames:
        if frame.height:
            empty = False
            yield pl.DataFrame([frame[name].cast(dtype) for name, dtype in schema.items()])
    if empty:
        yield pl.DataFrame(schema=schema)


def gather(frames: Frames, schema: pl.Schema) -> pl.DataFrame:
    """Collect a stream into one frame with the schema's columns."""
    return pl.concat(list(_conformed(frames, schema)))


def write_frames(frames: Frames, schema: pl.Schema, path: Path | None) -> None:
    """Write the schema's columns in the format of the path's ending; with no path, to standard output."""
    check_ending(path)
    frames = _conformed(frames, schema)
    if path is None and sys.stdout.isatty():
        show(frames)
    elif path is None:
        _delimited(frames, sys.stdout.buffer)
    elif path.suffix.lower() == ".xlsx":
        with replacing(path) as draft:
            write_workbook(frames, draft)
    else:
        with replacing(path) as draft, draft.open("wb") as file:
            STREAMS[path.suffix.lower()](frames, file)


def write_table(frame: pl.DataFrame, path: Path | None) -> None:
    """Write a whole frame."""
    write_frames([frame], frame.schema, path)
