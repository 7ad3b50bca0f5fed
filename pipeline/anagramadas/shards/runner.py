"""Make the shards that a run lacks, on threads or on a cluster."""

import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, closing
from math import ceil
from pathlib import Path

from anagramadas.base.errors import cause_of
from anagramadas.base.notices import warn
from anagramadas.base.threads import worker_count
from anagramadas.shards import ledger
from anagramadas.shards.executors import Executor, Job, on_threads
from anagramadas.shards.ledger import Shard, interrupted
from anagramadas.shards.progress import Progress


class _Abandoned(Exception):
    """The run stopped while this shard was being made."""


def executor_for(
    job: Job, workers: int | None, scheduler: str | None
) -> AbstractContextManager[Executor]:
    if scheduler is None:
        return on_threads(job, workers)
    from anagramadas.shards.cluster import on_cluster  # Dask is optional, and loads slowly.

    return on_cluster(job, scheduler)


def shard_size_for(items: int, workers: int | None, smallest: int, usual: int) -> int:
    """Cut a short run finer than usual, so that every worker has two shards of it."""
    even_share = ceil(items / (2 * worker_count(workers)))
    return min(usual, max(smallest, even_share))


def _make_shard(job: Job, shard: Shard, stopped: threading.Event) -> Shard:
    def fill(drafts: Mapping[str, Path]) -> None:
        # If it is left for the collector to close, a full disk's error is printed as a traceback.
        with closing(job.write(shard, drafts)) as steps:
            for _ in steps:
                if stopped.is_set():
                    raise _Abandoned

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
    """Check every marked shard, and return those that are undamaged."""
    marked = ledger.shards_in(job.folder, ledger.MARKS)
    undamaged = []
    for shard, is_whole in sorted(execute(_check_shard, marked)):
        if is_whole:
            undamaged.append(shard)
        else:
            warn("Shard {name} is damaged, and will be made again.", name=shard.name)
    return ledger.disjoint(undamaged)


def make_missing_shards(
    job: Job,
    execute: Executor,
    require_held: Callable[[], None],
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
    require_held()
    ledger.sweep(job.folder, whole, job.tables)
    job.folder.clear_scratch()
    done = sum(map(size_of, whole))
    if whole:
        resumed(ceil(done / unit))
    progress(ceil(done / unit))
    for shard in execute(_make_shard, missing(whole)):
        require_held()
        done += size_of(shard)
        progress(ceil(done / unit))
