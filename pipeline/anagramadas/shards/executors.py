"""Choosing where a job's shards are made."""

from contextlib import AbstractContextManager

from anagramadas.shards.runner import Executor, Job, on_threads


def executor_for(
    job: Job, workers: int | None, scheduler: str | None
) -> AbstractContextManager[Executor]:
    if scheduler is None:
        return on_threads(job, workers)
    from anagramadas.shards.cluster import on_cluster  # Dask is optional, and loads slowly.

    return on_cluster(job, scheduler)
