"""What describes a run: its manifest, and the files of its words and how common they are.

A run keeps its own words, so it can be read and extended after its corpus has changed or gone.
"""

import json
from io import BytesIO
from typing import Any

import polars as pl

from anagramadas.base.cache import digest, parquet_bytes
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import _, either
from anagramadas.boggle.engine.vocabulary import digest_of, points_of
from anagramadas.letters.columns import fold_column
from anagramadas.shards.folder import Folder, read
from anagramadas.shards.ledger import MANIFEST, fingerprint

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


def _has_types(value: Any, expected: Any) -> bool:
    if isinstance(expected, dict):
        return all(_has_types(value[key], kind) for key, kind in expected.items())
    return isinstance(value, expected)


def settings_digest(manifest: Manifest) -> str:
    return digest(json.dumps(manifest["settings"], sort_keys=True))


def _is_whole(manifest: Manifest) -> bool:
    """Check all that is checkable. Release 1 wrote neither `files` nor `settings_digest`."""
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


def needs_mending(folder: Folder, file: str, *, is_missing: bool) -> InputError:
    path = f"{folder.location}/{file}"
    fault = _("{file} is missing.", file=path) if is_missing else _("{file} is damaged.", file=path)
    fix = either(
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
