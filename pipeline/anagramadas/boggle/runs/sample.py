"""Start, resume or extend a run of sampled boards."""

import io
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import ceil

from anagramadas.boggle.boards import written
from anagramadas.boggle.dice import dice_and_shape
from anagramadas.boggle.engine.choice import ENGINES
from anagramadas.boggle.engine.vocabulary import VocabularyOptions
from anagramadas.boggle.runs.manifest import FORMAT, FORMAT_VERSION, Manifest
from anagramadas.boggle.runs.resuming import check_folder, words_and_files
from anagramadas.boggle.runs.shard import Sampling
from anagramadas.boggle.runs.store import Run
from anagramadas.boggle.runs.word_files import FREQUENCIES_FILE
from anagramadas.errors import SystemFailure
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
from anagramadas.shards.lock import held
from anagramadas.shards.threads import require_workers, worker_count
from anagramadas.tables.text import require_encoding
from anagramadas.version import VERSION

log = logging.getLogger(__name__)

BOARDS_PER_SHARD = 100_000
FEWEST_BOARDS_PER_SHARD = 2_000
TRIAL_BOARDS = 2_000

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
    return min(usual, max(FEWEST_BOARDS_PER_SHARD, even_share))


def _record(folder: Folder, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        if read(folder, name) != data:
            write(folder, name, data)
    if FREQUENCIES_FILE not in files:
        folder.remove(FREQUENCIES_FILE)  # If it is there, it is damaged and can't be made again.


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
