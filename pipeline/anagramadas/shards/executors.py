"""What a sharded job is, and the executor that does its shards on local threads."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, TypeVar

from anagramadas.base.threads import in_order
from anagramadas.shards.folder import Folder
from anagramadas.shards.ledger import Shard

Result = TypeVar("Result")


class Job(Protocol):
    """All that a worker needs to write any shard."""

    @property
    def folder(self) -> Folder: ...

    @property
    def tables(self) -> Sequence[str]: ...

    def write(self, shard: Shard, drafts: Mapping[str, Path]) -> Iterator[None]:
        """Write a file for each table, yielding wherever it is safe to stop."""


Work = Callable[[Job, Shard, threading.Event], Result]
"""Something to do to one shard. The event is set when the run stops."""


class Executor(Protocol):
    def __call__(self, work: Work[Result], shards: Iterable[Shard]) -> Iterator[Result]: ...


class Abandoned(Exception):
    """The run stopped while this shard was being made."""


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
