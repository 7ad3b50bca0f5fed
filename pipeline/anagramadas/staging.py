"""Staged tables: derived once, kept on disk, and made again if they are missing or damaged."""

import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zlib import crc32

import polars as pl

from anagramadas.files import replacing

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    if chosen := os.environ.get("ANAGRAMADAS_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("anagramadas", appauthor=False)


def digest(*parts: object) -> str:
    """Return a short, stable name for whatever a result depends on."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def load_staged(path: Path) -> pl.DataFrame | None:
    """Read a staged table. Its last four bytes are a checksum, since kernels trust what it holds."""

    with suppress(OSError):
        data = path.read_bytes()
        if len(data) > 4 and crc32(memoryview(data)[:-4]).to_bytes(4) == data[-4:]:
            return pl.read_parquet(data[:-4])
    return None


def save_staged(path: Path, table: pl.DataFrame) -> None:
    """Stage a table if the folder can be written to: staging saves time, and nothing depends on it."""

    buffer = BytesIO()
    table.write_parquet(buffer, compression="lz4", statistics=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(buffer.getvalue() + crc32(buffer.getbuffer()).to_bytes(4))
    except OSError as error:
        log.debug("Could not stage %s: %s", path, error)


def staged(path: Path, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    """Return the table staged at `path`, making it first if need be."""
    table = load_staged(path)
    if table is None:
        save_staged(path, table := make())
    return table
