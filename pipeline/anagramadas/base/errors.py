"""The one family of errors. `commands.main` turns them into messages and exit codes."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from anagramadas.base.messages import N_, _, translated

# Python gives the system's errors in English only.
SYSTEM_ERRORS = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EPERM: N_("Operation not permitted"),
    errno.EEXIST: N_("File exists"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.ENAMETOOLONG: N_("File name too long"),
    errno.ELOOP: N_("Too many levels of symbolic links"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EFBIG: N_("File too large"),
    errno.EROFS: N_("Read-only file system"),
    errno.EIO: N_("Input/output error"),
    errno.ECONNREFUSED: N_("Connection refused"),
}


class AnagramadasError(Exception):
    """A failure whose message gives the cause and the fix."""

    exit_code = 2


class InputError(AnagramadasError):
    """Input that can't be used."""


class SystemFailure(AnagramadasError):
    """A failing disk, network or cluster."""

    exit_code = 1


class BadRowWarning(UserWarning):
    """One row of a batch could not be used, and the rest went on."""


def input_error(message: str, /, **values: object) -> InputError:
    return InputError(_(message, **values))


def system_failure(message: str, /, **values: object) -> SystemFailure:
    return SystemFailure(_(message, **values))


@contextmanager
def blaming_the_file(name: str, message: str) -> Iterator[None]:
    """Turn whatever a format's library raises into our error, since damage can raise any type.

    The message has the fields `file` and `details`.
    """
    try:
        yield
    except (InputError, MemoryError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # A panic in a Rust library is not an Exception.
        raise InputError(_(message, file=name, details=error)) from None


def cause_of(error: BaseException) -> str:
    """Say what the system or a library reported. The system's usual errors are translated."""
    if isinstance(error, FileNotFoundError) and not error.strerror:  # fsspec's holds only a path.
        return str(error.__cause__ or translated(SYSTEM_ERRORS[errno.ENOENT]))
    if not isinstance(error, OSError) or not error.strerror:
        return str(error) or type(error).__name__
    return translated(SYSTEM_ERRORS.get(error.errno or 0, "")) or error.strerror
