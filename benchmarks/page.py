"""The page's server on loopback: its latency beside the library's, under load, and its memory."""

import json
import re
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import polars as pl

import anagramadas as ag
from anagramadas.web.jobs import tune_for_small_calls
from benchmarks import inputs
from benchmarks.harness import OURS, Skip, Timing, agree, clocked, report

# Each request is another, so that a cache of results would gain nothing.
ADVICE: dict[str, Any] = {"rank": "equity", "top": 250}  # As the page asks
REQUESTS = 200
CLIENTS = 20
LOAD_SECONDS = 15
MAX_SECONDS = 0.1
CLUES = Path(__file__).parent.parent / "tests" / "clues" / "model_written.csv"
SLOW_PHRASE = "en un lugar de la Mancha de cuyo nombre no quiero acordarme no ha mucho"

Fields = dict[str, Any]


@dataclass(frozen=True)
class Job:
    route: str
    requests: list[Fields]
    in_the_library: Callable[[Fields], pl.DataFrame]
    compared: str
    """The column in which the route and the library must agree."""


def _positions(corpus: ag.Corpus) -> Iterator[str]:
    """Yield the positions of games in which each turn takes the best score from a full rack."""
    random = Random(0)
    board = empty = "/".join(["15"] * 15)
    while True:
        unseen = Counter(dict(ag.unseen_tiles(board, corpus=corpus).rows()))
        position = f"{board} {''.join(random.sample([*unseen.elements()], 7))}"
        yield position
        for square, word in ag.find_moves(position, top=1, corpus=corpus)["square", "word"].rows():
            board = ag.find_moves(position, play=f"{square} {word}", corpus=corpus)["next"].item()
        if unseen.total() < 14:
            board = empty


def _jobs() -> dict[str, Job]:
    corpus = ag.open_corpus(inputs.default_corpus())
    clues = pl.read_csv(CLUES, infer_schema=False).fill_null("")
    hinted = clues.filter(pl.col("hint") != "").select("definition", "hint").to_dicts()
    days = [day.select("definition", "hint").to_dicts() for day in clues.partition_by("date")]
    run = ag.sample_boards(REQUESTS, inputs.fresh("run"), corpus=corpus)

    def solve(fields: Fields) -> pl.DataFrame:
        return ag.solve_clues(pl.DataFrame(fields["clues"]), corpus=corpus)

    return {
        "a position": Job(
            "moves",
            [{"position": each, **ADVICE} for each in islice(_positions(corpus), REQUESTS)],
            lambda fields: ag.find_moves(fields["position"], **ADVICE, corpus=corpus),
            "word",
        ),
        "a clue": Job("clues", [{"clues": [clue]} for clue in hinted], solve, "solution"),
        "a day of four clues": Job("clues", [{"clues": day} for day in days], solve, "solution"),
        "a Boggle board": Job(
            "boggle/solve",
            run.boards().select("board").collect().to_dicts(),
            lambda fields: ag.solve_boards(fields["board"], corpus=corpus),
            "word",
        ),
    }


@contextmanager
def _server() -> Iterator[tuple[int, int]]:
    """Yield the port and the process id of a server that is warm."""
    command = [*OURS, "serve", "--no-browser", "--port=0", f"--corpus={inputs.default_corpus()}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            (port,) = re.findall(rb":(\d+)/", server.stdout.readline())
            yield int(port), server.pid
        finally:
            server.terminate()


def _post(connection: HTTPConnection, route: str, fields: Fields) -> bytes:
    headers = {"Content-Type": "application/json"}
    connection.request("POST", f"/api/{route}", json.dumps(fields), headers)
    response = connection.getresponse()
    body = response.read()
    agree(f"the status of {route}, {body[:200]!r}", response.status, 200)
    return body


def _p95(timings: list[Timing]) -> Timing:
    return Timing(statistics.quantiles([timing.seconds for timing in timings], n=20)[-1])


def _in_turn_with_the_library(port: int, name: str, job: Job) -> None:
    served = []
    bare = []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for fields in job.requests:
            job.in_the_library(fields)  # The server has loaded its indexes, and this has not.
            served.append(clocked(partial(_post, connection, job.route, fields)))
            bare.append(clocked(partial(job.in_the_library, fields)))
            rows = json.loads(served[-1].output)["rows"]
            agree(name, [row[job.compared] for row in rows], [*bare[-1].output[job.compared]])
    report(f"{name}, 95th percentile", _p95(served), _p95(bare), "the library", under=MAX_SECONDS)


def _mixed(jobs: dict[str, Job]) -> list[tuple[str, Fields]]:
    requests = [(job.route, fields) for job in jobs.values() for fields in job.requests]
    Random(0).shuffle(requests)
    return requests


def _client(port: int, requests: list[tuple[str, Fields]], seconds: float) -> list[Timing]:
    """Send requests back to back, until they or the time run out."""
    deadline = time.monotonic() + seconds
    timings = []
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for request in requests:
            timings.append(Timing(clocked(partial(_post, connection, *request)).seconds))
            if time.monotonic() > deadline:
                break
    return timings


def _clients(
    port: int, requests: list[tuple[str, Fields]], count: int, seconds: float
) -> list[Timing]:
    shares = [requests[first::count] for first in range(count)]
    with ThreadPoolExecutor(count) as pool:
        by_client = pool.map(partial(_client, port, seconds=seconds), shares)
        return [timing for timings in by_client for timing in timings]


def _under_load(port: int, requests: list[tuple[str, Fields]]) -> None:
    alone, crowd = (_clients(port, requests * 10, count, LOAD_SECONDS) for count in (1, CLIENTS))
    job = f"all four mixed, from {CLIENTS} clients with no pause"
    each = Timing(LOAD_SECONDS / len(crowd))
    report(f"{job}: time for each", each, Timing(LOAD_SECONDS / len(alone)), "one client")
    report(f"{job}: 95th percentile", _p95(crowd), _p95(alone), "one client")

    with ThreadPoolExecutor(1) as pool:
        pool.submit(_search_slowly, port)
        beside = _client(port, requests * 10, LOAD_SECONDS)
    report(
        "all four mixed, beside a slow search: 95th percentile", _p95(beside), _p95(alone), "alone"
    )


def _search_slowly(port: int) -> None:
    """Keep a worker busy for as long as a client is measured, whether or not its searches end."""
    deadline = time.monotonic() + LOAD_SECONDS
    while time.monotonic() < deadline:
        with closing(HTTPConnection("127.0.0.1", port)) as connection, suppress(SystemExit):
            _post(connection, "phrases", {"query": SLOW_PHRASE})


def latency() -> None:
    tune_for_small_calls()  # As the server is, so that the ratio shows the server's own cost
    with ag.collect_messages(quiet=True), _server() as (port, _pid):
        jobs = _jobs()
        for name, job in jobs.items():
            _in_turn_with_the_library(port, name, job)
        _under_load(port, _mixed(jobs))


def memory() -> None:
    if not Path("/proc/self/status").exists():
        raise Skip("it reads the server's memory from /proc")
    with ag.collect_messages(quiet=True), _server() as (port, pid):
        requests = cycle(_mixed(_jobs()))
        sent = 0
        for count in (1_000, 5_000, 5_000):
            timings = _clients(port, [*islice(requests, count)], 4, seconds=600)
            sent += len(timings)
            (kibibytes,) = re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
            in_use = Timing(_p95(timings).seconds, int(kibibytes) / 1024)
            report(f"after {sent:,} mixed requests from 4 clients", in_use)
