"""The `anagramadas` command, and the one place where errors become messages and exit codes."""

import errno
import io
import logging
import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from anagramadas.commands import anagrams, boggle, clues, corpus, puzzles, racks
from anagramadas.commands.options import group
from anagramadas.errors import AnagramadasError
from anagramadas.version import VERSION

app = group(
    "Spanish word puzzles in bulk: anagrams, radio clues, racks and Boggle.", completion=True
)
app.add_typer(anagrams.app)
app.add_typer(racks.app)
app.add_typer(racks.bag, name="bag")
app.add_typer(clues.app, name="clues")
app.add_typer(boggle.app, name="boggle")
app.add_typer(corpus.app, name="corpus")
boggle.app.add_typer(puzzles.app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"anagramadas {VERSION}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _readable(argument: str) -> str:
    """Take an argument that isn't in the system's encoding, and names no file, as Windows-1252."""
    with suppress(UnicodeEncodeError):
        return argument.encode().decode()
    raw = os.fsencode(argument)
    with suppress(UnicodeDecodeError):
        return argument if os.path.exists(raw) else raw.decode()  # noqa: PTH110
    return raw.decode("cp1252", "replace")


def _failure(error: BaseException) -> tuple[int, str]:
    if isinstance(error, AnagramadasError):
        return error.exit_code, str(error)
    if isinstance(error, OSError):
        bad_name = error.errno in (errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.ENAMETOOLONG)
        where = f"{error.filename}: " if error.filename else ""
        return (
            2 if bad_name else 1,
            f"{where}{error.strerror or error}. Check the path, its permissions and the free space.",
        )
    return 1, "Out of memory. Close other programs, or work in smaller batches."


def run(arguments: list[str]) -> int:
    """Run a command and return its exit code."""
    log, handler = logging.getLogger("anagramadas"), logging.StreamHandler(sys.stderr)
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        app([_readable(argument) for argument in arguments], prog_name="anagramadas")
    except SystemExit as stop:
        closed_pipe = isinstance(
            stop.__context__, BrokenPipeError
        )  # typer has made the streams safe to close.
        return 0 if closed_pipe else int(stop.code or 0)
    except KeyboardInterrupt:
        return 130
    except (AnagramadasError, OSError, MemoryError) as error:
        code, message = _failure(error)
        print(f"Error: {message}", file=sys.stderr)
        return code
    finally:
        log.removeHandler(handler)
    return 0


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads only slow start-up.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError as error:  # Python would report it again, as a traceback, on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not code and not isinstance(error, BrokenPipeError):
            code, message = _failure(error)
            print(f"Error: {message}", file=sys.stderr)
    sys.exit(code)
