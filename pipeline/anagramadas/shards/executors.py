"""Choosing where a job's shards are made."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from anagramadas.shards.ledger import Shard
from anagramadas.shards.runner import Executor, Job, Result, Work, on_threads


def _chosen(
    job: Job, workers: int | None, scheduler: str | None
) -> AbstractContextManager[Executor]:
    if scheduler is None:
        return on_threads(job, workers)
    from anagramadas.shards.cluster import on_cluster  # Dask is optional, and loads slowly.

    return on_cluster(job, scheduler)


@contextmanager
def executor_for(
    job: Job, workers: int | None, scheduler: str | None, require_held: Callable[[], None]
) -> Iterator[Executor]:
    """Yield an executor that stops if the job's folder is no longer held."""
    with _chosen(job, workers, scheduler) as execute:

        def while_held(work: Work[Result], shards: Iterable[Shard]) -> Iterator[Result]:
            for result in execute(work, shards):
                require_held()
                yield result

        yield while_held
