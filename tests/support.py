"""Short, obviously right solvers, and helpers for tests that start processes."""

import io
import os
import random
import re
import socket
import subprocess
import sys
import time
import zipfile
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import typer

from anagramadas.commands.main import app
from anagramadas.letters.folding import fold

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "anagramadas"]
folded = cache(fold)


def process(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **options)


def finished(*arguments, **options):
    with process(*arguments, **options) as child:
        out, err = child.communicate(timeout=300)
    assert "Traceback" not in err, err
    return child.returncode, out, err


@contextmanager
def page_server(*flags, command=COMMAND, **options):
    """Run `serve` on loopback for the length of the block. Yield its address and its process."""
    arguments = [*command, "serve", "--no-browser", "--port", "0", *map(str, flags)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(arguments, **pipes, **options) as server:
        try:
            first_line = server.stdout.readline()
            assert "http://127.0.0.1:" in first_line, server.stderr.read()
            yield first_line.split()[-1], server
        finally:
            server.kill()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)


def flip_a_bit(path, bit):
    data = bytearray(path.read_bytes())
    data[bit // 8] ^= 1 << bit % 8
    path.write_bytes(data)


def write(name, content, encoding="utf-8"):
    path = Path(name)
    path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return path


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # Undated
    return buffer.getvalue()


def cases_in(table):
    """Split lines of `command => expectation`."""
    return [[part.strip(" ") for part in line.split("=>")] for line in table.strip().splitlines()]


def random_words(letters, count, longest, seed=0):
    chance = random.Random(seed)
    return sorted(
        {"".join(chance.choices(letters, k=chance.randint(2, longest))) for _ in range(count)}
    )


def tiles_of(text):
    return [tile.strip("[]") for tile in re.findall(r"\[\w+\]|.", text)]


def grid_of(board):
    rows = [tiles_of(row) for row in board.strip("/").split("/")]
    return {
        (r, c): tile
        for r, row in enumerate(rows, 1)
        for c, tile in enumerate(row, 1)
        if tile != "."
    }


@cache
def around(cell):
    return [(cell[0] + down, cell[1] + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


def first_path(grid, word, path=()):
    """The first path, in reading order, that spells the word."""
    if not word:
        return " ".join(f"r{r}c{c}" for r, c in path)
    for cell in around(path[-1]) if path else grid:
        if cell in grid and word.startswith(grid[cell]) and cell not in path:  # noqa: SIM102
            if found := first_path(grid, word[len(grid[cell]) :], (*path, cell)):
                return found
    return None


def boggle_points(word):
    return {5: 2, 6: 3, 7: 5}.get(len(word), 1 if len(word) < 5 else 11)


def board_words(board, words, shortest=3):
    """Map each word on the board to its path."""
    grid = grid_of(board)
    letters = set(board)
    possible = [word for word in words if len(word) >= shortest and letters >= set(folded(word))]
    return {word: path for word in possible if (path := first_path(grid, folded(word)))}


def all_phrases(letters, words, most):
    """Every sorted tuple of at most `most` words with exactly these letters."""
    if not letters:
        return [()]
    return [
        (word, *rest)
        for index, word in enumerate(words if most else [])
        if not Counter(fold(word)) - Counter(letters)
        for rest in all_phrases(
            "".join((Counter(letters) - Counter(fold(word))).elements()), words[index:], most - 1
        )
    ]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(command, port=None, environment=None):
    """Run a server for the length of the block, waiting until its loopback port answers."""

    def answers():
        assert server.poll() is None, f"{command} has exited"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | (environment or {}), **quiet) as server:
        try:
            wait_until(lambda: port is None or answers())
            yield server
        finally:
            server.kill()


@contextmanager
def local_cluster(workers, environment=None):
    """Start `dask scheduler` and some `dask worker`s of one thread each, on loopback only."""
    from distributed import Client

    port, dask = free_port(), [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:
        stack.enter_context(serving([*dask, "scheduler", "--port", str(port), *local], port))
        worker = [*dask, "worker", address, "--nthreads", "1", "--no-nanny", *local]
        started = [
            stack.enter_context(serving(worker, environment=environment)) for _ in range(workers)
        ]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
        yield address, started


def commands(group=None, prefix=""):
    """Map each command's full name to its typer object."""
    found = {}
    for name, command in (group or typer.main.get_command(app)).commands.items():
        found |= (
            commands(command, f"{name} ")
            if hasattr(command, "commands")
            else {prefix + name: command}
        )
    return found
