"""A run's own words and how common they are, which outlive the corpus that they came from."""

from io import BytesIO

import polars as pl

from anagramadas.boggle.engine.vocabulary import digest_of, points_of
from anagramadas.boggle.runs.manifest import Manifest
from anagramadas.letters.columns import fold_column
from anagramadas.shards.folder import Folder, read
from anagramadas.shards.ledger import fingerprint
from anagramadas.staging import parquet_bytes

VOCABULARY_FILE = "vocabulary.parquet"
VOCABULARY = pl.Schema({"word_id": pl.Int32, "word": pl.String, "points": pl.Int32})
FREQUENCIES_FILE = "frequencies.parquet"
FREQUENCIES = pl.Schema({"word_id": pl.Int32, "per_million": pl.Float64})
SCHEMAS = {VOCABULARY_FILE: VOCABULARY, FREQUENCIES_FILE: FREQUENCIES}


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
