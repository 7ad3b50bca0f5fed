"""Timing whole processes, and printing each ratio beside its target."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

OURS = [sys.executable, "-m", "anagramadas"]
REPEATS = 3
TABLE_HEADER = "| job | time | baseline | ratio | peak memory | target |\n|---|---|---|---|---|---|"
# A child's peak memory starts from its parent's size, so a small parent launches it.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.run(sys.argv[2:]).returncode
seconds = time.perf_counter() - start
units_per_mebibyte = 2**20 if sys.platform == "darwin" else 2**10
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / units_per_mebibyte
open(sys.argv[1], "w").write(f"{seconds} {peak}")
sys.exit(code)
"""


class Skip(Exception):
    """A peer or a data file is missing."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    mebibytes: float = 0.0
    output: Any = None


def timed(*command: object, stdout: Path | None = None) -> Timing:
    """Run a command to its end. Its output is returned, unless `stdout` names a file for it."""
    with ExitStack() as stack:
        record = stack.enter_context(tempfile.NamedTemporaryFile("r"))
        sink: IO[bytes] | int = subprocess.PIPE
        if stdout:
            sink = stack.enter_context(stdout.open("wb"))
        launch = [sys.executable, "-c", LAUNCHER, record.name, *map(str, command)]
        done = subprocess.run(launch, stdout=sink, stderr=subprocess.PIPE, text=True)
        if done.returncode:
            raise RuntimeError(f"{command} failed: {done.stderr}")
        seconds, mebibytes = map(float, record.read().split())
        return Timing(seconds, mebibytes, done.stdout)


def ours(*arguments: object) -> Timing:
    return timed(*OURS, *arguments)


def clocked(work: Callable[[], object]) -> Timing:
    """Time a function in this process."""
    start = time.perf_counter()
    result = work()
    return Timing(time.perf_counter() - start, output=result)


@contextmanager
def one_core() -> Iterator[None]:
    """Keep the processes that are started in the block to one core, with all their threads."""
    if not hasattr(os, "sched_setaffinity"):
        raise Skip("only Linux can keep a process to one core")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _typical(timings: tuple[Timing, ...]) -> Timing:
    return Timing(
        seconds=statistics.median(timing.seconds for timing in timings),
        mebibytes=max(timing.mebibytes for timing in timings),
        output=timings[-1].output,
    )


def in_turn(*runs: Callable[[], Timing], repeats: int = REPEATS) -> list[Timing]:
    """Take turns, so that a busy spell slows all alike. Give each median time and highest peak."""
    turns = [[run() for run in runs] for _ in range(repeats)]
    return [_typical(timings) for timings in zip(*turns, strict=True)]


def agree(what: str, first: object, second: object) -> None:
    if first != second:
        raise SystemExit(f"The results differ: {what}")


def _shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.2 else f"{seconds * 1000:.1f} ms"


def report(
    job: str,
    timing: Timing,
    baseline: Timing | None = None,
    against: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    under: float | None = None,
    memory: int | None = None,
) -> None:
    """Print a row. Targets are the ratios `at_least` and `at_most`, seconds `under`, and MiB."""
    ratio = ""
    targets = {}  # Whether each is met
    if baseline is not None:
        against = f"{against}, {_shown(baseline.seconds)}"
        slowdown = timing.seconds / baseline.seconds
        ratio = f"{slowdown:.2f}x the time" if at_most else f"{1 / slowdown:.2f}x as fast"
        if at_most:
            targets[f"at most {at_most:g}x"] = slowdown <= at_most
        if at_least:
            targets[f"{at_least:g}x"] = 1 / slowdown >= at_least
    if under:
        limit = f"{under:g} s" if under >= 1 else f"{under * 1000:g} ms"
        targets[f"under {limit}"] = timing.seconds < under
    if memory:
        targets[f"under {memory} MiB"] = timing.mebibytes < memory
    peak = f"{timing.mebibytes:.0f} MiB" if timing.mebibytes else ""
    verdict = ", ".join(targets) + ("" if all(targets.values()) else " **short**")
    cells = [job, _shown(timing.seconds), against, ratio, peak, verdict]
    print(f"| {' | '.join(cells)} |", flush=True)
