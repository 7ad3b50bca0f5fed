"""A run's progress: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

LOG_SECONDS = 10


@contextmanager
def board_progress(total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the number of boards finished, the first time before any work."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    on_screen = sys.stderr.isatty()
    bar = Progress(
        BarColumn(),
        TextColumn("{task.description}"),
        console=Console(stderr=True),
        disable=not on_screen,
    )
    task, start, logged = bar.add_task("Starting", total=total), list[tuple[int, float]](), 0.0

    def update(done: int) -> None:
        nonlocal logged
        now, text = time.perf_counter(), f"{done:,} of {total:,} boards"
        if not start:
            start.append((done, now))
            if on_screen:
                bar.start()
        elif rate := (done - start[0][0]) / max(now - start[0][1], 1e-9):
            text += (
                f", {rate:,.0f} boards/s, {timedelta(seconds=round((total - done) / rate))} left"
            )
            if not on_screen and (done == total or not logged or now - logged > LOG_SECONDS):
                print(text, file=sys.stderr)
                logged = now
        bar.update(task, completed=done, description=text)

    try:
        yield update
    finally:
        if on_screen and start:
            bar.stop()
