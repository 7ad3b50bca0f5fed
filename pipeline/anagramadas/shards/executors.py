"""What a sharded job is, and the executor that does its shards on local threads."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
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

    def write(self, shard: Shard, drafts: Mapping[str, Path]) -> Generator[None, None, None]:
        """Write a file for each table, yielding wherever it is safe to stop."""


Work = Callable[[Job, Shard, threading.Event], Result]
"""Something to do to one shard. The event is set when the run stops."""


class Executor(Protocol):
    def __call__(self, work: Work[Result], shards: Iterable[Shard]) -> Iterator[Result]: ...


@contextmanager
def on_threads(job: Job, workers: int | None) -> Iterator[Executor]:
    """Yield an executor. On leaving, wait until no thread is still writing."""
    with ExitStack() as on_leaving:

        def execute(work: Work[Result], shards: Iterable[Shard]) -> Iterator[Result]:
            stopped = threading.Event()
            results = in_order(lambda shard: work(job, shard, stopped), shards, workers, stopped)
            return on_leaving.enter_context(closing(results))

        yield execute
