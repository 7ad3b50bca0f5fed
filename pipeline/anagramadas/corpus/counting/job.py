"""Count the words of running text, starting a count or going on with one."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby
from math import ceil
from pathlib import Path

import polars as pl

from anagramadas.base import validation
from anagramadas.base.cache import parquet_bytes
from anagramadas.base.errors import input_error
from anagramadas.base.files import StandIn, naming_the_folder, refuse_overwrite
from anagramadas.base.messages import current_language, ngettext, shortened
from anagramadas.base.notices import (
    BadRow,
    FirstRows,
    inform,
    log_progress,
    notify,
    withholding_messages,
)
from anagramadas.base.threads import worker_count
from anagramadas.corpus.counting import reading
from anagramadas.corpus.counting.cutting import passages
from anagramadas.corpus.counting.listing import File, list_files
from anagramadas.corpus.counting.plan import Part, Plan
from anagramadas.corpus.counting.reading import Notes, Prose, Reader, Rows
from anagramadas.corpus.counting.tally import Tally, Totals, as_one_document
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder, folder_at, read, write
from anagramadas.shards.ledger import Shard
from anagramadas.shards.lock import contents, held
from anagramadas.shards.progress import showing_progress
from anagramadas.shards.runner import executor_for, make_missing_shards
from anagramadas.tables.read.encoding import Decoding, warn_of_encoding

COUNTS_TABLE = "counts"
NOTES_TABLE = "notes"
TABLES = (COUNTS_TABLE, NOTES_TABLE)
MEGABYTE = 10**6
KIND = pl.col("kind")
IS_UNREAD = KIND.is_in([reading.UNUSABLE, reading.UNREACHABLE])


@dataclass(frozen=True, kw_only=True)
class Counting:
    """A `shards.runner.Job`."""

    folder: Folder
    plan: Plan
    workers: int = 1
    tables: tuple[str, ...] = TABLES

    def _contents(self, part: Part, notes: Notes) -> Iterator[Prose | Rows]:
        name = part.file.name
        with notes.going_on_without(name), part.file.open() as file:
            if part.is_whole_file:
                reader = Reader(column=self.plan.column, encoding=self.plan.encoding, notes=notes)
                yield from reader.contents(file, name)
                return
            if part.encoding and not self.plan.encoding:
                notes.add_encoding(name, part.encoding)
            decoding = Decoding(name, part.encoding, notes.add_encoding)
            yield Prose(name, passages(decoding.utf8(file, part.start, part.stop), name))

    def write(self, shard: Shard, drafts: Mapping[str, Path]) -> Generator[None, None, None]:
        # A file that can't be cut may be most of the work, and then gets most of the cores.
        threads = max(1, ceil(self.workers * self.plan.share_of(shard)))
        notes = Notes()
        contents_by_part = (self._contents(part, notes) for part in self.plan.shards[shard])
        with withholding_messages() as messages, ThreadPoolExecutor(threads) as pool:
            tally = Tally(pool, threads)
            for content in chain.from_iterable(contents_by_part):
                with notes.going_on_without(content.name):
                    if isinstance(content, Prose):
                        yield from tally.add_document(content.passages)
                    else:
                        yield from tally.add_rows(content.batches)
            counts = tally.table()
        for notice in messages.notices:
            notes.add(reading.NOTICE, "", notice)
        for table, rows in {COUNTS_TABLE: counts, NOTES_TABLE: notes.table()}.items():
            drafts[table].write_bytes(parquet_bytes(rows, "lz4"))

    def read(self, shard: Shard, table: str) -> pl.DataFrame:
        with self.folder.reading(shard.file(table)) as file:
            return pl.read_parquet(file.read())


@dataclass(frozen=True, kw_only=True)
class CountOptions(validation.Options):
    paths: validation.Paths
    column: validation.ColumnName = None
    work: validation.OptionalPath = None
    workers: validation.Workers = None
    scheduler: validation.OptionalString = None
    encoding: validation.Encoding = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.paths:
            raise input_error("There is nothing to count. Name a file, a folder or a glob.")
        if self.scheduler is not None and self.work is None:
            raise input_error(
                "{--scheduler} needs {--work}: a folder that every machine mounts at the same "
                "path, or a URL such as s3://bucket/count."
            )
        if self.scheduler is not None and any(isinstance(path, StandIn) for path in self.paths):
            raise input_error("A cluster can't see a frame. Save it as Parquet, and give that.")
        refuse_overwrite(self.work, self.paths)

    @cached_property
    def files(self) -> list[File]:
        return list_files(self.paths)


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
        sentences = []
        if count := len(self.unread):
            sentences.append(
                ngettext(
                    "{count:,} file could not be read.", "{count:,} files could not be read.", count
                )
            )
        if count := len(self.with_bad_rows):
            sentences.append(
                ngettext(
                    "{count:,} file had rows left out.", "{count:,} files had rows left out.", count
                )
            )
        return " ".join(sentences)


def _stored_plan(folder: Folder) -> Plan | None:
    """Return the folder's plan, and refuse a folder that holds anything else."""
    entries = contents(folder)
    plan = Plan.from_json(read(folder, ledger.MANIFEST) or b"")
    if entries and plan is None:
        raise input_error(
            "{folder} holds {name} and is not the work of a count. "
            "Give {--work} a new or empty folder.",
            folder=folder.location,
            name=min(entries),
        )
    return plan


def _earlier_plan(folder: Folder, options: CountOptions) -> Plan:
    """Return the folder's plan, without its shards if they were counted in another way."""
    fresh = Plan(column=options.column, encoding=options.encoding, shards={})
    stored = _stored_plan(folder) or fresh
    fresh = replace(fresh, next_number=stored.next_number, language=stored.language)
    if replace(stored, shards={}) == fresh:
        return stored
    inform(
        "{folder} was counted with other settings or another release, so the count starts again.",
        folder=options.work,
    )
    return fresh


def _shards_to_retry(job: Counting) -> set[Shard]:
    """Return the finished shards that could not open a file, or have notes in another language."""
    kinds = [reading.UNREACHABLE]
    if job.plan.language != current_language():
        kinds += [reading.UNUSABLE, reading.BAD_ROW, reading.NOTICE]
    return {
        shard
        for shard in job.plan.shards.keys() & ledger.shards_in(job.folder, ledger.MARKS)
        if ledger.is_whole(job.folder, shard, [NOTES_TABLE])
        and job.read(shard, NOTES_TABLE)["kind"].is_in(kinds).any()
    }


def _planned(folder: Folder, options: CountOptions) -> Counting:
    earlier = Counting(folder=folder, plan=_earlier_plan(folder, options))
    workers = worker_count(options.workers)
    plan = earlier.plan.updated(options.files, workers, _shards_to_retry(earlier))
    write(folder, ledger.MANIFEST, plan.to_json())
    ledger.sweep(folder, plan.shards, TABLES)
    # A cluster's machines have their own cores, and the shards fill those.
    return Counting(folder=folder, plan=plan, workers=1 if options.scheduler else workers)


def _count_missing_shards(
    job: Counting, options: CountOptions, require_held: Callable[[], None]
) -> None:
    total = ceil(sum(map(job.plan.bytes_in, job.plan.shards)) / MEGABYTE)
    showing = showing_progress(total, "MB", can_resume=options.work is not None)
    with executor_for(job, options.workers, options.scheduler) as execute, showing as progress:
        make_missing_shards(
            job,
            execute,
            require_held,
            missing=lambda whole: sorted(job.plan.shards.keys() - set(whole)),
            size_of=job.plan.bytes_in,
            unit=MEGABYTE,
            progress=progress,
            resumed=lambda done: log_progress(
                "{done:,} of {total:,} MB are already counted.", done=done, total=total
            ),
        )


def _merged(job: Counting) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the sum of the shards' counts, and their notes."""

    def first_file(shard: Shard) -> File:
        return job.plan.shards[shard][0].file

    totals = Totals()
    notes = [pl.DataFrame(schema=reading.NOTES)]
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
    return totals.table(), pl.concat(notes, how="diagonal")  # Release 2 stored fewer columns.


def _warn_of_encodings(notes: pl.DataFrame) -> None:
    """Give one line for each encoding, since a folder may hold thousands of files."""
    by_encoding = notes.filter(KIND == reading.ENCODING).group_by("text", maintain_order=True)
    for encoding, files in by_encoding.agg("file").iter_rows():
        warn_of_encoding(files[0], encoding, more_files=len(files) - 1)


@contextmanager
def _work_folder(options: CountOptions) -> Iterator[tuple[Folder, Callable[[], None]]]:
    """Yield the folder, and a check that it is still held."""
    if options.work is None:
        with tempfile.TemporaryDirectory(prefix="anagramadas-count-") as temporary:
            yield folder_at(temporary), lambda: None
        return
    folder = folder_at(options.work)
    _stored_plan(folder)  # So that no lock is left in a folder that is not ours
    with naming_the_folder(folder.location), held(folder) as require_held:
        yield folder, require_held
        folder.clear_scratch()


def _logging_the_first() -> Callable[[BadRow], None]:
    """Make a `report` that logs each file's first bad rows, and only collects its others."""
    by_file = defaultdict[str | None, FirstRows](lambda: FirstRows(reading.MAX_BAD_ROWS_SHOWN))
    return lambda row: by_file[row.file](row)


def count_words(options: CountOptions, report: Callable[[BadRow], None] | None = None) -> Counted:
    """Count what the work folder lacks. `report` gets each file or row that is left out."""
    report = report or _logging_the_first()
    with _work_folder(options) as (folder, require_held):
        job = _planned(folder, options)
        _count_missing_shards(job, options, require_held)
        counts, notes = _merged(job)
    _warn_of_encodings(notes)
    left_out = notes.filter(IS_UNREAD | (KIND == reading.BAD_ROW)).drop("kind")
    for file, message, line, row, cause in left_out.iter_rows():
        report(BadRow(message=message, cause=cause or message, file=file, line=line, text=row))
    for notice in notes.filter(KIND == reading.NOTICE)["text"]:
        notify(notice)
    if counts.is_empty():
        files = shortened(", ".join(map(str, options.paths)), 200)
        raise input_error(
            "No word could be read in {files}. Give files of running text.", files=files
        )
    log_progress(
        "Counted {words:,} words, {distinct:,} distinct.",
        words=counts["count"].sum(),
        distinct=counts.height,
    )
    return Counted(
        counts=counts.sort("count", "form", descending=[True, False]),
        unread=notes.filter(IS_UNREAD)["file"].unique().sort().to_list(),
        with_bad_rows=notes.filter(KIND == reading.BAD_ROW)["file"].unique().sort().to_list(),
    )
