"""A run's manifest, which says what kind of run a folder holds, and with which settings."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from anagramadas.base.cache import digest
from anagramadas.base.errors import input_error
from anagramadas.base.files import StrPath
from anagramadas.base.messages import named
from anagramadas.base.version import VERSION
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder, read
from anagramadas.shards.ledger import MANIFEST
from anagramadas.shards.lock import contents

Manifest = dict[str, Any]


def _has_types(value: Any, expected: Any) -> bool:
    if isinstance(expected, dict):
        return all(_has_types(value[key], kind) for key, kind in expected.items())
    return isinstance(value, expected)


def _settings_digest(manifest: Manifest) -> str:
    return digest(json.dumps(manifest["settings"], sort_keys=True))


def file_of_manifest(manifest: Manifest) -> bytes:
    whole = manifest | {"settings_digest": _settings_digest(manifest)}
    return json.dumps(whole, indent=2).encode()


@dataclass(frozen=True, kw_only=True)
class RunFormat:
    """One kind of run."""

    name: str
    version: int
    items: str
    """The entry, and the option, with the number of items that were asked for."""
    recorded: dict[str, Any]
    """The type of each entry that a manifest must have."""
    other_kind: str
    """The message for a `folder` that holds another kind."""
    too_few: str
    """The message for a `folder` that has `reached` more items than the `option` asks for."""

    @property
    def heading(self) -> Manifest:
        return {"format": self.name, "format_version": self.version, "written_by": VERSION}

    def _is_whole(self, manifest: Manifest) -> bool:
        """Check a manifest's entries. Release 1 wrote neither `files` nor `settings_digest`."""
        has_types = _has_types(manifest, self.recorded)
        if not has_types or not isinstance(manifest.get("files", {}), dict):
            return False
        return manifest.get("settings_digest") in (None, _settings_digest(manifest))

    def _check_format(self, manifest: Manifest, location: str) -> None:
        if manifest.get("format") != self.name:
            raise input_error(self.other_kind, folder=location)
        if manifest["format_version"] > self.version:
            raise input_error(
                "The run in {folder} has format version {version}, newer than this release "
                "reads ({supported}). Upgrade anagramadas.",
                folder=location,
                version=manifest["format_version"],
                supported=self.version,
            )

    def read_manifest(self, folder: Folder) -> Manifest | None:
        """Return the manifest of a run that this release can read, or None if there is none."""
        data = read(folder, MANIFEST)
        if data is None:
            return None
        try:
            manifest: Manifest = json.loads(data)
            self._check_format(manifest, folder.location)
            if self._is_whole(manifest):
                return manifest
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            pass
        raise input_error(
            "{folder}/{file} is damaged, or is not a run's. Restore it, or choose another folder.",
            folder=folder.location,
            file=MANIFEST,
        )

    def require_manifest(self, folder: Folder, as_typed: StrPath, maker: str) -> Manifest:
        """Return the manifest. If there is none, name `maker`, the command that makes a run."""
        manifest = self.read_manifest(folder)
        if manifest is None:
            raise input_error(
                "There is no run in {folder}. Make one with: {command}",
                folder=as_typed,
                command=maker,
            )
        return manifest

    def check_folder(
        self, folder: Folder, new: Manifest, describe: Callable[[str, Manifest, Manifest], str]
    ) -> None:
        """Refuse a folder unless it is empty, or holds this same run with no more items.

        `describe` takes the name of a setting that differs, and the old and new manifests.
        """
        entries = contents(folder)
        old = self.read_manifest(folder)
        if old is None and entries:
            raise input_error(
                "{folder} holds {name} and is not a run. Choose a new or empty folder.",
                folder=folder.location,
                name=min(entries),
            )
        old = old or new
        changed = [
            name for name, value in new["settings"].items() if old["settings"].get(name) != value
        ]
        if changed:
            raise input_error(
                "{folder} holds a run with other settings: {differences}. "
                "Use the same settings to resume it, or choose another folder.",
                folder=folder.location,
                differences="; ".join(dict.fromkeys(describe(name, old, new) for name in changed)),
            )
        reached = max((shard.stop for shard in ledger.shards_in(folder, ledger.MARKS)), default=0)
        if reached > new[self.items]:
            option = named(self.items, new[self.items])
            raise input_error(self.too_few, folder=folder.location, reached=reached, option=option)
