"""Stage 5, publish: write the corpus beside the old one, then swap the two."""

import ctypes
import io
import json
import os
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

import polars as pl
from filelock import FileLock

from anagramadas.corpus.store import (
    FORMAT,
    FORMAT_VERSION,
    MANIFEST,
    beside,
    read_manifest,
    set_aside,
)
from anagramadas.errors import InputError
from anagramadas.files import DESKTOP_LITTER, write_durably

OWN_FILES = ("words/length=*/*.parquet", "rejected.parquet", MANIFEST, "staged/*", "staged/.*")


def check_target(folder: Path) -> None:
    """Refuse a place that holds anything but a corpus, whole or damaged."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give --corpus a new or empty folder.")
    if Path.cwd().is_relative_to(folder):
        raise InputError(
            f"{folder} holds the working folder, so it can't be replaced. Build it from outside."
        )
    paths = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    seen = set()
    for path in (path for path in paths if path.name not in DESKTOP_LITTER):
        seen.add(path.parts[0])
        if not any(path.match(own) and len(path.parts) == own.count("/") + 1 for own in OWN_FILES):
            raise InputError(
                f"{folder} holds {path}, which is no part of a corpus, so it won't be replaced. "
                "Give --corpus a new or empty folder, or move that file out."
            )
    manifest = read_manifest(folder)
    is_ours = (
        manifest.get("format") == FORMAT if manifest else {"words", "rejected.parquet"} <= seen
    )
    if seen and not is_ours:
        raise InputError(
            f"{folder} is not a corpus, so it won't be replaced. Give --corpus a new or empty folder."
        )


@contextmanager
def building(folder: Path) -> Iterator[None]:
    """Wait for any other build of this folder, then clear up after one that was killed."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(beside(folder, "lock")):
        if not folder.exists() and set_aside(folder).exists():
            set_aside(folder).rename(folder)
        for leftover in (set_aside(folder), beside(folder, "new")):
            shutil.rmtree(leftover, ignore_errors=True)
        yield


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can."""
    if os.name != "posix":
        return False
    system, a, b = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    here, swap = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    if sys.platform == "darwin":
        return bool(system.renamex_np(a, b, swap) == 0)
    return hasattr(system, "renameat2") and system.renameat2(here, a, here, b, swap) == 0


def _swap_in(draft: Path, folder: Path) -> None:
    if folder.exists() and _exchange(draft, folder):
        return
    if folder.exists():
        folder.rename(set_aside(folder))  # Readers look there while the folder is missing.
    try:
        draft.rename(folder)
    except BaseException:
        if set_aside(folder).exists():
            set_aside(folder).rename(folder)
        raise
    shutil.rmtree(set_aside(folder), ignore_errors=True)


def _write(table: pl.DataFrame, folder: Path, name: str) -> dict[str, Any]:
    buffer = io.BytesIO()
    table.write_parquet(buffer, compression="snappy")
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    write_durably(folder / name, buffer.getbuffer())
    return {
        "path": name,
        "rows": table.height,
        "bytes": buffer.tell(),
        "crc32": crc32(buffer.getbuffer()),
    }


def publish(
    words: pl.DataFrame, rejected: pl.DataFrame, manifest: dict[str, Any], folder: Path
) -> None:
    """Replace the corpus in `folder`, within `building`."""
    draft = beside(folder, "new")
    parts = sorted(
        words.partition_by("length", as_dict=True, include_key=False).items(),
        key=lambda part: part[0],
    )
    # With the fingerprint in its name, no file of one corpus can be taken for a file of the next.
    names = [f"words/length={length}/{manifest['fingerprint']}.parquet" for (length,), _ in parts]
    try:
        _write(rejected, draft, "rejected.parquet")
        with ThreadPoolExecutor(4) as pool:
            written = pool.map(lambda part, name: _write(part[1], draft, name), parts, names)
            partitions = {
                str(length): entry for ((length,), _), entry in zip(parts, written, strict=True)
            }
        record = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            **manifest,
            "partitions": partitions,
        }
        write_durably(draft / MANIFEST, json.dumps(record, indent=2).encode())
        check_target(folder)
        _swap_in(draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
