"""Choosing where a job's shards are made."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from anagramadas.base.errors import SystemFailure
from anagramadas.shards import ledger
from anagramadas.shards.executors import Abandoned, Executor, Job, Result, Work, on_threads
from anagramadas.shards.ledger import RESUME, Shard

log = logging.getLogger(__name__)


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
