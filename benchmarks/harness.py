"""Timing whole processes, and printing each ratio beside its target."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

OURS = [sys.executable, "-m", "anagramadas"]
REPEATS = 3
# A child's peak memory starts from its parent's size, so a small parent launches it.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.run(sys.argv[2:]).returncode
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
open(sys.argv[1], "w").write(f"{time.perf_counter() - start} {peak}")
sys.exit(code)
"""


class Skip(Exception):
    """A peer or a data file is missing."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    mebibytes: float = 0.0
    output: str = ""


def timed(*command, stdout=None):
    """Run a command to its end. Its output is returned, unless `stdout` names a file for it."""
    with tempfile.NamedTemporaryFile("r") as record, open(stdout or os.devnull, "wb") as sink:  # noqa: PTH123
        launch = [sys.executable, "-c", LAUNCHER, record.name, *map(str, command)]
        done = subprocess.run(
            launch, stdout=sink if stdout else subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        if done.returncode:
            raise RuntimeError(f"{command} failed: {done.stderr}")
        return Timing(*map(float, record.read().split()), done.stdout or "")


def ours(*arguments):
    return timed(*OURS, *arguments)


def clocked(work):
    """Time a function in this process."""
    start = time.perf_counter()
    result = work()
    return Timing(time.perf_counter() - start, output=result)


def in_turn(*runs, repeats=REPEATS):
    """Take turns, so that a busy spell slows all alike. Return each run's median time and highest peak."""
    turns = [[run() for run in runs] for _ in range(repeats)]
    return [
        Timing(
            statistics.median(t.seconds for t in timings),
            max(t.mebibytes for t in timings),
            timings[-1].output,
        )
        for timings in zip(*turns, strict=True)
    ]


def agree(what, first, second):
    if first != second:
        raise SystemExit(f"The results differ: {what}")


def report(job, timing, baseline=None, against="", at_least=None, at_most=None, memory=None):
    """Print a row. With `at_most`, the ratio is our time over the baseline's; otherwise it is our speed over its."""
    ratio, targets, met = "", [], not memory or timing.mebibytes < memory
    if baseline is not None and at_most is not None:
        ratio, targets = f"{timing.seconds / baseline:.2f}x the time", [f"at most {at_most}x"]
        met &= timing.seconds / baseline <= at_most
    elif baseline is not None:
        ratio, targets = (
            f"{baseline / timing.seconds:.2f}x as fast",
            [f"{at_least}x"] if at_least else [],
        )
        met &= baseline / timing.seconds >= (at_least or 0)
    targets += [f"under {memory} MiB"] if memory else []
    cells = [
        job,
        f"{timing.seconds:.2f} s",
        f"{against}, {baseline:.2f} s" if baseline else against,
        ratio,
    ]
    cells += [
        f"{timing.mebibytes:.0f} MiB" if timing.mebibytes else "",
        ", ".join(targets) + ("" if met else " **short**"),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
