"""A run's manifest: its settings, and what vouches for its vocabulary."""

import json
from typing import Any

from anagramadas.errors import InputError
from anagramadas.options import either
from anagramadas.shards.folder import Folder, read
from anagramadas.shards.ledger import MANIFEST
from anagramadas.staging import digest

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


def settings_digest(manifest: Manifest) -> str:
    return digest(json.dumps(manifest["settings"], sort_keys=True))


def _is_whole(manifest: Manifest) -> bool:
    """Check all that is checkable. Release 1 wrote neither `files` nor `settings_digest`."""
    if not _has_types(manifest, RECORDED) or not isinstance(manifest.get("files", {}), dict):
        return False
    return manifest.get("settings_digest") in (None, settings_digest(manifest))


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
        if _is_whole(manifest):
            return manifest
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise InputError(
        f"{folder.location}/{MANIFEST} is damaged, or is not a run's. "
        "Restore it, or choose another folder."
    )


def needs_mending(folder: Folder, file: str, state: str) -> InputError:
    return InputError(
        f"{folder.location}/{file} is {state}. {sample_again()}, and it will be mended."
    )
