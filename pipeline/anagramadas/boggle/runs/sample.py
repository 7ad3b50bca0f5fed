"""Start, resume or extend a run of sampled boards."""

import io
import json
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil

from anagramadas.boggle.boards import written
from anagramadas.boggle.dice import dice_and_shape
from anagramadas.boggle.engine.choice import ENGINES
from anagramadas.boggle.engine.vocabulary import VocabularyOptions
from anagramadas.boggle.runs import store
from anagramadas.boggle.runs.shard import Sampling
from anagramadas.boggle.runs.store import Manifest, Run
from anagramadas.errors import InputError, SystemFailure
from anagramadas.files import StrPath, refuse_overwrite
from anagramadas.options import (
    MOST_SEED,
    named,
    require_choice,
    require_int,
    require_int_or_none,
    require_text,
    wrong_kind,
)
from anagramadas.shards import ledger, runner
from anagramadas.shards.executors import executor_for
from anagramadas.shards.folder import Folder, folder_at, read, write
from anagramadas.shards.lock import contents, held
from anagramadas.shards.threads import require_workers, worker_count
from anagramadas.tables.text import require_encoding
from anagramadas.version import VERSION

log = logging.getLogger(__name__)

BOARDS_PER_SHARD = 100_000
FEWEST_BOARDS_PER_SHARD = 2_000
TRIAL_BOARDS = 2_000
# The settings that are switches, with the value that each has when it is given
SWITCHES = {"words": False, "all_forms": True}

Progress = Callable[[int], None]
"""Called with the number of boards finished, the first time before any new work."""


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
        require_int("boards", self.boards, 1, ledger.MOST_ITEMS)
        if not isinstance(self.output, str | os.PathLike):
            raise wrong_kind("output", "a folder or URL", self.output)
        require_int("seed", self.seed, 0, MOST_SEED)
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
        "format": store.FORMAT,
        "format_version": store.FORMAT_VERSION,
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
    differences = [_difference(setting, old, new) for setting in changed]
    # These two settings change the words too, and are already named.
    is_explained = "min_length" in changed or "all_forms" in changed
    if old["corpus"]["vocabulary"] != new["corpus"]["vocabulary"] and not is_explained:
        there = old["corpus"]["fingerprint"]
        here = new["corpus"]["fingerprint"]
        differences.append(
            f"the corpus has other words (fingerprint {there} there and {here} here)"
        )
    return differences


def _check_folder(folder: Folder, manifest: Manifest) -> None:
    """Refuse a folder that holds anything but the same run, or more of it than is asked for."""
    entries = contents(folder)
    existing = store.read_manifest(folder)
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
    return min(usual, max(FEWEST_BOARDS_PER_SHARD, even_share))


def _record(job: Sampling, manifest: Manifest) -> None:
    """Write the manifest, which makes the folder a run, and then the vocabulary."""
    vocabulary = io.BytesIO()
    job.vocabulary.words.select(*store.VOCABULARY).write_parquet(vocabulary, compression_level=1)
    files = {
        ledger.MANIFEST: json.dumps(manifest, indent=2).encode(),
        store.VOCABULARY_FILE: vocabulary.getvalue(),
    }
    for name, data in files.items():
        if read(job.folder, name) != data:
            write(job.folder, name, data)


def _make_missing_shards(
    job: Sampling, execute: runner.Executor, options: SampleOptions, progress: Progress
) -> None:
    whole = runner.whole_shards(job, execute)
    done = sum(shard.size for shard in whole)
    if done:
        log.info("%s of %s boards are already there.", f"{done:,}", f"{options.boards:,}")
    progress(done)
    missing = ledger.missing(whole, int(options.boards), _shard_size(job, options))
    for shard in execute(runner.make_shard, missing):
        done += shard.size
        progress(done)


def sample_boards(options: SampleOptions, progress: Progress | None = None) -> Run:
    """Roll and solve boards into the folder or URL `output`, doing only those that it lacks."""
    job = _sampling(options)
    manifest = _manifest(job, options)
    _check_folder(job.folder, manifest)
    if options.check_space:
        _check_space(job, options.boards)
    with held(job.folder):
        _check_folder(job.folder, manifest)  # Another run may have started since the first check.
        with executor_for(job, options.workers, options.scheduler) as execute:
            _record(job, manifest)
            _make_missing_shards(job, execute, options, progress or (lambda _: None))
        job.folder.clear_scratch()
        return Run(job.folder.location)
