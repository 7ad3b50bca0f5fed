"""A run's progress: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta
from math import inf

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from anagramadas.shards.ledger import RESUME

Watch = Callable[[int], AbstractContextManager[Callable[[int], None]]]
"""Given how much there is to do, gives a function to call with how much is finished."""

SECONDS_PER_LOG_LINE = 10


def unwatched(total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda _: None)


class _Display:
    """rich keeps the count, and works out the rate and the time left."""

    def __init__(self, total: int, unit: str) -> None:
        self.total = total
        self.unit = unit
        self.is_on_screen = sys.stderr.isatty()
        self.last_logged = -inf
        columns = [BarColumn(), TextColumn("{task.description}")]
        self.bar = Progress(*columns, console=Console(stderr=True), speed_estimate_period=inf)

    def _start(self, done: int) -> None:
        task = self.bar.add_task("", total=self.total, completed=done)
        # The rate is measured from the first advance, so one is made before any work.
        self.bar.advance(task, 0)
        if self.is_on_screen:
            self.bar.start()

    def _log(self, text: str, is_last: bool) -> None:
        now = time.monotonic()
        if is_last or now - self.last_logged > SECONDS_PER_LOG_LINE:
            print(text, file=sys.stderr)
            self.last_logged = now

    def update(self, done: int) -> None:
        if not self.bar.tasks:
            self._start(done)
        (task,) = self.bar.tasks
        self.bar.update(task.id, completed=done)
        text = f"{done:,} of {self.total:,} {self.unit}"
        if task.speed:
            left = timedelta(seconds=task.time_remaining or 0)
            text += f", {task.speed:,.0f} {self.unit}/s, {left} left"
            if not self.is_on_screen:
                self._log(text, is_last=done == self.total)
        self.bar.update(task.id, description=text)

    def close(self) -> None:
        if self.bar.live.is_started:
            self.bar.stop()


@contextmanager
def showing_progress(
    total: int, unit: str, can_resume: bool = True
) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the number of items finished, first before any work."""
    display = _Display(total, unit)
    try:
        yield display.update
    except KeyboardInterrupt:
        display.close()
        print(f"Stopped. {RESUME}" if can_resume else "Stopped.", file=sys.stderr)
        raise
    finally:
        display.close()
