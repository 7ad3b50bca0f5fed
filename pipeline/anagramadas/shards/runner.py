"""Do the shards that a run lacks. One shard function serves threads and Dask."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, TypeVar

from anagramadas.errors import SystemFailure
from anagramadas.shards import ledger
from anagramadas.shards.folder import Folder
from anagramadas.shards.ledger import Shard
from anagramadas.shards.threads import in_order

log = logging.getLogger(__name__)
Result = TypeVar("Result")


class Job(Protocol):
    """All that a worker needs to write any shard."""

    @property
    def folder(self) -> Folder: ...

    @property
    def tables(self) -> Sequence[str]: ...

    def write(self, shard: Shard, drafts: Mapping[str, Path]) -> Iterator[None]:
        """Write a file for each table, yielding wherever the work may be abandoned."""


class Executor(Protocol):
    def __call__(
        self, work: Callable[[Job, Shard, threading.Event], Result], shards: Iterable[Shard]
    ) -> Iterator[Result]: ...


class Abandoned(Exception):
    """The run stopped while this shard was being made."""


def make_shard(job: Job, shard: Shard, stopped: threading.Event) -> Shard:
    def fill(drafts: Mapping[str, Path]) -> None:
        for _ in job.write(shard, drafts):
            if stopped.is_set():
                raise Abandoned

    try:
        ledger.commit(job.folder, shard, job.tables, fill)
    except OSError as error:
        raise SystemFailure(
            f"Writing to {job.folder.location} failed: {error.strerror or error}. The finished shards are safe. "
            "Free some space or mend the fault, then run the same command again."
        ) from None
    return shard


def check_shard(job: Job, shard: Shard, stopped: threading.Event) -> tuple[Shard, bool]:
    return shard, ledger.is_whole(job.folder, shard, job.tables)


@contextmanager
def on_threads(job: Job, workers: int | None) -> Iterator[Executor]:
    """Yield an executor. On leaving, wait until no thread is still writing."""
    stopped, busy, running = threading.Event(), threading.Condition(), set[Shard]()

    def execute(
        work: Callable[[Job, Shard, threading.Event], Result], shards: Iterable[Shard]
    ) -> Iterator[Result]:
        def tracked(shard: Shard) -> Result:
            with busy:
                if stopped.is_set():
                    raise Abandoned
                running.add(shard)
            try:
                return work(job, shard, stopped)
            finally:
                with busy:
                    running.remove(shard)
                    busy.notify_all()

        return in_order(tracked, shards, workers)

    try:
        yield execute
    finally:
        with busy:
            stopped.set()
            busy.wait_for(lambda: not running)


def whole_shards(job: Job, execute: Executor) -> list[Shard]:
    """Check every marked shard, remove whatever is damaged or unfinished, and return the rest."""
    checked = dict(execute(check_shard, ledger.shards_in(job.folder, ledger.MARKS)))
    for shard in sorted(shard for shard, is_whole in checked.items() if not is_whole):
        log.warning("Shard %s is damaged, and will be made again.", shard.file(job.tables[0]))
    whole = ledger.disjoint(shard for shard, is_whole in checked.items() if is_whole)
    ledger.sweep(job.folder, whole, job.tables)
    job.folder.clear_scratch()
    return whole
