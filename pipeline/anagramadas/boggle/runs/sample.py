"""Start, resume or extend a run of sampled boards."""

import io
import json
import logging
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from anagramadas.boggle.boards import written
from anagramadas.boggle.dice import dice_and_shape
from anagramadas.boggle.engine.choice import engine_named
from anagramadas.boggle.engine.trie import SHORTEST_WORD, open_vocabulary
from anagramadas.boggle.runs import store
from anagramadas.boggle.runs.shard import Sampling, scaled
from anagramadas.corpus.locate import open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError, SystemFailure, require_between
from anagramadas.files import DESKTOP_LITTER, StrPath, refuse_overwrite
from anagramadas.shards import ledger, runner
from anagramadas.shards.folder import SCRATCH, Folder, folder_at, read, write
from anagramadas.shards.lock import LOCK, held
from anagramadas.shards.threads import worker_count
from anagramadas.version import VERSION

log = logging.getLogger(__name__)

SHARD_BOARDS, TRIAL_BOARDS = 100_000, 2_000


def _differences(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    found = []
    for key, value in new["settings"].items():
        if (was := old["settings"][key]) == value:
            continue
        if key == "dice":
            found.append(
                f"--dice has other faces (there: {old['dice_name']}; here: {new['dice_name']})"
            )
        elif key in ("words", "all_forms"):
            flag, there = ("--no-words", not was) if key == "words" else ("--all-forms", was)
            found.append(f"{flag} was {'given' if there else 'not given'} there")
        else:
            found.append(f"--{key.replace('_', '-')} is {was} there and {value} here")
    same_filter = all(
        old["settings"][key] == new["settings"][key] for key in ("min_length", "all_forms")
    )
    if same_filter and old["corpus"]["vocabulary"] != new["corpus"]["vocabulary"]:
        there, here = old["corpus"]["fingerprint"], new["corpus"]["fingerprint"]
        found.append(f"the corpus has other words (fingerprint {there} there and {here} here)")
    return found


def _check_folder(folder: Folder, manifest: dict[str, Any]) -> None:
    """Refuse a folder that holds anything but the same run, or more of it than is asked for."""
    entries = folder.sizes().keys() - {LOCK, SCRATCH, *DESKTOP_LITTER}
    existing = store.read_manifest(folder)
    if existing is None and entries:
        raise InputError(
            f"{folder.location} holds {min(entries)} and is not a run. Choose a new or empty folder."
        )
    if existing is not None and (differences := _differences(existing, manifest)):
        raise InputError(
            f"{folder.location} holds a run with other settings: {'; '.join(differences)}. "
            "Use the same settings to resume it, or choose another folder."
        )
    reached = max((shard.stop for shard in ledger.shards_in(folder, ledger.MARKS)), default=0)
    if reached > manifest["boards"]:
        raise InputError(
            f"{folder.location} already reaches {reached:,} boards, more than --boards {manifest['boards']:,}. "
            "Ask for at least that many, or choose another folder."
        )


def _check_space(job: Sampling, total: int) -> None:
    """Write a trial shard to memory, and refuse a run that at its rate would not fit."""
    free = job.folder.free_bytes()
    left = total - sum(shard.size for shard in ledger.shards_in(job.folder, ledger.MARKS))
    trial = ledger.Shard(0, scaled(TRIAL_BOARDS, job.shape))
    if free is None or left <= trial.size:
        return
    buffers = {table: io.BytesIO() for table in job.tables}
    deque(job.write(trial, buffers), maxlen=0)
    needed = sum(buffer.tell() for buffer in buffers.values()) / trial.size * left
    if needed > free:
        raise SystemFailure(
            f"This run won't fit on the disk: it needs about {needed / 1e6:,.0f} MB, and {job.folder.location} has "
            f"{free / 1e6:,.0f} MB free. Use fewer --boards, --no-words or another disk, or pass --no-space-check."
        )


def _record(job: Sampling, manifest: dict[str, Any]) -> None:
    """Write the manifest, which makes the folder a run, and then the vocabulary, unless they are already right."""
    vocabulary = io.BytesIO()
    job.vocabulary.words.select(*store.VOCABULARY).write_parquet(vocabulary, compression_level=1)
    files = {
        ledger.MANIFEST: json.dumps(manifest, indent=2).encode(),
        store.VOCABULARY_FILE: vocabulary.getvalue(),
    }
    for name, data in files.items():
        if read(job.folder, name) != data:
            write(job.folder, name, data)


def _executor(
    job: Sampling, workers: int | None, scheduler: str | None
) -> AbstractContextManager[runner.Executor]:
    if scheduler is None:
        return runner.on_threads(job, workers)
    from anagramadas.shards.cluster import on_cluster

    return on_cluster(job, scheduler)


def sample_boards(
    boards: int,
    output: StrPath,
    *,
    corpus: Corpus | StrPath | None = None,
    size: str | None = None,
    dice: StrPath | None = None,
    seed: int = 0,
    words: bool = True,
    min_length: int = SHORTEST_WORD,
    all_forms: bool = False,
    engine: str = "kernel",
    workers: int | None = None,
    scheduler: str | None = None,
    shard_size: int | None = None,
    check_space: bool = True,
    progress: Callable[[int], None] | None = None,
) -> store.Run:
    """Roll and solve boards into the folder or URL `output`, doing only those that it lacks.

    `progress` is called with the number of boards finished, first before any new work.
    """
    require_between("--boards", boards, 1, ledger.MOST_ITEMS)
    require_between("--seed", seed, 0, 2**64 - 1)
    require_between("--shard-size", shard_size, 1)
    threads, opened, folder = worker_count(workers), open_corpus(corpus), folder_at(output)
    engine_named(engine)
    refuse_overwrite(folder.location, [opened.path])
    rolled, shape = dice_and_shape(dice, size, opened.language)
    vocabulary = open_vocabulary(opened, min_length, all_forms)
    job = Sampling(folder, rolled, shape, seed, vocabulary, words, engine)
    faces = ["".join(map(written, die)) for die in rolled.dice]
    manifest = {
        "format": store.FORMAT,
        "format_version": store.FORMAT_VERSION,
        "written_by": VERSION,
        "boards": boards,
        "dice_name": rolled.name,
        "settings": {"size": str(shape), "dice": faces, "seed": seed, "words": words}
        | {"min_length": min_length, "all_forms": all_forms},
        "corpus": {"fingerprint": opened.fingerprint, "vocabulary": vocabulary.digest}
        | {"language": opened.language, "kind": opened.manifest["kind"]},
    }
    _check_folder(folder, manifest)
    if check_space:
        _check_space(job, boards)
    # A short run is cut finer, so that every worker has some of it.
    shard_size = shard_size or min(
        scaled(SHARD_BOARDS, shape), max(TRIAL_BOARDS, -(-boards // (2 * threads)))
    )
    with held(folder):
        _check_folder(folder, manifest)
        with _executor(job, workers, scheduler) as execute:
            _record(job, manifest)
            whole = runner.whole_shards(job, execute)
            if done := sum(shard.size for shard in whole):
                log.info("%s of %s boards are already there.", f"{done:,}", f"{boards:,}")
            report = progress or (lambda _: None)
            report(done)
            for shard in execute(runner.make_shard, ledger.missing(whole, boards, shard_size)):
                report(done := done + shard.size)
        folder.clear_scratch()
        return store.Run(folder.location)
