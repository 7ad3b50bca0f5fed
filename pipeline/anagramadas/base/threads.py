"""Work on local threads, with a bounded number of tasks in flight."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from anagramadas.base.validation import require_whole

Task = TypeVar("Task")
Result = TypeVar("Result")
MAX_WORKERS = 1024
TASKS_PER_WORKER = 2


def require_workers(workers: int | None) -> None:
    require_whole("workers", workers, 1, MAX_WORKERS)


def worker_count(workers: int | None) -> int:
    """Return the number asked for, or else the cores that this process may use."""
    if workers:
        return int(workers)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int | None
) -> Generator[Result, None, None]:
    """Yield each task's result in the tasks' order, taking tasks only as results are used."""
    count = worker_count(workers)
    pool = ThreadPoolExecutor(count)
    in_flight = deque[Future[Result]]()
    try:
        for task in tasks:
            # The context says whether a message names flags or arguments.
            in_flight.append(pool.submit(copy_context().run, work, task))
            if len(in_flight) >= TASKS_PER_WORKER * count:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def overlapped(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Do a stage of a pipeline on a thread of its own, one task ahead of whoever uses it."""
    return in_order(work, tasks, workers=1)
