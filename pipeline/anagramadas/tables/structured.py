"""Parquet and JSON Lines as grids."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

import polars as pl

from anagramadas.errors import InputError
from anagramadas.tables.grids import (
    GRID,
    ROWS_PER_GRID,
    Record,
    cell_text,
    grid_of,
    grids_of,
    text_columns,
)
from anagramadas.tables.text import Block

HEADER_LINE = 0
"""The line given to the column names of a format that keeps them apart from its rows."""


@contextmanager
def blaming_the_file(name: str, kind: str) -> Iterator[None]:
    """Turn whatever a format's library raises into our error: damage shows as any type."""
    try:
        yield
    except (InputError, MemoryError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        raise InputError(
            f"{name} is not a readable {kind} ({error}). Save it again, or save it as CSV."
        ) from None


def parquet_grids(file: IO[bytes], name: str) -> Iterator[pl.DataFrame]:
    """Yield a Parquet file's column names, then its rows."""
    import pyarrow.parquet as pq

    with blaming_the_file(name, "Parquet file"):
        parquet = pq.ParquetFile(file)
        yield grid_of([(HEADER_LINE, parquet.schema_arrow.names, None)])
        first_line = 1
        for batch in parquet.iter_batches(ROWS_PER_GRID):
            grid = text_columns(pl.DataFrame(batch)).select(
                line=pl.int_range(pl.len()) + first_line,
                cells=pl.concat_list(pl.all().fill_null("")),
                fault=None,
            )
            yield grid.cast(GRID)
            first_line += grid.height


def _json_object(text: str) -> dict[str, object] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def is_json_lines(text: str) -> bool:
    first_line = text.lstrip().partition("\n")[0]
    return _json_object(first_line) is not None


def _json_records(blocks: Iterable[Block]) -> Iterator[Record]:
    keys: list[str] | None = None
    for first_line, text in blocks:
        numbered = enumerate(text.split("\n"), first_line)
        lines = {number: line for number, line in numbered if line.strip()}
        objects = {number: _json_object(line) for number, line in lines.items()}
        if keys is None:
            keys = list(dict.fromkeys(key for item in objects.values() for key in item or ()))
            yield HEADER_LINE, [cell_text(key) for key in keys], None
        for number, item in objects.items():
            if item is None:
                fault = "it is not a JSON object; put one object on each line"
                yield number, [lines[number]], fault
            else:
                yield number, [cell_text(item.get(key)) for key in keys], None


def json_grids(blocks: Iterable[Block]) -> Iterator[pl.DataFrame]:
    """Yield the keys seen in the first block, then a row for each object."""
    return grids_of(_json_records(blocks))
