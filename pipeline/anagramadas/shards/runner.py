"""Make the shards that a run lacks, on threads or on a cluster."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from math import ceil
from pathlib import Path

from anagramadas.base.errors import cause_of
from anagramadas.base.notices import warn
from anagramadas.shards import ledger
from anagramadas.shards.executors import Abandoned, Executor, Job, Result, Work, on_threads
from anagramadas.shards.ledger import Shard, interrupted
from anagramadas.shards.progress import Progress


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


def _make_shard(job: Job, shard: Shard, stopped: threading.Event) -> Shard:
    def fill(drafts: Mapping[str, Path]) -> None:
        for _ in job.write(shard, drafts):
            if stopped.is_set():
                raise Abandoned

    try:
        ledger.commit(job.folder, shard, job.tables, fill)
    except OSError as error:
        raise interrupted(
            "Writing to {folder} failed: {cause}. Free some space or fix the fault.",
            folder=job.folder.location,
            cause=cause_of(error),
        ) from None
    return shard


def _check_shard(job: Job, shard: Shard, stopped: threading.Event) -> tuple[Shard, bool]:
    return shard, ledger.is_whole(job.folder, shard, job.tables)


def _whole_shards(job: Job, execute: Executor) -> list[Shard]:
    """Check every marked shard, remove whatever is damaged or unfinished, and return the rest."""
    undamaged = []
    for shard, is_whole in sorted(
        execute(_check_shard, ledger.shards_in(job.folder, ledger.MARKS))
    ):
        if is_whole:
            undamaged.append(shard)
        else:
            warn("Shard {name} is damaged, and will be made again.", name=shard.name)
    whole = ledger.disjoint(undamaged)
    ledger.sweep(job.folder, whole, job.tables)
    job.folder.clear_scratch()
    return whole


def make_missing_shards(
    job: Job,
    execute: Executor,
    *,
    missing: Callable[[list[Shard]], Iterable[Shard]],
    size_of: Callable[[Shard], int],
    unit: int = 1,
    progress: Progress,
    resumed: Progress,
) -> None:
    """Check the finished shards, and make those that are `missing` given the undamaged ones.

    `progress` gets the size finished in `unit`s, the first time before any new work. `resumed`
    gets it once, if an earlier run had finished some.
    """
    whole = _whole_shards(job, execute)
    done = sum(map(size_of, whole))
    if whole:
        resumed(ceil(done / unit))
    progress(ceil(done / unit))
    for shard in execute(_make_shard, missing(whole)):
        done += size_of(shard)
        progress(ceil(done / unit))
