"""A published corpus, opened for reading."""

import json
import os
import weakref
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from zlib import crc32

import polars as pl

from anagramadas.errors import InputError
from anagramadas.letters.languages import LANGUAGES

FORMAT, FORMAT_VERSION = "anagramadas corpus", 1
MANIFEST = "manifest.json"
WORDS = pl.Schema(
    {"word": pl.String, "folded": pl.String, "sig_lo": pl.UInt64, "sig_hi": pl.UInt64}
    | {"rank": pl.Int64, "count": pl.Int64, "per_million": pl.Float64}
    | {"lemma": pl.String, "valid": pl.Boolean, "playable": pl.Boolean, "length": pl.Int64}
)
RECORDED = (
    "fingerprint",
    "kind",
    "sources",
    "rows_read",
    "rows_kept",
    "rows_rejected",
    "rejected_by_reason",
    "words",
    "valid",
    "playable",
)


def best_first(words: pl.DataFrame) -> pl.DataFrame:
    """Sort valid words first, then commoner ones, keeping the order of equals. Each length's file is stored so."""
    return words.sort("valid", "per_million", descending=True, nulls_last=True, maintain_order=True)


def beside(folder: Path, role: str) -> Path:
    return folder.with_name(f".{folder.name}.{role}")


def set_aside(folder: Path) -> Path:
    """Return where the old corpus waits during a swap, on systems that need two renames for it."""
    return beside(folder, "old")


def read_manifest(folder: Path) -> dict[str, Any] | None:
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
    """An open corpus. It goes on giving the same words even if its folder is rebuilt."""

    path: Path
    manifest: dict[str, Any]

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        for _ in range(
            20
        ):  # A file goes missing if a rebuild lands just now, and the next try finds the new ones.
            folder = self.path if self.path.exists() else set_aside(self.path.resolve())
            manifest = read_manifest(folder)
            if manifest is not None and self._open(folder, manifest):
                return
            if manifest == read_manifest(self.path) and (
                folder == self.path or not self.path.exists()
            ):
                break
        if manifest is None and not (self.path / "words").exists():
            raise InputError(
                f"There is no corpus in {self.path}. Build one with: {self._build_command()}"
            )
        if manifest is None:
            raise self._damaged(f"{MANIFEST} can't be read")

    def _open(self, folder: Path, manifest: dict[str, Any]) -> bool:
        """Take hold of the partitions, and tell whether all were there."""
        if manifest.get("format") != FORMAT:
            raise InputError(
                f"{self.path} is not a corpus. Name another with --corpus, or run: anagramadas corpus build"
            )
        self.manifest = manifest
        self._readers: dict[int, Callable[[], bytes]] = {}
        try:
            if manifest["format_version"] > FORMAT_VERSION:
                raise InputError(
                    f"The corpus in {self.path} has format version {manifest['format_version']}, newer than this "
                    f"release reads ({FORMAT_VERSION}). Upgrade anagramadas, or run: {self._build_command()}"
                )
            LANGUAGES.index(manifest["options"]["language"])
            self._entries = {
                int(n): (e["path"], e["crc32"]) for n, e in manifest["partitions"].items()
            }
            if absent := set(RECORDED) - manifest.keys():
                raise KeyError(absent)
            for length, (name, _) in self._entries.items():
                if (folder / name).is_file():
                    self._readers[length] = _hold(folder / name, self)
        except FileNotFoundError:
            return False
        except (KeyError, TypeError, ValueError, AttributeError):
            raise self._damaged(f"{MANIFEST} is incomplete") from None
        return len(self._readers) == len(self._entries)

    def _build_command(self) -> str:
        return f"anagramadas corpus build [SOURCE] --corpus {self.path}"

    def _damaged(self, cause: str) -> InputError:
        return InputError(
            f"The corpus in {self.path} is damaged: {cause}. Rebuild it with: {self._build_command()}"
        )

    @property
    def language(self) -> str:
        """`es` or `en`."""
        return str(self.manifest["options"]["language"])

    @property
    def fingerprint(self) -> str:
        """A digest of everything that the corpus was built from."""
        return str(self.manifest["fingerprint"])

    def _partition(self, length: int, columns: Sequence[str]) -> pl.DataFrame:
        name, checksum = self._entries[length]
        if length not in self._readers:
            raise self._damaged(f"{name} is missing")
        data = self._readers[length]()
        if crc32(data) != checksum:
            raise self._damaged(f"{name} has changed")
        stored = [column for column in columns if column != "length"] or ["valid"]
        return (
            pl.read_parquet(data, columns=stored)
            .with_columns(length=pl.lit(length, pl.Int64))
            .select(columns)
        )

    def words(
        self, lengths: Iterable[int] | None = None, columns: Sequence[str] | None = None
    ) -> pl.DataFrame:
        """Read the words of these lengths, or of all: shortest first, and best first within a length."""
        names = list(columns or WORDS)
        if unknown := [name for name in names if name not in WORDS]:
            raise InputError(
                f"A corpus has no column {unknown[0]!r}. Choose from {', '.join(WORDS)}."
            )
        wanted = sorted(
            self._entries.keys() if lengths is None else self._entries.keys() & set(lengths)
        )
        with ThreadPoolExecutor(2) as pool:
            parts = list(pool.map(lambda length: self._partition(length, names), wanted))
        return pl.concat(parts) if parts else pl.DataFrame(schema=WORDS).select(names)

    def __repr__(self) -> str:
        return f"Corpus({str(self.path)!r})"


def game_words(corpus: Corpus, lengths: Iterable[int] | None, all_forms: bool) -> pl.DataFrame:
    """Return `word, folded, per_million` for racks and Boggle, best first. *Hablo* and *habló* are one word."""
    words = corpus.words(lengths, ["word", "folded", "per_million", "valid", "playable"])
    words = best_first(words if all_forms else words.filter("playable"))
    return words.filter(pl.col("folded").is_first_distinct()).select(
        "word", "folded", "per_million"
    )
