"""Start, resume or extend a run of sampled boards."""

import io
import json
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from io import BytesIO
from math import ceil

from anagramadas.base.errors import InputError, SystemFailure
from anagramadas.base.files import StrPath, refuse_overwrite
from anagramadas.base.threads import require_workers, worker_count
from anagramadas.base.validation import (
    MAX_SEED,
    named,
    require_choice,
    require_int,
    require_int_or_none,
    require_text,
    wrong_kind,
)
from anagramadas.base.version import VERSION
from anagramadas.boggle.boards import written
from anagramadas.boggle.dice import dice_and_shape
from anagramadas.boggle.engine.choice import ENGINES
from anagramadas.boggle.engine.vocabulary import Vocabulary, VocabularyOptions, vocabulary_of
from anagramadas.boggle.runs.manifest import (
    FORMAT,
    FORMAT_VERSION,
    FREQUENCIES_FILE,
    SCHEMAS,
    VOCABULARY_FILE,
    Manifest,
    checked_bytes,
    file_of,
    read_manifest,
    settings_digest,
    table_of,
)
from anagramadas.boggle.runs.shard import Sampling
from anagramadas.boggle.runs.store import Run
from anagramadas.boggle.runs.words import with_folded
from anagramadas.shards import executors, ledger
from anagramadas.shards.folder import Folder, folder_at, read, write
from anagramadas.shards.lock import contents, held
from anagramadas.shards.runner import executor_for, make_shard, whole_shards
from anagramadas.tables.read.encoding import require_encoding

log = logging.getLogger(__name__)


# The settings that are switches, with the value that each has when it is given
SWITCHES = {"words": False, "all_forms": True}


BOARDS_PER_SHARD = 100_000
MIN_BOARDS_PER_SHARD = 2_000
TRIAL_BOARDS = 2_000

Progress = Callable[[int], None]
"""Called with the number of boards finished, the first time before any new work."""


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


@dataclass(frozen=True, kw_only=True)
class SampleOptions(VocabularyOptions):
    boards: int
    output: StrPath
    # A run holds every word, so these two are no options of it.
    min_frequency: None = field(default=None, init=False)
    clean: bool = field(default=False, init=False)
    size: str | None = None
    dice: StrPath | None = None
    seed: int = 0
    words: bool = True
    engine: str = "kernel"
    workers: int | None = None
    scheduler: str | None = None
    shard_size: int | None = None
    check_space: bool = True
    encoding: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_int("boards", self.boards, 1, ledger.MAX_ITEMS)
        if not isinstance(self.output, str | os.PathLike):
            raise wrong_kind("output", "a folder or URL", self.output)
        require_int("seed", self.seed, 0, MAX_SEED)
        require_choice("engine", self.engine, ENGINES)
        require_workers(self.workers)
        require_text("scheduler", self.scheduler)
        require_int_or_none("shard_size", self.shard_size, 1)
        require_encoding(self.encoding)


def _sampling(options: SampleOptions) -> Sampling:
    corpus = options.opened_corpus
    folder = folder_at(options.output)
    refuse_overwrite(folder.location, [corpus.path])
    dice, shape = dice_and_shape(options.dice, options.size, corpus.language, options.encoding)
    return Sampling(
        folder=folder,
        dice=dice,
        shape=shape,
        seed=int(options.seed),
        vocabulary=options.open_vocabulary(),
        with_words=bool(options.words),
        engine=options.engine,
    )


def _manifest(job: Sampling, options: SampleOptions) -> Manifest:
    corpus = options.opened_corpus
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "written_by": VERSION,
        "boards": int(options.boards),
        "dice_name": job.dice.name,
        "settings": {
            "size": str(job.shape),
            "dice": ["".join(map(written, die)) for die in job.dice.dice],
            "seed": job.seed,
            "words": job.with_words,
            "min_length": int(options.min_length),
            "all_forms": bool(options.all_forms),
        },
        "corpus": {
            "fingerprint": corpus.fingerprint,
            "vocabulary": job.vocabulary.digest,
            "language": corpus.language,
            "kind": corpus.manifest["kind"],
        },
    }


def _check_space(job: Sampling, boards: int) -> None:
    """Write a trial shard to memory, and refuse a run that at its rate would not fit."""
    free = job.folder.free_bytes()
    boards_left = boards - sum(shard.size for shard in ledger.shards_in(job.folder, ledger.MARKS))
    trial = ledger.Shard(0, job.shape.as_much_work_as(TRIAL_BOARDS))
    if free is None or boards_left <= trial.size:
        return
    buffers = {table: io.BytesIO() for table in job.tables}
    for _ in job.write(trial, buffers):
        pass
    bytes_per_board = sum(buffer.tell() for buffer in buffers.values()) / trial.size
    needed = bytes_per_board * boards_left
    if needed > free:
        raise SystemFailure(
            f"This run won't fit on the disk: it needs about {needed / 1e6:,.0f} MB, "
            f"and {job.folder.location} has {free / 1e6:,.0f} MB free. "
            f"Use fewer {named('boards')}, {named('words', False)} or another disk, "
            f"or pass {named('check_space', False)}."
        )


def _shard_size(job: Sampling, options: SampleOptions) -> int:
    if options.shard_size:
        return int(options.shard_size)
    # A short run is cut finer, so that every worker has two shards of it.
    even_share = ceil(options.boards / (2 * worker_count(options.workers)))
    usual = job.shape.as_much_work_as(BOARDS_PER_SHARD)
    return min(usual, max(MIN_BOARDS_PER_SHARD, even_share))


def _record(folder: Folder, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        if read(folder, name) != data:
            write(folder, name, data)
    if FREQUENCIES_FILE not in files:
        folder.remove(FREQUENCIES_FILE)  # If it is there, it is damaged and can't be made again.


def _make_missing_shards(
    job: Sampling, execute: executors.Executor, options: SampleOptions, progress: Progress
) -> None:
    whole = whole_shards(job, execute)
    done = sum(shard.size for shard in whole)
    if done:
        log.info("%s of %s boards are already there.", f"{done:,}", f"{options.boards:,}")
    progress(done)
    missing = ledger.missing(whole, int(options.boards), _shard_size(job, options))
    for shard in execute(make_shard, missing):
        done += shard.size
        progress(done)


def sample_boards(options: SampleOptions, progress: Progress | None = None) -> Run:
    """Roll and solve boards into the folder or URL `output`, doing only those that it lacks."""
    job = _sampling(options)
    manifest = _manifest(job, options)
    check_folder(job.folder, manifest)
    if options.check_space:
        _check_space(job, options.boards)
    with held(job.folder) as require_held:
        check_folder(job.folder, manifest)  # Another run may have started since the first check.
        vocabulary, files = words_and_files(job.folder, manifest, job.vocabulary)
        job = replace(job, vocabulary=vocabulary)
        with executor_for(job, options.workers, options.scheduler, require_held) as execute:
            _record(job.folder, files)
            _make_missing_shards(job, execute, options, progress or (lambda _: None))
        job.folder.clear_scratch()
        return Run(job.folder.location)
