"""The `anagramadas` command, and the one place where errors become messages and exit codes."""

import errno
import gc
import io
import logging
import os
import re
import sys
import threading
from typing import Annotated

import typer

from anagramadas.base import messages
from anagramadas.base.errors import AnagramadasError, cause_of
from anagramadas.base.messages import N_, _
from anagramadas.base.notices import log, warn
from anagramadas.base.version import VERSION
from anagramadas.commands import anagrams, clues, corpus, games, moves, racks, serve, words
from anagramadas.commands.boggle import boards as boggle_boards
from anagramadas.commands.boggle import puzzles, runs
from anagramadas.commands.flags import group

# The system errors that mean a wrong name was given, and not that the machine failed
BAD_NAME_ERRORS = (errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.ENAMETOOLONG)
INTERRUPTED = 130
OBJECTS_PER_COLLECTION = 200_000
EXTRA_ARGUMENTS = N_("Got unexpected extra argument(s) ({text})")
# typer writes its errors in English only, so they are recognised by these and translated.
USAGE_ERRORS = (
    N_("No such option: {name} (Possible options: {choices})"),
    N_("No such option: {name}"),
    N_("No such command {name}. Did you mean {choices}?"),
    N_("No such command {name}."),
    N_("Missing command."),
    N_("Missing argument {name}."),
    N_("Missing option {name}."),
    N_("Option {name} requires an argument."),
    N_("Option {name} does not take a value."),
    EXTRA_ARGUMENTS,
    N_("Invalid value for {name}: Input should be a valid integer"),
    N_("Invalid value for {name}: Input should be a valid number"),
)

_lost_interrupt = threading.Event()

app = group(
    "Spanish word puzzles in bulk: anagrams, radio clues, racks, moves and Boggle.", completion=True
)
app.add_typer(serve.app)
app.add_typer(anagrams.app)
app.add_typer(words.app, name="words")
app.add_typer(racks.app)
app.add_typer(moves.app)
app.add_typer(racks.bag, name="bag")
app.add_typer(games.app, name="games")
app.add_typer(clues.app, name="clues")
boggle_boards.app.add_typer(runs.app)
boggle_boards.app.add_typer(puzzles.app)
app.add_typer(boggle_boards.app, name="boggle")
app.add_typer(corpus.app, name="corpus")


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
    """Take an argument that the system can't decode, and that names no file, as Windows-1252."""
    has_undecoded_bytes = any("\udc80" <= character <= "\udcff" for character in argument)
    if not has_undecoded_bytes or os.path.exists(argument):  # noqa: PTH110
        return argument
    import ftfy  # It also brings the codec.

    return ftfy.fix_encoding(os.fsencode(argument).decode("sloppy-cp1252"))


def _report(error: AnagramadasError | OSError | MemoryError) -> int:
    """Print an error in one message, and return its exit code."""
    if isinstance(error, AnagramadasError):
        message = str(error)
        code = error.exit_code
    elif isinstance(error, OSError):
        message = _(
            "{cause}. Check the path, its permissions and the free space.", cause=cause_of(error)
        )
        message = f"{error.filename}: {message}" if error.filename else message
        code = 2 if error.errno in BAD_NAME_ERRORS else 1
    else:
        message = _("Out of memory. Close other programs, or work in smaller batches.")
        code = 1
    print(f"Error: {message}", file=sys.stderr)
    return code


def _report_usage(error: typer.TyperException) -> int:
    """Print what is wrong with a command line, or the help of a group that is given no command."""
    text = error.format_message()
    context = getattr(error, "ctx", None)
    if context and text == context.get_help():
        print(text, file=sys.stderr)
        return error.exit_code
    for message in USAGE_ERRORS:
        if fields := re.match(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*)", re.escape(message)), text):
            text = _(message, **fields.groupdict())
            if message == EXTRA_ARGUMENTS:
                text += "\n" + _("Put a text of several words in quotes.")
            break
    command = context.command_path if context else "anagramadas"
    advice = _("Try '{command} -h' for help.", command=command)
    print(f"Error: {text}\n{advice}", file=sys.stderr)
    return error.exit_code


def _run(arguments: list[str]) -> int:
    if messages.language_of_the_environment() not in messages.LANGUAGES:
        warn("ANAGRAMADAS_LANGUAGE must be en or es, so messages are in English.")
    try:
        readable = [_readable(argument) for argument in arguments]
        return app(readable, prog_name="anagramadas", standalone_mode=False) or 0
    except SystemExit as stop:
        # typer exits with 1 on a closed pipe, but `| head` is no failure.
        is_closed_pipe = isinstance(stop.__context__, BrokenPipeError)
        return 0 if is_closed_pipe else int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except typer.TyperException as error:
        return _report_usage(error)
    except (AnagramadasError, OSError, MemoryError) as error:
        return _report(error)
    except Exception:
        if _lost_interrupt.is_set():  # The failure is an effect of the swallowed Ctrl-C.
            return INTERRUPTED
        raise


def run(arguments: list[str]) -> int:
    """Run a command and return its exit code."""
    handler = logging.StreamHandler(sys.stderr)
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        with messages.naming_flags(), messages.using_language(messages.current_language()):
            return _run(arguments)
    finally:
        log.removeHandler(handler)


def _note_lost_interrupt(ignored: "sys.UnraisableHookArgs") -> None:
    """Record a Ctrl-C that polars swallowed because it came during a call back into Python."""
    if ignored.exc_type is KeyboardInterrupt:
        _lost_interrupt.set()
    else:
        sys.__unraisablehook__(ignored)


def _flush_output(code: int) -> int:
    """Flush standard output, which Python would otherwise do later and fail with a traceback."""
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if code == 0 and not isinstance(error, BrokenPipeError):
            return _report(error)
    return code


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads only slow start-up.
    # Jobs make few Python objects. The collector would mostly walk the libraries' own, again and
    # again as they load and once more at exit, which is a fifth of a short command's time.
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    sys.unraisablehook = _note_lost_interrupt
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = _flush_output(run(sys.argv[1:]))
    gc.freeze()
    sys.exit(code)
