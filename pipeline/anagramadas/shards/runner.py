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
RESUME = "The finished shards are safe: run the same again to go on."


class Job(Protocol):
    """All that a worker needs to write any shard."""

    @property
    def folder(self) -> Folder: ...

    @property
    def tables(self) -> Sequence[str]: ...

    def write(self, shard: Shard, drafts: Mapping[str, Path]) -> Iterator[None]:
        """Write a file for each table, yielding wherever the work may be abandoned."""


Work = Callable[[Job, Shard, threading.Event], Result]
"""Something to do to one shard. The event is set when the run stops."""


class Executor(Protocol):
    def __call__(self, work: Work[Result], shards: Iterable[Shard]) -> Iterator[Result]: ...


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
            f"Writing to {job.folder.location} failed: {error.strerror or error}. "
            f"Free some space or mend the fault. {RESUME}"
        ) from None
    return shard


def check_shard(job: Job, shard: Shard, stopped: threading.Event) -> tuple[Shard, bool]:
    return shard, ledger.is_whole(job.folder, shard, job.tables)


class _Threads:
    """An executor that knows which shards are being worked on."""

    def __init__(self, job: Job, workers: int | None) -> None:
        self.job = job
        self.workers = workers
        self.stopped = threading.Event()
        self.changed = threading.Condition()
        self.running: set[Shard] = set()

    def _do(self, work: Work[Result], shard: Shard) -> Result:
        with self.changed:
            if self.stopped.is_set():
                raise Abandoned
            self.running.add(shard)
        try:
            return work(self.job, shard, self.stopped)
        finally:
            with self.changed:
                self.running.remove(shard)
                self.changed.notify_all()

    def __call__(self, work: Work[Result], shards: Iterable[Shard]) -> Iterator[Result]:
        return in_order(lambda shard: self._do(work, shard), shards, self.workers)

    def stop(self) -> None:
        with self.changed:
            self.stopped.set()
            self.changed.wait_for(lambda: not self.running)


@contextmanager
def on_threads(job: Job, workers: int | None) -> Iterator[Executor]:
    """Yield an executor. On leaving, wait until no thread is still writing."""
    threads = _Threads(job, workers)
    try:
        yield threads
    finally:
        threads.stop()


def whole_shards(job: Job, execute: Executor) -> list[Shard]:
    """Check every marked shard, remove whatever is damaged or unfinished, and return the rest."""
    undamaged = []
    for shard, is_whole in sorted(execute(check_shard, ledger.shards_in(job.folder, ledger.MARKS))):
        if is_whole:
            undamaged.append(shard)
        else:
            log.warning("Shard %s is damaged, and will be made again.", shard.name)
    whole = ledger.disjoint(undamaged)
    ledger.sweep(job.folder, whole, job.tables)
    job.folder.clear_scratch()
    return whole
