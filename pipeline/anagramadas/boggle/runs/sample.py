"""Start, resume or extend a run of sampled boards."""

from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Annotated

from anagramadas.base import validation
from anagramadas.base.errors import input_error, system_failure
from anagramadas.base.files import StrPath, refuse_overwrite
from anagramadas.base.messages import _, named
from anagramadas.base.notices import inform, log_progress, warn
from anagramadas.boggle.boards import written
from anagramadas.boggle.dice import dice_and_shape
from anagramadas.boggle.engine.interface import ENGINES
from anagramadas.boggle.engine.vocabulary import Vocabulary, VocabularyOptions, vocabulary_of
from anagramadas.boggle.runs import store
from anagramadas.boggle.runs.shard import Sampling
from anagramadas.boggle.runs.store import FREQUENCIES_FILE, VOCABULARY_FILE, Run
from anagramadas.boggle.runs.words import with_folded
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder, folder_at, read, write
from anagramadas.shards.lock import held
from anagramadas.shards.manifest import Manifest, file_of_manifest
from anagramadas.shards.progress import Progress
from anagramadas.shards.runner import executor_for, make_missing_shards, shard_size_for

# The settings that are switches, with the value that each has when it is given
SWITCHES = {"words": False, "all_forms": True}
BOARDS_PER_SHARD = 100_000
MIN_BOARDS_PER_SHARD = 2_000
TRIAL_BOARDS = 2_000


def _difference(name: str, old: Manifest, new: Manifest) -> str:
    there = old["settings"][name]
    here = new["settings"][name]
    if name == "dice":
        names = {"there": old["dice_name"], "here": new["dice_name"]}
        return _("{--dice} has other faces (there: {there}; here: {here})", **names)
    if name not in SWITCHES:
        values = {"option": named(name), "there": there, "here": here}
        return _("{option} is {there} there and {here} here", **values)
    if there == SWITCHES[name]:
        return _("{option} was given there", option=named(name, SWITCHES[name]))
    return _("{option} was not given there", option=named(name, SWITCHES[name]))


def _begun_run(folder: Folder) -> Manifest | None:
    """Return the manifest if the run has a finished shard, after which its words can't change."""
    return store.FORMAT.read_manifest(folder) if ledger.shards_in(folder, ledger.MARKS) else None


def _whole_files(folder: Folder, begun: Manifest) -> dict[str, bytes]:
    files = {}
    for name in store.SCHEMAS:
        if data := store.checked_bytes(folder, begun, name):
            files[name] = data
        elif name in begun.get("files", [VOCABULARY_FILE]):
            warn("{folder}/{file} is damaged or missing.", folder=folder.location, file=name)
    return files


def _own_vocabulary(folder: Folder, begun: Manifest, files: dict[str, bytes]) -> Vocabulary:
    if VOCABULARY_FILE not in files:
        raise input_error(
            "{folder}/{file} is damaged or missing, and can't be made again, since the "
            "corpus has other words. Restore the file, give the {--corpus} of fingerprint "
            "{fingerprint}, or choose another folder.",
            folder=folder.location,
            file=VOCABULARY_FILE,
            fingerprint=begun["corpus"]["fingerprint"],
        )
    inform(
        "The corpus's words differ from those that this run began with, so it goes on with its "
        "own vocabulary. To use the corpus's words, choose another folder."
    )
    if FREQUENCIES_FILE in begun.get("files", {}) and FREQUENCIES_FILE not in files:
        warn("The run's frequencies can't be made again, so it will use a corpus's.")
    return vocabulary_of(with_folded(store.table_of(files[VOCABULARY_FILE])))


def _with_manifest(manifest: Manifest, files: dict[str, bytes]) -> dict[str, bytes]:
    """Add a manifest with the files' checksums. It goes first, since it makes the folder a run."""
    checksums = {name: ledger.fingerprint(BytesIO(data)) for name, data in files.items()}
    return {ledger.MANIFEST: file_of_manifest(manifest | {"files": checksums})} | files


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
            inform("That file will be made again from the corpus.")
    files = {
        name: kept.get(name) or store.file_of(vocabulary.words, name) for name in store.SCHEMAS
    }
    return vocabulary, _with_manifest(manifest, files)


@dataclass(frozen=True, kw_only=True)
class SampleOptions(VocabularyOptions):
    """A run holds every word, so `min_frequency`, `clean` and `children` are never given."""

    boards: Annotated[int, validation.whole(1, ledger.MAX_ITEMS)]
    output: Annotated[StrPath, validation.a_path]
    size: str | None = None
    dice: validation.GameFile = None
    seed: validation.Seed = 0
    words: bool = True
    engine: Annotated[str, validation.one_of(ENGINES)] = "kernel"
    workers: validation.Workers = None
    scheduler: validation.OptionalString = None
    shard_size: validation.Positive = None
    check_space: bool = True
    encoding: validation.Encoding = None


def _sampling(options: SampleOptions) -> Sampling:
    corpus = options.opened_corpus
    folder = folder_at(options.output)
    refuse_overwrite(folder.location, [corpus.path])
    dice, shape = dice_and_shape(options.dice, options.size, corpus.language, options.encoding)
    return Sampling(
        folder=folder,
        dice=dice,
        shape=shape,
        seed=options.seed,
        vocabulary=options.open_vocabulary(),
        with_words=bool(options.words),
        engine=options.engine,
    )


def _manifest(job: Sampling, options: SampleOptions) -> Manifest:
    corpus = options.opened_corpus
    return {
        **store.FORMAT.heading,
        "boards": options.boards,
        "dice_name": job.dice.name,
        "settings": {
            "size": str(job.shape),
            "dice": ["".join(map(written, die)) for die in job.dice.dice],
            "seed": job.seed,
            "words": job.with_words,
            "min_length": options.min_length,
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
    buffers = {table: BytesIO() for table in job.tables}
    for _group in job.write(trial, buffers):
        pass
    bytes_per_board = sum(buffer.tell() for buffer in buffers.values()) / trial.size
    needed = bytes_per_board * boards_left
    if needed > free:
        raise system_failure(
            "This run won't fit on the disk: it needs about {needed:,.0f} MB, and {folder} has "
            "{free:,.0f} MB free. "
            "Use fewer {--boards}, {no_words} or another disk, or pass {no_check}.",
            needed=needed / 1e6,
            folder=job.folder.location,
            free=free / 1e6,
            no_words=named("words", False),
            no_check=named("check_space", False),
        )


def _shard_size(job: Sampling, options: SampleOptions) -> int:
    if options.shard_size:
        return options.shard_size
    usual = job.shape.as_much_work_as(BOARDS_PER_SHARD)
    return shard_size_for(options.boards, options.workers, MIN_BOARDS_PER_SHARD, usual)


def _record(folder: Folder, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        if read(folder, name) != data:
            write(folder, name, data)
    if FREQUENCIES_FILE not in files:
        folder.remove(FREQUENCIES_FILE)  # If it is there, it is damaged and can't be made again.


def sample_boards(options: SampleOptions, progress: Progress | None = None) -> Run:
    """Roll and solve boards into the folder or URL `output`, doing only those that it lacks."""
    job = _sampling(options)
    manifest = _manifest(job, options)
    check_folder = partial(store.FORMAT.check_folder, job.folder, manifest, _difference)
    check_folder()
    if options.check_space:
        _check_space(job, options.boards)
    with held(job.folder) as require_held:
        check_folder()  # Another run may have started since the first check.
        vocabulary, files = words_and_files(job.folder, manifest, job.vocabulary)
        job = replace(job, vocabulary=vocabulary)
        with executor_for(job, options.workers, options.scheduler) as execute:
            _record(job.folder, files)
            make_missing_shards(
                job,
                execute,
                require_held,
                missing=partial(
                    ledger.missing, total=options.boards, size=_shard_size(job, options)
                ),
                size_of=lambda shard: shard.size,
                progress=progress or (lambda _: None),
                resumed=lambda done: log_progress(
                    "{done:,} of {total:,} boards are already there.",
                    done=done,
                    total=options.boards,
                ),
            )
        job.folder.clear_scratch()
        return Run(job.folder.location)
