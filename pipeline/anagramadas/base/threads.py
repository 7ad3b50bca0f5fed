"""Work on local threads, with a bounded number of tasks in flight."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import partial
from threading import Event
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
TASKS_PER_WORKER = 2
SECONDS_TO_NOTICE_CTRL_C = 0.2


def worker_count(workers: int | None) -> int:
    """Return the number asked for, or else the cores that this process may use."""
    if workers:
        return workers
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def submit(pool: ThreadPoolExecutor, work: Callable[..., Result], *given: Any) -> Future[Result]:
    """Start work in the caller's context, which holds its language and its collectors."""
    return pool.submit(copy_context().run, work, *given)


def in_this_context(produce: Callable[..., Iterator[Result]]) -> Callable[..., Iterator[Result]]:
    """Make a generator run in the caller's context, whichever thread later takes its items."""
    context = copy_context()

    def items(*given: Any) -> Iterator[Result]:
        take = partial(context.copy().run, next, produce(*given), None)
        while (item := take()) is not None:
            yield item

    return items


def _result(future: Future[Result]) -> Result:
    """Wait in short spells. With polars' handler of Ctrl-C, one long wait would not be broken."""
    while not wait([future], SECONDS_TO_NOTICE_CTRL_C).done:
        pass
    return future.result()


def in_order(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: int | None,
    stop: Event | None = None,
) -> Generator[Result, None, None]:
    """Yield each task's result in the tasks' order, taking tasks only as results are used.

    If `stop` is given, closing the generator sets it and waits for the tasks that are running.
    """
    count = worker_count(workers)
    pool = ThreadPoolExecutor(count)
    in_flight = deque[Future[Result]]()
    try:
        for task in tasks:
            in_flight.append(submit(pool, work, task))
            if len(in_flight) >= TASKS_PER_WORKER * count:
                yield _result(in_flight.popleft())
        while in_flight:
            yield _result(in_flight.popleft())
    finally:
        if stop:
            stop.set()
        pool.shutdown(wait=stop is not None, cancel_futures=True)


def overlapped(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Do a stage of a pipeline on a thread of its own, one task ahead of whoever uses it."""
    return in_order(work, tasks, workers=1)
