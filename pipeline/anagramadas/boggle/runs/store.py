"""A run of sampled boards, opened for reading."""

import json
from collections.abc import Iterator
from typing import Any

import polars as pl

from anagramadas.errors import InputError
from anagramadas.files import StrPath
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder, folder_at, read
from anagramadas.shards.ledger import MANIFEST

FORMAT, FORMAT_VERSION = "anagramadas boggle run", 1
VOCABULARY_FILE = "vocabulary.parquet"
VOCABULARY = pl.Schema({"word_id": pl.Int32, "word": pl.String, "points": pl.Int32})
TABLES = {
    "boards": pl.Schema(
        {
            "board_id": pl.Int64,
            "board": pl.String,
            "words": pl.Int32,
            "score": pl.Int32,
            "longest": pl.Int32,
        }
    ),
    "words": pl.Schema({"board_id": pl.Int64, "word_id": pl.Int32}),
}
RECORDED: dict[str, dict[str, type]] = {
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
MEND = "Run the `boggle sample` command that made it again, and it will be mended."


def read_manifest(folder: Folder) -> dict[str, Any] | None:
    """Return the manifest of a run that this release can read, or None if the folder has no manifest."""
    if (data := read(folder, MANIFEST)) is None:
        return None
    try:
        manifest: dict[str, Any] = json.loads(data)
        if manifest.get("format") != FORMAT:
            raise InputError(
                f"{folder.location} holds something other than a Boggle run. Choose another folder."
            )
        if manifest["format_version"] > FORMAT_VERSION:
            raise InputError(
                f"The run in {folder.location} has format version {manifest['format_version']}, newer than this "
                f"release reads ({FORMAT_VERSION}). Upgrade anagramadas."
            )
        values = [
            (manifest[part][key], kind)
            for part, keys in RECORDED.items()
            for key, kind in keys.items()
        ]
        if all(
            isinstance(*pair)
            for pair in [*values, (manifest["boards"], int), (manifest["dice_name"], str)]
        ):
            return manifest
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise InputError(
        f"{folder.location}/{MANIFEST} is damaged, or is not a run's. Restore it, or choose another folder."
    )


class Run:
    """The shards that a run had finished when it was opened."""

    location: str
    manifest: dict[str, Any]

    def __init__(self, location: StrPath) -> None:
        self._folder = folder_at(location)
        self.location = self._folder.location
        manifest = read_manifest(self._folder)
        if manifest is None:
            raise InputError(
                f"There is no run in {location}. Make one with: anagramadas boggle sample -o {location}"
            )
        self.manifest = manifest
        self._tables = list(TABLES) if self.has_words else ["boards"]
        self._shards = ledger.disjoint(ledger.shards_in(self._folder, ledger.MARKS))
        for table in self._tables:
            if lost := set(self._shards) - ledger.shards_in(self._folder, table).keys():
                raise InputError(f"{self.location}/{min(lost).file(table)} is missing. {MEND}")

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
            return pl.read_parquet(
                read(self._folder, VOCABULARY_FILE) or b"", columns=list(VOCABULARY)
            ).lazy()
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            raise InputError(
                f"{self.location}/{VOCABULARY_FILE} is missing or damaged. {MEND}"
            ) from None

    def words(self) -> pl.LazyFrame:
        """Return `board_id, word_id, word, points`: a row for each word on each board."""
        if not self.has_words:
            raise InputError(
                f"The run in {self.location} was made with --no-words. Sample again without it."
            )
        return self._scan("words").join(self.vocabulary(), on="word_id", maintain_order="left")

    def __repr__(self) -> str:
        return f"Run({self.location!r})"


def open_run(location: StrPath) -> Run:
    """Open the run in a folder or at an fsspec URL."""
    return Run(location)


def checked_batches(run: Run, table: str, columns: list[str], rows: int) -> Iterator[pl.DataFrame]:
    """Stream one table of a run in order, after checking each shard's file against its mark."""
    import pyarrow.parquet as pq

    folder = folder_at(run.location)
    for shard in run._shards:
        if not ledger.is_whole(folder, shard, [table]):
            raise InputError(f"{run.location}/{shard.file(table)} is damaged. {MEND}")
        with folder.reading(shard.file(table)) as file:
            yield from map(pl.DataFrame, pq.ParquetFile(file).iter_batches(rows, columns=columns))
