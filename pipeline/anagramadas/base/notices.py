"""What a job says while it goes on: notices, bad rows and progress.

All of it goes to the `anagramadas` logger, or for bad rows to `warnings`. Those are shared by the
whole process, so a caller can also collect the notices and bad rows of its own calls. Collectors
are in a context variable, which `base.threads` hands on to a job's threads.
"""

import inspect
import logging
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from anagramadas.base.errors import BadRowWarning
from anagramadas.base.messages import LANGUAGES, _, language_in, setting, using_language
from anagramadas.base.validation import one_of

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger("anagramadas")


@dataclass(frozen=True, kw_only=True)
class BadRow:
    """A row that could not be used. For a whole file that could not, `line` and `text` are None."""

    message: str
    """Where the row is, its text and its cause, as a command prints them."""
    cause: str
    """A sentence that says what is wrong and how to fix it."""
    file: str | None = None
    line: int | None = None
    """Its line in the file, or else its place among the items, from 1."""
    text: str | None = None


@dataclass
class Messages:
    """The notices and bad rows of the calls in one `collect_messages` block, in order."""

    notices: list[str] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)

    def bad_rows_frame(self) -> "pl.DataFrame":
        """Return the bad rows as `file, line, text, cause, message`."""
        import polars as pl

        texts = dict.fromkeys(("text", "cause", "message"), pl.String)
        schema = {"file": pl.String, "line": pl.Int64, **texts}
        rows = [[getattr(row, name) for name in schema] for row in self.bad_rows]
        return pl.DataFrame(rows, schema, orient="row")


_collectors = ContextVar[tuple[Messages, ...]]("collectors", default=())
_is_quiet = ContextVar("is_quiet", default=False)


@contextmanager
def collect_messages(*, quiet: bool = False) -> Iterator[Messages]:
    """Collect the notices and bad rows of the calls that this thread or task makes in the block.

    They are logged and warned of as usual, unless `quiet` is set.
    """
    messages = Messages()
    with (
        setting(_collectors, (*_collectors.get(), messages)),
        setting(_is_quiet, quiet or _is_quiet.get()),
    ):
        yield messages


@contextmanager
def withholding_messages() -> Iterator[Messages]:
    """Keep the block's messages from the caller, so that they can be stored and given later."""
    with setting(_collectors, ()), collect_messages(quiet=True) as messages:
        yield messages


def _log(level: int, text: str) -> None:
    if not _is_quiet.get():
        log.log(level, "%s", text)


def notify(text: str, level: int = logging.WARNING) -> None:
    """Give a notice that is already translated."""
    for messages in _collectors.get():
        messages.notices.append(text)
    _log(level, text)


def warn(message: str, /, **values: object) -> None:
    """Give a notice of something that may be a mistake."""
    notify(_(message, **values))


def inform(message: str, /, **values: object) -> None:
    """Give a notice that only explains the result."""
    notify(_(message, **values), logging.INFO)


def log_progress(message: str, /, **values: object) -> None:
    """Say what the job is doing. Progress is not a notice, so it is not collected."""
    _log(logging.INFO, _(message, **values))


def _collect(row: BadRow) -> None:
    for messages in _collectors.get():
        messages.bad_rows.append(row)


def log_bad_row(row: BadRow) -> None:
    """Report a bad row to the collectors and the logger."""
    _collect(row)
    _log(logging.WARNING, row.message)


def _log_a_warning(text: str) -> None:
    _log(logging.WARNING, text)


@dataclass
class FirstRows:
    """Reports every bad row to the collectors, but shows only the first `limit`."""

    limit: int
    show: Callable[[str], None] = _log_a_warning
    count: int = 0

    def __call__(self, row: BadRow) -> None:
        _collect(row)
        self.count += 1
        if self.count <= self.limit:
            self.show(row.message)


def warn_the_caller(text: str) -> None:
    """Give a `BadRowWarning` at the line that called this package."""
    if _is_quiet.get():
        return
    frame, line = next(
        (frame, line)
        for frame, line in traceback.walk_stack(inspect.currentframe())
        if not frame.f_globals.get("__name__", "").startswith(("anagramadas.", "contextlib"))
    )
    # `warnings.warn` remembers what it has shown, and would hide a second call's warnings.
    module = frame.f_globals.get("__name__", "")
    warnings.warn_explicit(text, BadRowWarning, frame.f_code.co_filename, line, module)


def in_language(language: str) -> AbstractContextManager[None]:
    """Give messages in `en` or `es` for the calls that this thread or task makes in the block."""
    return using_language(one_of(LANGUAGES)("language", language_in(str(language))))
