"""A run of sampled boards as it is stored, and opened for reading. Every file read is checked.

A run keeps its own words, so it can be read and extended after its corpus has changed or gone.
"""

import os
from io import BytesIO
from pathlib import Path

import polars as pl

from anagramadas.base.cache import parquet_bytes
from anagramadas.base.errors import input_error
from anagramadas.base.files import StrPath
from anagramadas.base.messages import N_, _, for_caller, named
from anagramadas.base.notices import warn
from anagramadas.base.validation import wrong_value
from anagramadas.boggle.engine.vocabulary import digest_of, points_of
from anagramadas.letters.columns import fold_column
from anagramadas.shards.folder import Folder, folder_at, read
from anagramadas.shards.ledger import fingerprint
from anagramadas.shards.manifest import Manifest, RunFormat
from anagramadas.shards.tables import StoredTables

FORMAT = RunFormat(
    name="anagramadas boggle run",
    version=1,
    items="boards",
    recorded={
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
    },
    other_kind=N_("{folder} holds something other than a Boggle run. Choose another folder."),
    too_few=N_(
        "{folder} already reaches {reached:,} boards, more than {option}. "
        "Ask for at least that many, or choose another folder."
    ),
)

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


def _how_to_repair() -> str:
    return for_caller(
        command=_("Run the `boggle sample` command that made it again to repair it."),
        python=_("Repeat the call to sample_boards that made it to repair it."),
    )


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
        folder = folder_at(location)
        self.location = folder.location
        maker = for_caller(
            command=f"anagramadas boggle sample -o {location}", python="sample_boards"
        )
        self.manifest = FORMAT.require_manifest(folder, location, maker)
        schemas = {table: TABLES[table] for table in table_names(self.has_words)}
        self._tables = StoredTables(folder, schemas, _how_to_repair)

    @property
    def has_words(self) -> bool:
        """False for a run made with `--no-words`."""
        return bool(self.manifest["settings"]["words"])

    @property
    def boards_done(self) -> int:
        return self._tables.items

    @property
    def finished(self) -> bool:
        """Whether all the boards that were asked for are there."""
        return bool(self.boards_done >= self.manifest["boards"])

    def boards(self) -> pl.LazyFrame:
        """Return `board_id, board, words, score, longest`."""
        return self._tables.scan("boards")

    def vocabulary(self) -> pl.LazyFrame:
        """Return `word_id, word, points`."""
        return word_table(self, VOCABULARY_FILE).lazy()

    def words(self) -> pl.LazyFrame:
        """Return `board_id, word_id, word, points`: a row for each word on each board."""
        require_words(self, "words()")
        return self._tables.scan("words").join(
            self.vocabulary(), on="word_id", maintain_order="left"
        )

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


def tables_of(run: Run) -> StoredTables:
    return run._tables


def word_table(run: Run, name: str) -> pl.DataFrame:
    """Read the vocabulary or the frequencies."""
    folder = run._tables.folder
    data = checked_bytes(folder, run.manifest, name)
    if data is None:
        raise run._tables.file_error(name, is_missing=name not in folder.names())
    return table_of(data)
