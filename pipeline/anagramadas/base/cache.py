"""The disk cache. A *staged* table is derived once, and again only if it is missing or damaged.

A staged file is Parquet followed by its CRC-32, since the kernels trust what it holds.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Literal
from zlib import crc32

import polars as pl

from anagramadas.base.files import replacing
from anagramadas.base.notices import log

CHECKSUM_BYTES = 4


def cache_folder() -> Path:
    if chosen := os.environ.get("ANAGRAMADAS_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("anagramadas", appauthor=False)


def digest(*parts: object) -> str:
    """Return a short, stable name for whatever a result depends on."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def is_first_time(event: str) -> bool:
    """Tell whether this event is new to the user, and note that it no longer is."""
    mark = cache_folder() / f"{event}.seen"
    is_new = not os.path.exists(mark)  # noqa: PTH110 (Path.exists raises on a locked folder.)
    with suppress(OSError):
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    return is_new


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(CHECKSUM_BYTES)


def parquet_bytes(table: pl.DataFrame, compression: Literal["lz4", "snappy", "zstd"]) -> bytes:
    """Return a table as Parquet. When Python writes that, a full disk is its own OSError."""
    buffer = BytesIO()
    table.write_parquet(buffer, compression=compression, statistics=False)
    return buffer.getvalue()


def load_staged(path: Path) -> pl.DataFrame | None:
    """Read a staged table, or return None if it is missing or damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    parquet = data[:-CHECKSUM_BYTES]
    if not parquet or _checksum(parquet) != data[-CHECKSUM_BYTES:]:
        return None
    return pl.read_parquet(parquet)


def save_staged(path: Path, table: pl.DataFrame) -> None:
    """Stage a table if the folder can be written to. Staging only saves time."""
    parquet = parquet_bytes(table, "lz4")
    try:
        with replacing(path) as draft:
            draft.write_bytes(parquet + _checksum(parquet))
    except OSError as error:
        log.debug("Could not stage %s: %s", path, error)


def staged(path: Path, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    """Return the table staged at `path`, making it first if need be."""
    table = load_staged(path)
    if table is None:
        table = make()
        save_staged(path, table)
    return table
