"""A run's progress: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import inf

from anagramadas.base.messages import _, in_a_command
from anagramadas.shards.ledger import how_to_resume

Progress = Callable[[int], None]
"""Called with how much is finished, the first time before any new work."""

SECONDS_PER_LOG_LINE = 10
SLOW_SPEED = 10  # Below it, a rate has a decimal.


class _Display:
    """rich keeps the count, and works out the rate and the time left."""

    def __init__(self, total: int, unit: str) -> None:
        from rich import console, progress

        self.total = total
        self.unit = unit
        self.is_on_screen = sys.stderr.isatty()
        self.last_logged = -inf
        columns = [progress.BarColumn(), progress.TextColumn("{task.description}")]
        screen = console.Console(stderr=True)
        self.bar = progress.Progress(*columns, console=screen, speed_estimate_period=inf)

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
        values = {"done": done, "total": self.total, "unit": self.unit}
        text = _("{done:,} of {total:,} {unit}", **values)
        if task.speed:
            text = _(
                "{done:,} of {total:,} {unit}, {speed:,} {unit}/s, {time} left",
                speed=round(task.speed, 1 if task.speed < SLOW_SPEED else None),
                time=timedelta(seconds=task.time_remaining or 0),
                **values,
            )
            if not self.is_on_screen:
                self._log(text, is_last=done == self.total)
        self.bar.update(task.id, description=text)

    def close(self) -> None:
        if self.bar.live.is_started:
            self.bar.stop()


@contextmanager
def showing_progress(total: int, unit: str, can_resume: bool = True) -> Iterator[Progress]:
    """Yield a `Progress` that shows the count in a command, and does nothing in a library call."""
    if not in_a_command():
        yield lambda _done: None
        return
    display = _Display(total, unit)
    try:
        yield display.update
    except KeyboardInterrupt:
        display.close()
        advice = [how_to_resume()] if can_resume else []
        print(_("Stopped."), *advice, file=sys.stderr)
        raise
    finally:
        display.close()
