"""What a run finds in its folder: whether it can go on there, and with which words."""

import json
import logging
from io import BytesIO

from anagramadas.boggle.engine.vocabulary import Vocabulary, vocabulary_of
from anagramadas.boggle.runs.manifest import Manifest, read_manifest, settings_digest
from anagramadas.boggle.runs.word_files import (
    FREQUENCIES_FILE,
    SCHEMAS,
    VOCABULARY_FILE,
    checked_bytes,
    file_of,
    table_of,
)
from anagramadas.boggle.runs.words import with_folded
from anagramadas.errors import InputError
from anagramadas.options import named
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder
from anagramadas.shards.lock import contents

log = logging.getLogger(__name__)

# The settings that are switches, with the value that each has when it is given
SWITCHES = {"words": False, "all_forms": True}


def _difference(setting: str, old: Manifest, new: Manifest) -> str:
    there = old["settings"][setting]
    here = new["settings"][setting]
    if setting == "dice":
        names = f"there: {old['dice_name']}; here: {new['dice_name']}"
        return f"{named('dice')} has other faces ({names})"
    if setting in SWITCHES:
        given = "given" if there == SWITCHES[setting] else "not given"
        return f"{named(setting, SWITCHES[setting])} was {given} there"
    return f"{named(setting)} is {there} there and {here} here"


def _differences(old: Manifest, new: Manifest) -> list[str]:
    changed = [name for name, value in new["settings"].items() if old["settings"][name] != value]
    return [_difference(setting, old, new) for setting in changed]


def check_folder(folder: Folder, manifest: Manifest) -> None:
    """Refuse a folder that holds anything but the same run, or more of it than is asked for."""
    entries = contents(folder)
    existing = read_manifest(folder)
    if existing is None and entries:
        raise InputError(
            f"{folder.location} holds {min(entries)} and is not a run. "
            "Choose a new or empty folder."
        )
    if existing is not None and (differences := _differences(existing, manifest)):
        raise InputError(
            f"{folder.location} holds a run with other settings: {'; '.join(differences)}. "
            "Use the same settings to resume it, or choose another folder."
        )
    reached = max((shard.stop for shard in ledger.shards_in(folder, ledger.MARKS)), default=0)
    if reached > manifest["boards"]:
        raise InputError(
            f"{folder.location} already reaches {reached:,} boards, "
            f"more than {named('boards', manifest['boards'])}. "
            "Ask for at least that many, or choose another folder."
        )


def _begun_run(folder: Folder) -> Manifest | None:
    """Return the manifest of a run that has a shard, and so is bound to its words."""
    return read_manifest(folder) if ledger.shards_in(folder, ledger.MARKS) else None


def _whole_files(folder: Folder, begun: Manifest) -> dict[str, bytes]:
    files = {}
    for name in SCHEMAS:
        if data := checked_bytes(folder, begun, name):
            files[name] = data
        elif name in begun.get("files", [VOCABULARY_FILE]):
            log.warning("%s/%s is damaged or missing.", folder.location, name)
    return files


def _own_vocabulary(folder: Folder, begun: Manifest, files: dict[str, bytes]) -> Vocabulary:
    if VOCABULARY_FILE not in files:
        raise InputError(
            f"{folder.location}/{VOCABULARY_FILE} is damaged or missing, and can't be made again, "
            f"since the corpus has other words. Restore the file, give the {named('corpus')} of "
            f"fingerprint {begun['corpus']['fingerprint']}, or choose another folder."
        )
    log.info(
        "The corpus has other words than this run was begun with, so the run goes on with its own "
        "vocabulary. To use the corpus's words, choose another folder."
    )
    if FREQUENCIES_FILE in begun.get("files", {}) and FREQUENCIES_FILE not in files:
        log.warning("Its frequencies can't be made again. From now on it takes a corpus's.")
    return vocabulary_of(with_folded(table_of(files[VOCABULARY_FILE])))


def _with_manifest(manifest: Manifest, files: dict[str, bytes]) -> dict[str, bytes]:
    """Add a manifest that vouches for the files. It goes first, since it makes the folder a run."""
    checksums = {name: ledger.fingerprint(BytesIO(data)) for name, data in files.items()}
    whole = manifest | {"settings_digest": settings_digest(manifest), "files": checksums}
    return {ledger.MANIFEST: json.dumps(whole, indent=2).encode()} | files


def words_and_files(
    folder: Folder, manifest: Manifest, vocabulary: Vocabulary
) -> tuple[Vocabulary, dict[str, bytes]]:
    """Return the words that the run is to go on with, and the files that record it, in order.

    A new run takes the corpus's `vocabulary`. One that has begun keeps its own.
    """
    kept = {}
    if begun := _begun_run(folder):
        manifest = manifest | {"corpus": begun["corpus"]}
        kept = _whole_files(folder, begun)
        if begun["corpus"]["vocabulary"] != vocabulary.digest:
            return _own_vocabulary(folder, begun, kept), _with_manifest(manifest, kept)
        if kept.keys() < begun.get("files", {}).keys() | {VOCABULARY_FILE}:
            log.info("That will be made again from the corpus.")
    files = {name: kept.get(name) or file_of(vocabulary.words, name) for name in SCHEMAS}
    return vocabulary, _with_manifest(manifest, files)
