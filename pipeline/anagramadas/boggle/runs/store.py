"""A run of sampled boards, opened for reading."""

import json
import os
from collections.abc import Iterator
from typing import Any

import polars as pl

from anagramadas.boggle.engine.vocabulary import Vocabulary, vocabulary_of
from anagramadas.errors import InputError
from anagramadas.files import StrPath
from anagramadas.letters.columns import fold_column
from anagramadas.options import either, named, wrong_kind
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder, folder_at, read
from anagramadas.shards.ledger import MANIFEST

FORMAT = "anagramadas boggle run"
FORMAT_VERSION = 1
VOCABULARY_FILE = "vocabulary.parquet"
VOCABULARY = pl.Schema({"word_id": pl.Int32, "word": pl.String, "points": pl.Int32})
BOARDS = pl.Schema(
    {
        "board_id": pl.Int64,
        "board": pl.String,
        "words": pl.Int32,
        "score": pl.Int32,
        "longest": pl.Int32,
    }
)
TABLES = {"boards": BOARDS, "words": pl.Schema({"board_id": pl.Int64, "word_id": pl.Int32})}
# The type of each entry that a manifest must have
RECORDED = {
    "boards": int,
    "dice_name": str,
    "settings": {
        "size": str,
        "dice": list,
        "seed": int,
        "words": bool,
        "min_length": int,
        "all_forms": bool,
    },
    "corpus": {"fingerprint": str, "vocabulary": str, "language": str, "kind": str},
}

Manifest = dict[str, Any]


def table_names(with_words: bool) -> list[str]:
    return ["boards", "words"] if with_words else ["boards"]


def sample_again() -> str:
    """Say how to resume a run, which also mends it."""
    return either(
        command="Run the `boggle sample` command that made it again",
        python="Repeat the call to sample_boards that made it",
    )


def _has_types(value: Any, expected: Any) -> bool:
    if isinstance(expected, dict):
        return all(_has_types(value[key], kind) for key, kind in expected.items())
    return isinstance(value, expected)


def _check_format(manifest: Manifest, location: str) -> None:
    if manifest.get("format") != FORMAT:
        raise InputError(
            f"{location} holds something other than a Boggle run. Choose another folder."
        )
    if manifest["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"The run in {location} has format version {manifest['format_version']}, "
            f"newer than this release reads ({FORMAT_VERSION}). Upgrade anagramadas."
        )


def read_manifest(folder: Folder) -> Manifest | None:
    """Return the manifest of a run that this release can read, or None if the folder has none."""
    data = read(folder, MANIFEST)
    if data is None:
        return None
    try:
        manifest: Manifest = json.loads(data)
        _check_format(manifest, folder.location)
        if _has_types(manifest, RECORDED):
            return manifest
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise InputError(
        f"{folder.location}/{MANIFEST} is damaged, or is not a run's. "
        "Restore it, or choose another folder."
    )


class Run:
    """The shards that a run had finished when it was opened."""

    location: str
    manifest: Manifest

    def __init__(self, location: StrPath) -> None:
        self._folder = folder_at(location)
        self.location = self._folder.location
        manifest = read_manifest(self._folder)
        if manifest is None:
            maker = either(
                command=f"anagramadas boggle sample -o {location}", python="sample_boards"
            )
            raise InputError(f"There is no run in {location}. Make one with: {maker}")
        self.manifest = manifest
        self._shards = ledger.disjoint(ledger.shards_in(self._folder, ledger.MARKS))
        for table in table_names(self.has_words):
            if lost := set(self._shards) - set(ledger.shards_in(self._folder, table)):
                raise self._needs_mending(min(lost).file(table), "missing")

    def _needs_mending(self, file: str, state: str) -> InputError:
        return InputError(
            f"{self.location}/{file} is {state}. {sample_again()}, and it will be mended."
        )

    @property
    def has_words(self) -> bool:
        """False for a run made with `--no-words`."""
        return bool(self.manifest["settings"]["words"])

    @property
    def boards_done(self) -> int:
        return sum(shard.size for shard in self._shards)

    @property
    def finished(self) -> bool:
        """Whether all the boards that were asked for are there."""
        return bool(self.boards_done >= self.manifest["boards"])

    def _scan(self, table: str) -> pl.LazyFrame:
        files = [shard.file(table) for shard in self._shards]
        return self._folder.scan(files) if files else pl.LazyFrame(schema=TABLES[table])

    def boards(self) -> pl.LazyFrame:
        """Return `board_id, board, words, score, longest`."""
        return self._scan("boards")

    def vocabulary(self) -> pl.LazyFrame:
        """Return `word_id, word, points`."""
        try:
            data = read(self._folder, VOCABULARY_FILE) or b""
            return pl.read_parquet(data, columns=list(VOCABULARY)).lazy()
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            raise self._needs_mending(VOCABULARY_FILE, "missing or damaged") from None

    def words(self) -> pl.LazyFrame:
        """Return `board_id, word_id, word, points`: a row for each word on each board."""
        if not self.has_words:
            raise InputError(
                f"The run in {self.location} was made with {named('words', False)}. "
                "Sample again without it."
            )
        return self._scan("words").join(self.vocabulary(), on="word_id", maintain_order="left")

    def __repr__(self) -> str:
        return f"Run({self.location!r})"


AnyRun = Run | StrPath
"""An open run, or its folder or URL."""


def as_run(option: str, value: AnyRun) -> Run:
    if isinstance(value, Run):
        return value
    if not isinstance(value, str | os.PathLike):
        raise wrong_kind(option, "a run, or its folder or URL", value)
    return Run(value)


def open_run(location: StrPath) -> Run:
    """Open the run in a folder or at an fsspec URL."""
    return as_run("location", location)


def checked_batches(run: Run, table: str, columns: list[str], rows: int) -> Iterator[pl.DataFrame]:
    """Stream one table of a run in order, after checking each shard's file against its mark."""
    import pyarrow.parquet as pq

    for shard in run._shards:
        if not ledger.is_whole(run._folder, shard, [table]):
            raise run._needs_mending(shard.file(table), "damaged")
        with run._folder.reading(shard.file(table)) as file:
            yield from map(pl.DataFrame, pq.ParquetFile(file).iter_batches(rows, columns=columns))


def run_vocabulary(run: Run, min_length: int = 1) -> Vocabulary:
    """Rebuild a run's vocabulary from the run itself, whose corpus may be long gone."""
    words = run.vocabulary().collect()
    words = words.with_columns(
        folded=fold_column(words["word"]),
        per_million=pl.lit(None, pl.Float64),
    )
    return vocabulary_of(words, min_length)
