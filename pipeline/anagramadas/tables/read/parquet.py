"""Parquet as grids."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from math import ceil
from typing import IO, Any

import polars as pl

from anagramadas.base.errors import blaming_the_file
from anagramadas.base.messages import N_
from anagramadas.tables.read.grids import GRID, ROWS_PER_GRID, grid_of, text_column, text_columns

BYTES_PER_GRID = 2**24
ROWS_MEASURED = 16
HEADER_LINE = 0
"""The line given to the column names of a format that keeps them apart from its rows."""
NOT_PARQUET = N_(
    "{file} is not a readable Parquet file ({details}). Save it again, or save it as CSV."
)


def _rows_per_grid(parquet: Any, columns: list[str] | None) -> int:
    """Take fewer rows at a time if they are long, as whole books are."""
    groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
    row_bytes = [group.total_byte_size / group.num_rows for group in groups if group.num_rows]
    rows = min(ROWS_PER_GRID, ceil(BYTES_PER_GRID / max([1, *row_bytes])))
    if rows > ROWS_MEASURED:  # The stated sizes count a repeated value once.
        for batch in islice(parquet.iter_batches(ROWS_MEASURED, columns=columns), 1):
            rows = min(rows, ceil(BYTES_PER_GRID * batch.num_rows / max(1, batch.nbytes)))
    return rows


@contextmanager
def _opened(file: IO[bytes], name: str) -> Iterator[Any]:
    import pyarrow.parquet as pq

    with blaming_the_file(name, NOT_PARQUET):
        yield pq.ParquetFile(file, buffer_size=2**20, pre_buffer=False)


def column_names(file: IO[bytes], name: str) -> list[str]:
    with _opened(file, name) as parquet:
        return list(parquet.schema_arrow.names)


def numbered_batches(
    file: IO[bytes], name: str, columns: list[str] | None = None
) -> Iterator[tuple[int, pl.DataFrame]]:
    """Yield some rows at a time, with the number of the first."""
    with _opened(file, name) as parquet:
        first_line = 1
        for batch in parquet.iter_batches(_rows_per_grid(parquet, columns), columns=columns):
            yield first_line, pl.DataFrame(batch)
            first_line += batch.num_rows


def floats_in(grid: pl.DataFrame) -> list[float]:
    columns = grid["typed"].struct.unnest()
    # Go through the cells' text, since a Float32 gains digits when it is widened.
    texts = [text_column(each) for each in columns if each.dtype.is_numeric()]
    return [float(text) for column in texts for text in column.drop_nulls()]


def parquet_grids(file: IO[bytes], name: str) -> Iterator[pl.DataFrame]:
    """Yield a Parquet file's column names, then its rows, each with its `typed` values too."""
    with _opened(file, name) as parquet:
        no_values = pl.DataFrame(parquet.schema_arrow.empty_table()).clear(1)
        names = grid_of([(HEADER_LINE, no_values.columns, None)])
        yield names.with_columns(no_values.to_struct("typed"))
        for first_line, rows in numbered_batches(file, name):
            grid = text_columns(rows).select(
                line=pl.int_range(pl.len()) + first_line,
                cells=pl.concat_list(pl.all().fill_null("")),
                fault=None,
            )
            yield grid.cast(GRID).with_columns(rows.to_struct("typed"))
