"""A published corpus, opened for reading."""

import json
import logging
import os
import weakref
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

import polars as pl

from anagramadas.base.errors import InputError
from anagramadas.base.files import StrPath
from anagramadas.base.validation import either, is_several, named, words_in, wrong_kind
from anagramadas.corpus.locate import set_aside
from anagramadas.letters.languages import LANGUAGES

log = logging.getLogger(__name__)

FORMAT = "anagramadas corpus"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
REJECTED = "rejected.parquet"
SEVERAL = "several sources"
WORDS = pl.Schema(
    {
        "word": pl.String,
        "folded": pl.String,
        "sig_lo": pl.UInt64,
        "sig_hi": pl.UInt64,
        "rank": pl.Int64,
        "count": pl.Int64,
        "per_million": pl.Float64,
        "lemma": pl.String,
        "valid": pl.Boolean,
        "playable": pl.Boolean,
        "reason": pl.String,
        "rude": pl.Boolean,
        "length": pl.Int64,
    }
)
RELEASE_1_COLUMNS = [name for name in WORDS if name not in ("reason", "rude")]
RECORDED = {
    *("fingerprint", "kind", "sources"),
    *("rows_read", "rows_kept", "rows_rejected", "rejected_by_reason"),
    *("words", "valid", "playable"),
}
TRIES_TO_OPEN = 20

Manifest = dict[str, Any]


@dataclass(frozen=True)
class _Partition:
    """The file of the words of one length."""

    name: str
    checksum: int


def best_first(words: pl.DataFrame) -> pl.DataFrame:
    """Sort valid words first, then commoner ones, keeping the order of equals."""
    return words.sort("valid", "per_million", descending=True, nulls_last=True, maintain_order=True)


def read_manifest(folder: Path) -> Manifest | None:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return manifest if isinstance(manifest, dict) else None


def _hold(path: Path, owner: object) -> Callable[[], bytes]:
    """Keep hold of a file's content, so that a rebuild can't take it from a reader."""
    if not hasattr(os, "pread"):  # On Windows an open file would block the rebuild instead.
        data = path.read_bytes()
        return lambda: data
    descriptor = os.open(path, os.O_RDONLY)
    weakref.finalize(owner, os.close, descriptor)
    return lambda: os.pread(descriptor, os.fstat(descriptor).st_size, 0)


class Corpus:
    """An open corpus. It goes on giving the same words even if its folder is rebuilt.

    A pickle of it holds the folder's name and the manifest, and not the words.
    """

    path: Path
    manifest: Manifest

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self._absolute_path = self.path.absolute()
        # A file goes missing if a rebuild lands just now. The next try then finds the new ones.
        for _ in range(TRIES_TO_OPEN):
            folder = self._current_folder()
            manifest = read_manifest(folder)
            if manifest is not None and self._open(folder, manifest):
                break
            if folder == self._current_folder() and manifest == read_manifest(folder):
                break
        # A partition that is still missing is an error only for those who read it.
        if manifest is None and (self.path / "words").exists():
            raise self._damaged(f"{MANIFEST} can't be read")
        if manifest is None:
            raise InputError(
                f"There is no corpus in {self.path}. Build one with: {self._build_call()}"
            )
        if "columns" not in manifest:
            notice = "The corpus in %s is from release 1. A rebuild gives better words: %s"
            log.warning(notice, self.path, self._build_call())

    def __getstate__(self) -> tuple[Path, Manifest]:
        return self._absolute_path, self.manifest

    def __setstate__(self, state: tuple[Path, Manifest]) -> None:
        # Missing files raise later, in `words`: a process pool hangs on an error in unpickling.
        self.path, manifest = state
        self._absolute_path = self.path
        self._open(self._current_folder(), manifest)

    def _current_folder(self) -> Path:
        return self.path if self.path.exists() else set_aside(self.path.resolve())

    def _open(self, folder: Path, manifest: Manifest) -> bool:
        """Take hold of the partitions, and tell whether all were there."""
        try:
            self._partitions = self._listed_partitions(manifest)
        except (KeyError, TypeError, ValueError, AttributeError):
            raise self._damaged(f"{MANIFEST} is incomplete") from None
        self.manifest = manifest
        self._readers: dict[int, Callable[[], bytes]] = {}
        for length, partition in self._partitions.items():
            if (folder / partition.name).is_file():
                with suppress(FileNotFoundError):
                    self._readers[length] = _hold(folder / partition.name, self)
        return len(self._readers) == len(self._partitions)

    def _listed_partitions(self, manifest: Manifest) -> dict[int, _Partition]:
        """Check a manifest, and return its partitions by length."""
        if manifest.get("format") != FORMAT:
            raise InputError(
                f"{self.path} is not a corpus. Name another with {named('corpus')}, or run: "
                + either(command="anagramadas corpus build", python="build_corpus()")
            )
        if manifest["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"The corpus in {self.path} has format version {manifest['format_version']}, "
                f"newer than this release reads ({FORMAT_VERSION}). "
                f"Upgrade anagramadas, or run: {self._build_call()}"
            )
        if RECORDED - manifest.keys() or manifest["options"]["language"] not in LANGUAGES:
            raise self._damaged(f"{MANIFEST} is incomplete")
        return {
            int(length): _Partition(str(entry["path"]), entry["crc32"])
            for length, entry in manifest["partitions"].items()
        }

    def _build_call(self) -> str:
        return either(
            command=f"anagramadas corpus build [SOURCE] --corpus {self.path}",
            python=f"build_corpus(source, corpus={str(self.path)!r})",
        )

    def _damaged(self, cause: str) -> InputError:
        return InputError(
            f"The corpus in {self.path} is damaged: {cause}. Rebuild it with: {self._build_call()}"
        )

    def _missing(self, partition: _Partition) -> InputError:
        on_disk = read_manifest(self.path) or self.manifest
        if on_disk.get("fingerprint") != self.fingerprint:
            return InputError(
                f"The corpus in {self.path} was rebuilt after it was opened. Open it again."
            )
        return self._damaged(f"{partition.name} is missing")

    @property
    def language(self) -> str:
        """`es` or `en`."""
        return str(self.manifest["options"]["language"])

    @property
    def fingerprint(self) -> str:
        """A digest of everything that the corpus was built from."""
        return str(self.manifest["fingerprint"])

    def _read(self, length: int, columns: Sequence[str]) -> pl.DataFrame:
        partition = self._partitions[length]
        if length not in self._readers:
            raise self._missing(partition)
        data = self._readers[length]()
        if crc32(data) != partition.checksum:
            raise self._damaged(f"{partition.name} has changed")
        # The length is only in the folder's name. Some column must be read, to count the rows.
        stored = [column for column in columns if column != "length"] or ["valid"]
        words = pl.read_parquet(data, columns=stored)
        return words.with_columns(length=pl.lit(length, pl.Int64)).select(columns)

    def _read_all(self, lengths: list[int], columns: list[str]) -> pl.DataFrame:
        with ThreadPoolExecutor(2) as pool:
            reads = [pool.submit(copy_context().run, self._read, n, columns) for n in lengths]
            return pl.concat([read.result() for read in reads])

    def words(
        self, lengths: Iterable[int] | None = None, columns: Sequence[str] | None = None
    ) -> pl.DataFrame:
        """Read the words of these lengths, or of all: shortest first, and then best first.

        By default the columns are those stored. An older corpus works out the others when asked.
        """
        if lengths is not None and not is_several(lengths):
            raise wrong_kind("lengths", "a list of numbers", lengths)
        stored = self.manifest.get("columns", RELEASE_1_COLUMNS)
        names = list(dict.fromkeys(words_in("columns", columns) or stored))
        for name in names:
            if name not in WORDS:
                raise InputError(
                    f"A corpus has no column {name!r}. Choose from {', '.join(WORDS)}."
                )
        present = self._partitions.keys()
        wanted = sorted(present if lengths is None else present & set(lengths))
        if not wanted:
            return pl.DataFrame(schema=WORDS).select(names)
        if set(names) <= set(stored):
            return self._read_all(wanted, names)
        from anagramadas.corpus.version_1 import NEEDED, with_added_columns

        words = self._read_all(wanted, [name for name in stored if name in (*names, *NEEDED)])
        return with_added_columns(words, names, self.language).select(names)

    def __repr__(self) -> str:
        return f"Corpus({str(self.path)!r})"
