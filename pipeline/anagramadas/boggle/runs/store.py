"""A run of sampled boards as it is stored, and opened for reading. Every file read is checked.

A run keeps its own words, so it can be read and extended after its corpus has changed or gone.
"""

import json
import os
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import polars as pl
from polars.io.plugins import register_io_source

from anagramadas.base.cache import digest, parquet_bytes
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import StrPath
from anagramadas.base.messages import _, for_caller, named
from anagramadas.base.notices import warn
from anagramadas.base.threads import in_this_context
from anagramadas.base.validation import wrong_value
from anagramadas.boggle.engine.vocabulary import digest_of, points_of
from anagramadas.letters.columns import fold_column
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder, folder_at, read
from anagramadas.shards.ledger import MANIFEST, Shard, fingerprint

FORMAT = "anagramadas boggle run"
FORMAT_VERSION = 1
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

VOCABULARY_FILE = "vocabulary.parquet"
VOCABULARY = pl.Schema({"word_id": pl.Int32, "word": pl.String, "points": pl.Int32})
FREQUENCIES_FILE = "frequencies.parquet"
FREQUENCIES = pl.Schema({"word_id": pl.Int32, "per_million": pl.Float64})
SCHEMAS = {VOCABULARY_FILE: VOCABULARY, FREQUENCIES_FILE: FREQUENCIES}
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
ROWS_PER_BATCH = 1_000_000


def _has_types(value: Any, expected: Any) -> bool:
    if isinstance(expected, dict):
        return all(_has_types(value[key], kind) for key, kind in expected.items())
    return isinstance(value, expected)


def settings_digest(manifest: Manifest) -> str:
    return digest(json.dumps(manifest["settings"], sort_keys=True))


def _is_whole(manifest: Manifest) -> bool:
    """Check a manifest's entries. Release 1 wrote neither `files` nor `settings_digest`."""
    if not _has_types(manifest, RECORDED) or not isinstance(manifest.get("files", {}), dict):
        return False
    return manifest.get("settings_digest") in (None, settings_digest(manifest))


def _check_format(manifest: Manifest, location: str) -> None:
    if manifest.get("format") != FORMAT:
        raise input_error(
            "{folder} holds something other than a Boggle run. Choose another folder.",
            folder=location,
        )
    if manifest["format_version"] > FORMAT_VERSION:
        raise input_error(
            "The run in {folder} has format version {version}, newer than this release "
            "reads ({supported}). Upgrade anagramadas.",
            folder=location,
            version=manifest["format_version"],
            supported=FORMAT_VERSION,
        )


def read_manifest(folder: Folder) -> Manifest | None:
    """Return the manifest of a run that this release can read, or None if the folder has none."""
    data = read(folder, MANIFEST)
    if data is None:
        return None
    try:
        manifest: Manifest = json.loads(data)
        _check_format(manifest, folder.location)
        if _is_whole(manifest):
            return manifest
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise input_error(
        "{folder}/{file} is damaged, or is not a run's. Restore it, or choose another folder.",
        folder=folder.location,
        file=MANIFEST,
    )


def file_error(folder: Folder, file: str, *, is_missing: bool) -> InputError:
    path = f"{folder.location}/{file}"
    fault = _("{file} is missing.", file=path) if is_missing else _("{file} is damaged.", file=path)
    fix = for_caller(
        command=_("Run the `boggle sample` command that made it again to repair it."),
        python=_("Repeat the call to sample_boards that made it to repair it."),
    )
    return InputError(f"{fault} {fix}")


def file_of(words: pl.DataFrame, name: str) -> bytes:
    return parquet_bytes(words.select(*SCHEMAS[name]), "zstd")


def _is_as_recorded(words: pl.DataFrame, manifest: Manifest) -> bool:
    """Check a vocabulary by its words' digest, from which its other columns follow."""
    if words.schema != VOCABULARY or words["word"].has_nulls():
        return False
    if digest_of(words["word"]) != manifest["corpus"]["vocabulary"]:
        return False
    ids = pl.int_range(words.height, eager=True)
    points = points_of(fold_column(words["word"]))
    return words["word_id"].equals(ids) and words["points"].equals(points)


def _is_a_whole_vocabulary(data: bytes, manifest: Manifest) -> bool:
    # pyarrow goes first because it raises on bad bytes, where polars may panic.
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        table = pq.ParquetFile(BytesIO(data)).read()
        table.validate(full=True)
    except (pa.ArrowException, OSError, ValueError):
        return False
    return _is_as_recorded(pl.DataFrame(table), manifest)


def checked_bytes(folder: Folder, manifest: Manifest, name: str) -> bytes | None:
    """Return one of the two files, or None if it is missing or damaged."""
    data = read(folder, name)
    if data is None:
        return None
    if name in manifest.get("files", {}):
        is_whole = manifest["files"][name] == fingerprint(BytesIO(data))
    else:  # Release 1 recorded no checksum, and no frequencies.
        is_whole = name == VOCABULARY_FILE and _is_a_whole_vocabulary(data, manifest)
    return data if is_whole else None


def table_of(data: bytes) -> pl.DataFrame:
    """Read checked bytes, with the reader that checked them."""
    import pyarrow.parquet as pq

    return pl.DataFrame(pq.ParquetFile(BytesIO(data)).read())


def table_names(with_words: bool) -> list[str]:
    return ["boards", "words"] if with_words else ["boards"]


class Run:
    """The shards that a run had finished when it was opened."""

    location: str
    manifest: Manifest

    def __init__(self, location: StrPath) -> None:
        self._folder = folder_at(location)
        self.location = self._folder.location
        manifest = read_manifest(self._folder)
        if manifest is None:
            maker = for_caller(
                command=f"anagramadas boggle sample -o {location}", python="sample_boards"
            )
            raise input_error(
                "There is no run in {folder}. Make one with: {command}",
                folder=location,
                command=maker,
            )
        self.manifest = manifest
        self._shards = ledger.disjoint(ledger.shards_in(self._folder, ledger.MARKS))
        for table in table_names(self.has_words):
            if lost := set(self._shards) - set(ledger.shards_in(self._folder, table)):
                raise file_error(self._folder, min(lost).file(table), is_missing=True)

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
        # polars reads on threads of its own, which don't know the caller's language.
        source = in_this_context(partial(_scanned, self, table))
        return register_io_source(source, schema=TABLES[table])

    def boards(self) -> pl.LazyFrame:
        """Return `board_id, board, words, score, longest`."""
        return self._scan("boards")

    def vocabulary(self) -> pl.LazyFrame:
        """Return `word_id, word, points`."""
        return word_table(self, VOCABULARY_FILE).lazy()

    def words(self) -> pl.LazyFrame:
        """Return `board_id, word_id, word, points`: a row for each word on each board."""
        require_words(self, "words()")
        return self._scan("words").join(self.vocabulary(), on="word_id", maintain_order="left")

    def __repr__(self) -> str:
        return f"Run({self.location!r})"


AnyRun = Run | StrPath
"""An open run, or its folder or URL."""


def as_run(option: str, value: AnyRun) -> Run:
    if isinstance(value, Run):
        return value
    if not isinstance(value, str | os.PathLike):
        raise wrong_value(
            "{option} must be a run, or its folder or URL, not {value!r}.", option, value
        )
    return Run(value)


def open_run(location: StrPath) -> Run:
    """Open the run in a folder or at an fsspec URL."""
    return as_run("location", location)


def require_words(run: Run, option: str) -> None:
    """Refuse a run that has only its boards' totals, naming the option that needs more."""
    if not run.has_words:
        raise input_error(
            "The run in {folder} was made with {flag}, and {option} needs each board's words. "
            "Sample again without {flag}, into another folder.",
            folder=run.location,
            flag=named("words", False),
            option=named(option),
        )


def warn_if_unfinished(run: Run) -> None:
    if not run.finished:
        boards = {"done": run.boards_done, "total": run.manifest["boards"]}
        warn("{folder} is unfinished: {done:,} of {total:,} boards.", folder=run.location, **boards)


def stored_paths(run: Run) -> list[Path]:
    """Return the files and folders of a run that no output may take the place of."""
    return [Path(run.location, name) for name in (*TABLES, *SCHEMAS)]


def shards_of(run: Run) -> list[Shard]:
    return run._shards


def word_table(run: Run, name: str) -> pl.DataFrame:
    """Read the vocabulary or the frequencies."""
    data = checked_bytes(run._folder, run.manifest, name)
    if data is None:
        raise file_error(run._folder, name, is_missing=name not in run._folder.names())
    return table_of(data)


def checked_batches(
    run: Run, shards: Iterable[Shard], table: str, columns: list[str], rows: int | None = None
) -> Iterator[pl.DataFrame]:
    """Stream one table of some shards in order, after checking each file against its mark."""
    import pyarrow.parquet as pq

    for shard in shards:
        try:
            with run._folder.reading(shard.file(table)) as file:
                if not ledger.matches_mark(run._folder, shard, table, file):
                    raise file_error(run._folder, shard.file(table), is_missing=False)
                batches = pq.ParquetFile(file).iter_batches(rows or ROWS_PER_BATCH, columns=columns)
                yield from map(pl.DataFrame, batches)
        except FileNotFoundError:
            raise file_error(run._folder, shard.file(table), is_missing=True) from None


def _may_pass(shard: Shard, condition: pl.Expr | None) -> bool:
    """Tell from its ids alone whether a shard need be read, so that one board is quick to get."""
    if condition is None or set(condition.meta.root_names()) != {"board_id"}:
        return True
    ids = pl.select(board_id=pl.int_range(shard.start, shard.stop))
    return not ids.filter(condition).is_empty()


def _scanned(
    run: Run,
    table: str,
    columns: list[str] | None,
    condition: pl.Expr | None,
    first_rows: int | None,
    _batch_size: int | None,
) -> Iterator[pl.DataFrame]:
    """Give polars what a query wants of a table. It takes `first_rows` before the condition."""
    columns = columns or list(TABLES[table])
    shards = (shard for shard in run._shards if first_rows or _may_pass(shard, condition))
    for batch in checked_batches(run, shards, table, columns):
        if first_rows is not None:
            batch = batch.head(first_rows)
            first_rows -= batch.height
        yield batch if condition is None else batch.filter(condition)
        if first_rows == 0:
            return
