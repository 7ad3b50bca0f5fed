"""Count the words of running text, starting a count or going on with one."""

import logging
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from math import ceil

import polars as pl

from anagramadas.base.errors import InputError, shortened
from anagramadas.base.files import StrPath, refuse_overwrite
from anagramadas.base.threads import require_workers, worker_count
from anagramadas.base.validation import named, paths_in, require_path, require_text
from anagramadas.corpus.counting.listing import File, list_files
from anagramadas.corpus.counting.plan import Plan
from anagramadas.corpus.counting.reading import (
    BAD_ROW,
    ENCODING,
    NOTES,
    NOTICE,
    UNREACHABLE,
    UNUSABLE,
)
from anagramadas.corpus.counting.shard import COUNTS_TABLE, NOTES_TABLE, TABLES, Counting
from anagramadas.corpus.counting.tally import Totals, as_one_document
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder, folder_at, read, write
from anagramadas.shards.lock import contents, held
from anagramadas.shards.progress import Watch, unwatched
from anagramadas.shards.runner import executor_for, make_shard, whole_shards
from anagramadas.tables.read.encoding import require_encoding, warn_of_encoding

log = logging.getLogger(__name__)

MEGABYTE = 10**6
KIND = pl.col("kind")
IS_UNREAD = KIND.is_in([UNUSABLE, UNREACHABLE])


@dataclass(frozen=True, kw_only=True)
class CountOptions:
    paths: StrPath | Iterable[StrPath]
    column: str | None = None
    work: StrPath | None = None
    workers: int | None = None
    scheduler: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if not self.given:
            raise InputError("There is nothing to count. Name a file, a folder or a glob.")
        require_text("column", self.column)
        require_path("work", self.work)
        require_workers(self.workers)
        require_text("scheduler", self.scheduler)
        require_encoding(self.encoding)
        if self.scheduler is not None and self.work is None:
            raise InputError(
                f"{named('scheduler')} needs {named('work')}: a folder that every machine mounts "
                "at the same path, or a URL such as s3://bucket/count."
            )
        refuse_overwrite(self.work, self.given)

    @cached_property
    def given(self) -> list[StrPath]:
        return paths_in("paths", self.paths)

    @cached_property
    def files(self) -> list[File]:
        return list_files(self.given)


@dataclass(frozen=True, kw_only=True)
class Counted:
    counts: pl.DataFrame
    """`form, count, documents`, commonest first"""
    unread: list[str]
    """The names of the files that could not be read"""
    with_bad_rows: list[str]

    @property
    def shortfall(self) -> str:
        """Sum up what was left out, if anything was."""
        kinds = {"could not be read": self.unread, "had rows left out": self.with_bad_rows}
        return " ".join(
            f"{len(files):,} {'file' if len(files) == 1 else 'files'} {what}."
            for what, files in kinds.items()
            if files
        )


def _stored_plan(folder: Folder) -> Plan | None:
    """Return the folder's plan, and refuse a folder that holds anything else."""
    entries = contents(folder)
    plan = Plan.from_json(read(folder, ledger.MANIFEST) or b"")
    if entries and plan is None:
        raise InputError(
            f"{folder.location} holds {min(entries)} and is not the work of a count. "
            f"Give {named('work')} a new or empty folder."
        )
    return plan


def _earlier_plan(folder: Folder, options: CountOptions) -> Plan:
    """Return the folder's plan, less its shards if they were counted in another way."""
    fresh = Plan(column=options.column, encoding=options.encoding, shards={})
    stored = _stored_plan(folder) or fresh
    fresh = replace(fresh, next_number=stored.next_number)
    if replace(stored, shards={}) == fresh:
        return stored
    log.info("%s was counted with other settings or another release: starting again.", options.work)
    return fresh


def _shards_to_retry(job: Counting) -> set[ledger.Shard]:
    """Return the finished shards that lack a file which the system would not give."""
    return {
        shard
        for shard in job.plan.shards.keys() & ledger.shards_in(job.folder, ledger.MARKS)
        if ledger.is_whole(job.folder, shard, [NOTES_TABLE])
        and UNREACHABLE in job.read(shard, NOTES_TABLE)["kind"]
    }


def _planned(folder: Folder, options: CountOptions) -> Counting:
    earlier = Counting(folder=folder, plan=_earlier_plan(folder, options))
    workers = worker_count(options.workers)
    plan = earlier.plan.updated(options.files, workers, _shards_to_retry(earlier))
    write(folder, ledger.MANIFEST, plan.to_json())
    ledger.sweep(folder, plan.shards, TABLES)
    return Counting(folder=folder, plan=plan)


def _make_missing_shards(
    job: Counting, options: CountOptions, watch: Watch, require_held: Callable[[], None]
) -> None:
    total = ceil(sum(map(job.plan.bytes_in, job.plan.shards)) / MEGABYTE)
    executor = executor_for(job, options.workers, options.scheduler, require_held)
    with executor as execute, watch(total) as progress:
        whole = job.plan.shards.keys() & whole_shards(job, execute)
        done = sum(map(job.plan.bytes_in, whole))
        if whole:
            log.info("%s of %s MB are already counted.", f"{ceil(done / MEGABYTE):,}", f"{total:,}")
        progress(ceil(done / MEGABYTE))
        for shard in execute(make_shard, sorted(job.plan.shards.keys() - whole)):
            done += job.plan.bytes_in(shard)
            progress(ceil(done / MEGABYTE))


def _merged(job: Counting) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the sum of the shards' counts, and their notes."""

    def first_file(shard: ledger.Shard) -> File:
        return job.plan.shards[shard][0].file

    totals = Totals()
    notes = [pl.DataFrame(schema=NOTES)]
    # Only the parts of one cut file start with the same file, and their numbers are consecutive.
    for _, together in groupby(sorted(job.plan.shards), first_file):
        shards = list(together)
        own_notes = pl.concat(job.read(shard, NOTES_TABLE) for shard in shards)
        notes.append(own_notes.unique(maintain_order=True))
        if len(shards) == 1:
            totals.add(job.read(shards[0], COUNTS_TABLE))
        elif own_notes.filter(IS_UNREAD).is_empty():
            parts = Totals()
            for shard in shards:
                parts.add(job.read(shard, COUNTS_TABLE))
            totals.add(as_one_document(parts.table()))
    return totals.table(), pl.concat(notes)


def _warn_of_encodings(notes: pl.DataFrame) -> None:
    """Give one line for each encoding, since a folder may hold thousands of files."""
    by_encoding = notes.filter(KIND == ENCODING).group_by("text", maintain_order=True)
    for encoding, files in by_encoding.agg("file").iter_rows():
        others = f", with {len(files) - 1:,} more," if len(files) > 1 else ""
        warn_of_encoding(files[0] + others, encoding)


@contextmanager
def _work_folder(options: CountOptions) -> Iterator[tuple[Folder, Callable[[], None]]]:
    """Yield the folder, and a check that it is still held."""
    if options.work is None:
        with tempfile.TemporaryDirectory(prefix="anagramadas-count-") as temporary:
            yield folder_at(temporary), lambda: None
        return
    folder = folder_at(options.work)
    _stored_plan(folder)  # So that no lock is left in a folder that is not ours
    with held(folder) as require_held:
        yield folder, require_held
        folder.clear_scratch()


def count_words(
    options: CountOptions, report: Callable[[str], None], watch: Watch = unwatched
) -> Counted:
    """Count what the work folder lacks. `report` is told of each file or row that is left out."""
    with _work_folder(options) as (folder, require_held):
        job = _planned(folder, options)
        _make_missing_shards(job, options, watch, require_held)
        counts, notes = _merged(job)
    _warn_of_encodings(notes)
    for notice in notes.filter(KIND == NOTICE)["text"]:
        log.warning("%s", notice)
    for fault in notes.filter(IS_UNREAD | (KIND == BAD_ROW))["text"]:
        report(fault)
    if counts.is_empty():
        given = shortened(", ".join(map(str, options.given)), 200)
        raise InputError(f"No word could be read in {given}. Give files of running text.")
    log.info("Counted %s words, %s distinct.", f"{counts['count'].sum():,}", f"{counts.height:,}")
    return Counted(
        counts=counts.sort("count", "form", descending=[True, False]),
        unread=notes.filter(IS_UNREAD)["file"].unique().sort().to_list(),
        with_bad_rows=notes.filter(KIND == BAD_ROW)["file"].unique().sort().to_list(),
    )
