"""Stream a job's result to a Parquet file."""

from base64 import b64encode
from collections.abc import Iterable
from typing import IO, Any

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from anagramadas.tables.batch import Table
from anagramadas.tables.coded import Coded, CodedFrames

ROWS_PER_GROUP = 500_000


def _arrow(data: pl.DataFrame | pl.Series) -> Any:
    return data.to_arrow(compat_level=pl.CompatLevel.oldest())


def _write_all(writer: pq.ParquetWriter, parts: Iterable[pa.Table]) -> None:
    for part in parts:
        if part.num_rows:
            writer.write_table(part, row_group_size=ROWS_PER_GROUP)


def _dictionary(column: Coded) -> pa.DictionaryArray:
    return pa.DictionaryArray.from_arrays(column.codes, _arrow(column.values), safe=False)


def _write_coded(frames: CodedFrames, schema: pa.Schema, file: IO[bytes]) -> None:
    """Hand over the codes as they are. Hashing every row's text again would treble the time."""
    fields = [(field.name, pa.dictionary(pa.int32(), field.type)) for field in schema]
    parts = (
        pa.table({name: _dictionary(frame[name]) for name in schema.names})
        for frame in frames.coded
    )
    settings = {"compression": "zstd", "write_statistics": False, "store_schema": False}
    with pq.ParquetWriter(file, pa.schema(fields), **settings) as writer:
        # Readers are told of plain columns, or they would give categories.
        writer.add_key_value_metadata({"ARROW:schema": b64encode(schema.serialize())})
        _write_all(writer, parts)


def write_parquet(table: Table, file: IO[bytes]) -> None:
    schema = _arrow(pl.DataFrame(schema=table.schema)).schema
    if isinstance(table.frames, CodedFrames):
        _write_coded(table.frames, schema, file)
        return
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        _write_all(writer, map(_arrow, table))
