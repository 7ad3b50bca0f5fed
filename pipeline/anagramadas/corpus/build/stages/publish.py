"""Stage 5, publish: write the corpus beside the old one, then swap the two."""

import ctypes
import json
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zlib import crc32

import polars as pl
from filelock import FileLock

from anagramadas.base.cache import parquet_bytes
from anagramadas.base.errors import input_error
from anagramadas.base.files import DESKTOP_LITTER, keep_permissions, write_durably
from anagramadas.base.threads import in_order
from anagramadas.corpus import store
from anagramadas.corpus.build.rejects import Rejects
from anagramadas.corpus.store import beside, set_aside

OWN_FILES = ("words/length=*/*.parquet", store.REJECTED, store.MANIFEST, "staged/*", "staged/.*")
# From the system's headers. RENAME_EXCHANGE is Linux's name, and macOS's RENAME_SWAP is the same.
AT_FDCWD = -100
RENAME_EXCHANGE = 2
WRITERS = 2  # One works while the other waits for the disk.

Partitions = Iterable[tuple[int, pl.DataFrame]]
"""Each length, and its words."""


def _is_own_file(path: Path) -> bool:
    # `match` compares from the right, so the depth is compared too.
    return any(path.match(own) and len(path.parts) == len(Path(own).parts) for own in OWN_FILES)


def check_target(folder: Path) -> None:
    """Refuse a place that holds anything but a corpus, whole or damaged."""
    if folder.exists() and not folder.is_dir():
        raise input_error(
            "{folder} is a file. Give {--corpus} a new or empty folder.", folder=folder
        )
    if Path.cwd().is_relative_to(folder):
        raise input_error(
            "{folder} holds the working folder, so it can't be replaced. Build it from outside.",
            folder=folder,
        )
    top_names = set()
    for path in folder.rglob("*"):
        if path.is_dir() or path.name in DESKTOP_LITTER:
            continue
        inside = path.relative_to(folder)
        if not _is_own_file(inside):
            raise input_error(
                "{folder} holds {inside}, which is not part of a corpus, so it won't be replaced. "
                "Give {--corpus} a new or empty folder, or move that file out.",
                folder=folder,
                inside=inside,
            )
        top_names.add(inside.parts[0])
    manifest = store.read_manifest(folder)
    is_ours = (
        manifest.get("format") == store.FORMAT
        if manifest
        else {"words", store.REJECTED} <= top_names
    )
    if top_names and not is_ours:
        raise input_error(
            "{folder} is not a corpus, so it won't be replaced. "
            "Give {--corpus} a new or empty folder.",
            folder=folder,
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
    system = ctypes.CDLL(None)
    one = os.fsencode(first)
    other = os.fsencode(second)
    if sys.platform == "darwin":
        return bool(system.renamex_np(one, other, RENAME_EXCHANGE) == 0)
    if not hasattr(system, "renameat2"):
        return False
    return bool(system.renameat2(AT_FDCWD, one, AT_FDCWD, other, RENAME_EXCHANGE) == 0)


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
    """Write a Parquet file, and return its entry for the manifest."""
    data = parquet_bytes(table, "snappy")
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    write_durably(folder / name, data)
    return {"path": name, "rows": table.height, "bytes": len(data), "crc32": crc32(data)}


def _write_partitions(partitions: Partitions, folder: Path, fingerprint: str) -> store.Manifest:
    """Write the words, and return their totals and files for the manifest."""
    totals = Counter[str]()

    def tasks() -> Iterator[tuple[int, pl.DataFrame]]:
        for length, words in partitions:
            totals.update(words=words.height)
            totals.update({grade: int(words[grade].sum()) for grade in ("valid", "playable")})
            yield length, words

    def write(task: tuple[int, pl.DataFrame]) -> tuple[str, dict[str, Any]]:
        length, words = task
        # With the fingerprint in its name, no file can be taken for one of the next corpus.
        return str(length), _write(words, folder, f"words/length={length}/{fingerprint}.parquet")

    files = dict(in_order(write, tasks(), WRITERS))
    return {**totals, "partitions": files}


def publish(
    partitions: Partitions, rejects: Rejects, manifest: store.Manifest, folder: Path
) -> None:
    """Replace the corpus in `folder`. Call it within `building`."""
    draft = beside(folder, "new")
    try:
        draft.mkdir()
        keep_permissions(folder, draft)
        sources = [source for source in manifest["sources"] if source["role"] == "source"]
        rejects.write(draft / store.REJECTED, with_source=len(sources) > 1)
        record = {
            "format": store.FORMAT,
            "format_version": store.FORMAT_VERSION,
            "columns": list(store.WORDS),
            **manifest,
            "rows_rejected": len(rejects),
            "rejected_by_reason": dict(sorted(rejects.by_reason.items())),
            **_write_partitions(partitions, draft, manifest["fingerprint"]),
        }
        write_durably(draft / store.MANIFEST, json.dumps(record, indent=2).encode())
        check_target(folder)
        _swap_in(draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
