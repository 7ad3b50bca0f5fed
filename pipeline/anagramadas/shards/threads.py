"""Work on local threads, with a bounded number of tasks in flight."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from anagramadas.errors import require_between

Task = TypeVar("Task")
Result = TypeVar("Result")


def worker_count(workers: int | None) -> int:
    """Return the number asked for, or else the cores that this process may use."""
    require_between("--workers", workers, 1, 1024)
    return workers or (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int | None
) -> Generator[Result, None, None]:
    """Yield each task's result in the tasks' order, taking tasks only as fast as results are used."""
    count = worker_count(workers)
    pool, flying = ThreadPoolExecutor(count), deque[Future[Result]]()
    try:
        for task in tasks:
            flying.append(pool.submit(work, task))
            if len(flying) >= 2 * count:
                yield flying.popleft().result()
        while flying:
            yield flying.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
