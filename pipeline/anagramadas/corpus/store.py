"""A published corpus, opened for reading, and the indexes that it keeps in memory."""

import json
import os
import threading
import weakref
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from zlib import crc32

import polars as pl
from cachetools import LRUCache, cached

from anagramadas.base.cache import digest, is_first_time
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import StrPath
from anagramadas.base.messages import N_, _, as_clause, for_caller
from anagramadas.base.notices import warn
from anagramadas.base.threads import in_order
from anagramadas.base.validation import is_several, strings, whole, wrong_value
from anagramadas.letters.languages import CORPUS_LANGUAGES
from anagramadas.lexicon.grades import LEXICON_EDITION

CACHE_BYTES = 2**29
# Added to every entry's size, so that the number of tiny ones is bounded too
BYTES_PER_ENTRY = 2**12
# polars leaves out of its estimate the 16 bytes that stand for each string.
BYTES_PER_STRING = 16
FORMAT = "anagramadas corpus"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
REJECTED = "rejected.parquet"
SEVERAL = N_("several sources")
WORD_LIST = N_("word list")
SPELLER = N_("Hunspell dictionary")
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
Given = ParamSpec("Given")
Index = TypeVar("Index")
Loader = Callable[Concatenate["Corpus", Given], Index]


def _bytes_in(value: object) -> int:
    """Estimate the memory of frames and arrays, alone or in tuples and dataclasses."""
    if isinstance(value, pl.DataFrame):
        strings = value.height * value.dtypes.count(pl.String())
        return int(value.estimated_size()) + strings * BYTES_PER_STRING
    if isinstance(value, tuple):
        return sum(map(_bytes_in, value))
    if is_dataclass(value):
        return sum(_bytes_in(getattr(value, field.name)) for field in fields(value))
    return int(getattr(value, "nbytes", 0))


def _new_indexes(max_bytes: int) -> Any:
    """Return a function of a key and a loader, which keeps what it loads up to `max_bytes` in all.

    Past that, the least recently used go. Threads share the values, so nobody may change one, and
    a thread waits only if another is loading the same key.
    """
    kept = LRUCache[Hashable, Any](max_bytes, lambda value: _bytes_in(value) + BYTES_PER_ENTRY)
    keeping = cached(kept, key=lambda key, _load: key, condition=threading.Condition())
    return keeping(lambda _key, load: load())


@dataclass(frozen=True)
class _Partition:
    """The file of the words of one length."""

    name: str
    checksum: int


def best_first(words: pl.DataFrame) -> pl.DataFrame:
    """Sort valid words first, then commoner ones, keeping the order of equals."""
    return words.sort("valid", "per_million", descending=True, nulls_last=True, maintain_order=True)


def read_each(read: Callable[[int], pl.DataFrame], lengths: list[int]) -> pl.DataFrame:
    """Concatenate the words of each length. Threads only pay for more than a few lengths."""
    return pl.concat(in_order(read, lengths, 2) if len(lengths) > 3 else map(read, lengths))


def beside(folder: Path, role: str) -> Path:
    return folder.with_name(f".{folder.name}.{role}")


def set_aside(folder: Path) -> Path:
    """Return where the old corpus waits during a swap, on systems that need two renames for it."""
    return beside(folder, "old")


def read_manifest(folder: Path) -> Manifest | None:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return manifest if isinstance(manifest, dict) else None


def _hold(path: Path, owner: object) -> Callable[[], bytes]:
    """Keep a file open, so that it can still be read after a rebuild has deleted it."""
    if not hasattr(os, "pread"):  # On Windows an open file would block the rebuild instead.
        data = path.read_bytes()
        return lambda: data
    descriptor = os.open(path, os.O_RDONLY)
    weakref.finalize(owner, os.close, descriptor)
    return lambda: os.pread(descriptor, os.fstat(descriptor).st_size, 0)


class Corpus:
    """An open corpus. It goes on giving the same words even if its folder is rebuilt.

    It keeps the indexes that jobs load, up to `cache_bytes`. Several threads may use it at once.
    A pickle of it holds the folder's name and the manifest, and neither words nor indexes.
    """

    path: Path
    manifest: Manifest

    def __init__(self, path: StrPath, *, cache_bytes: int = CACHE_BYTES) -> None:
        self._indexes = _new_indexes(whole(0)("cache_bytes", cache_bytes))
        self.path = Path(path)
        self._absolute_path = self.path.absolute()
        # A file goes missing if a rebuild lands just now. The next try then finds the new ones.
        for _try in range(TRIES_TO_OPEN):
            folder = self._current_folder()
            manifest = read_manifest(folder)
            if manifest is not None and self._open(folder, manifest):
                break
            if folder == self._current_folder() and manifest == read_manifest(folder):
                break
        # A partition that is still missing is an error only for those who read it.
        if manifest is None and (self.path / "words").exists():
            raise self._damaged(_("{file} can't be read.", file=MANIFEST))
        if manifest is None:
            raise input_error(
                "There is no corpus in {folder}. Build one with: {command}",
                folder=self.path,
                command=self._build_call(),
            )
        if "columns" not in manifest:
            warn(
                "The corpus in {folder} is from release 1. A rebuild gives better words: {command}",
                folder=self.path,
                command=self._build_call(),
            )
        elif self._lacks_newer_words and is_first_time(digest(self.fingerprint, LEXICON_EDITION)):
            warn(
                "The default word list has grown since the corpus in {folder} was built. That "
                "corpus stays as it is. To get the newer words, build it again, with any sources "
                "and lists that it had: {command}",
                folder=self.path,
                command=self._build_call(),
            )

    @property
    def _lacks_newer_words(self) -> bool:
        """Tell whether an earlier edition of our lexicon chose the words, and not a user's list."""
        if self.manifest.get("lexicon_edition", 1) >= LEXICON_EDITION or self.language != "es":
            return False
        has_own_lexicon = any(source["role"] == "lexicon" for source in self.manifest["sources"])
        return not has_own_lexicon and self.manifest["kind"] not in (WORD_LIST, SPELLER)

    def __getstate__(self) -> tuple[Path, Manifest, int]:
        return self._absolute_path, self.manifest, self._indexes.cache.maxsize

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        # Missing files raise later, in `words`: a process pool hangs on an error in unpickling.
        self.path, manifest, *cache_bytes = state  # Release 2 had no third item.
        self._indexes = _new_indexes(cache_bytes[0] if cache_bytes else CACHE_BYTES)
        self._absolute_path = self.path
        self._open(self._current_folder(), manifest)

    def _current_folder(self) -> Path:
        return self.path if self.path.exists() else set_aside(self.path.resolve())

    def _open(self, folder: Path, manifest: Manifest) -> bool:
        """Open the partitions, and tell whether all were there."""
        try:
            self._partitions = self._listed_partitions(manifest)
        except (KeyError, TypeError, ValueError, AttributeError):
            raise self._damaged(_("{file} is incomplete.", file=MANIFEST)) from None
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
            raise input_error(
                "{folder} is not a corpus. Name another with {--corpus}, or run: {command}",
                folder=self.path,
                command=for_caller(command="anagramadas corpus build", python="build_corpus()"),
            )
        if manifest["format_version"] > FORMAT_VERSION:
            raise input_error(
                "The corpus in {folder} has format version {version}, newer than this "
                "release reads ({supported}). Upgrade anagramadas, or run: {command}",
                folder=self.path,
                version=manifest["format_version"],
                supported=FORMAT_VERSION,
                command=self._build_call(),
            )
        if RECORDED - manifest.keys() or manifest["options"]["language"] not in CORPUS_LANGUAGES:
            raise self._damaged(_("{file} is incomplete.", file=MANIFEST))
        return {
            int(length): _Partition(str(entry["path"]), entry["crc32"])
            for length, entry in manifest["partitions"].items()
        }

    def _build_call(self) -> str:
        return for_caller(
            command=_("anagramadas corpus build [SOURCE] --corpus {folder}", folder=self.path),
            python=f"build_corpus(source, corpus={str(self.path)!r})",
        )

    def _damaged(self, cause: str) -> InputError:
        return input_error(
            "The corpus in {folder} is damaged: {cause}. Rebuild it with: {command}",
            folder=self.path,
            cause=as_clause(cause),
            command=self._build_call(),
        )

    def _missing(self, partition: _Partition) -> InputError:
        on_disk = read_manifest(self.path) or self.manifest
        if on_disk.get("fingerprint") != self.fingerprint:
            return input_error(
                "The corpus in {folder} was rebuilt after it was opened. Open it again.",
                folder=self.path,
            )
        return self._damaged(_("{file} is missing.", file=partition.name))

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
            raise self._damaged(_("{file} has changed.", file=partition.name))
        # The length is only in the folder's name. Some column must be read, to count the rows.
        stored = [column for column in columns if column != "length"] or ["valid"]
        words = pl.read_parquet(data, columns=stored)
        return words.with_columns(length=pl.lit(length, pl.Int64)).select(columns)

    def words(
        self, lengths: Iterable[int] | None = None, columns: Sequence[str] | None = None
    ) -> pl.DataFrame:
        """Read the words of these lengths, or of all: shortest first, and then best first.

        By default the columns are those stored. An older corpus works out the others when asked.
        """
        if lengths is not None and not is_several(lengths):
            raise wrong_value(
                "{option} must be a list of numbers, not {value!r}.", "lengths", lengths
            )
        stored = self.manifest.get("columns", RELEASE_1_COLUMNS)
        names = list(dict.fromkeys(strings("columns", columns) or stored))
        for name in names:
            if name not in WORDS:
                raise input_error(
                    "A corpus has no column {column!r}. Choose from {columns}.",
                    column=name,
                    columns=", ".join(WORDS),
                )
        present = self._partitions.keys()
        wanted = sorted(present if lengths is None else present & set(lengths))
        if not wanted:
            return pl.DataFrame(schema=WORDS).select(names)
        if set(names) <= set(stored):
            return read_each(partial(self._read, columns=names), wanted)
        from anagramadas.corpus.version_1 import NEEDED, with_added_columns

        needed = [name for name in stored if name in (*names, *NEEDED)]
        words = read_each(partial(self._read, columns=needed), wanted)
        return with_added_columns(words, names, self.language).select(names)

    def __repr__(self) -> str:
        return f"Corpus({str(self.path)!r})"


def kept_in_memory(load: Loader[Given, Index]) -> Loader[Given, Index]:
    """Cache a loader's result on its corpus, keyed by its other arguments."""

    @wraps(load)
    def kept(corpus: Corpus, /, *given: Given.args, **by_name: Given.kwargs) -> Index:
        key = (load, *given, *by_name.items())
        return cast(Index, corpus._indexes(key, partial(load, corpus, *given, **by_name)))

    return kept
