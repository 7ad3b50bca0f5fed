"""Checking a job's options, and naming them as the caller knows them.

An option is `min_length` to a Python program and `--min-length` to a command's user. Messages get
such names from `named`, which gives flags while a command runs.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeGuard

from anagramadas.base.errors import InputError, shortened

Words = str | Iterable[str]
MAX_WHOLE = 2**62
MAX_SEED = 2**64 - 1
# The arguments that are true by default, and the flags that turn them off.
OFF_FLAGS = {"words": "--no-words", "check_space": "--no-space-check"}

_in_a_command = ContextVar("in_a_command", default=False)


@contextmanager
def naming_flags() -> Iterator[None]:
    """Name flags, not arguments, in the messages made within the block."""
    token = _in_a_command.set(True)
    try:
        yield
    finally:
        _in_a_command.reset(token)


def either(*, command: str, python: str) -> str:
    """Return the wording for whoever is calling."""
    return command if _in_a_command.get() else python


def named(option: str, value: object = None) -> str:
    """Name an option, with its value if one is given: `--top 3` or `top=3`."""
    flag = "--" + option.replace("_", "-")
    if value is None:
        return either(command=flag, python=option)
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if value is False:
        flag = OFF_FLAGS[option]
    elif value is not True:
        flag = f"{flag} {value}"
    return either(command=flag, python=f"{option}={value!r}")


def wrong_kind(option: str, wanted: str, value: object) -> InputError:
    return InputError(f"{named(option)} must be {wanted}, not {shortened(repr(value))}.")


def require_number(option: str, value: float | None, least: float, most: float = MAX_WHOLE) -> None:
    """Refuse anything but None or a number in the range."""
    if value is None:
        return
    if not isinstance(value, Real | Decimal):
        raise wrong_kind(option, "a number", value)
    if not value >= least:  # Written so that NaN fails.
        raise InputError(f"{named(option)} must be at least {least:,}, not {value:,}.")
    if value > most:
        raise InputError(f"{named(option)} must be at most {most:,}, not {value:,}.")


def require_whole(option: str, value: float | None, least: float, most: float = MAX_WHOLE) -> None:
    """Refuse anything but None or a whole number in the range. Here 3.0 will do for 3."""
    require_number(option, value, least, most)
    if value is not None and value != int(value):
        raise wrong_kind(option, "a whole number", value)


def require_int(option: str, value: int | None, least: float, most: float = MAX_WHOLE) -> None:
    """Refuse anything but an integer in the range."""
    if not isinstance(value, Integral):
        raise wrong_kind(option, "an integer", value)
    require_number(option, value, least, most)


def require_int_or_none(
    option: str, value: int | None, least: float, most: float = MAX_WHOLE
) -> None:
    if value is not None:
        require_int(option, value, least, most)


def require_lengths(min_length: int | None, max_length: int | None) -> None:
    """Refuse word lengths that no word could have."""
    require_whole("min_length", min_length, 1)
    require_whole("max_length", max_length, 1)
    if min_length and max_length and min_length > max_length:
        shortest = named("min_length", min_length)
        longest = named("max_length", max_length)
        raise InputError(f"{shortest} is above {longest}. Change one.")


def require_choice(option: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise wrong_kind(option, " or ".join(choices), value)


def require_text(option: str, value: object) -> None:
    """Refuse anything but None or a string."""
    if not isinstance(value, str | None):
        raise wrong_kind(option, "a string", value)


def require_path(option: str, value: object) -> None:
    """Refuse anything but None, a string or a path."""
    if not isinstance(value, str | os.PathLike | None):
        raise wrong_kind(option, "a string or a path", value)


def is_several(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def words_in(option: str, value: Words | None) -> list[str]:
    """Return an option that takes one string or several as a list."""
    if value is None:
        return []
    words = list(value) if is_several(value) else [value]
    for word in words:
        if not isinstance(word, str):
            raise wrong_kind(option, "a string or a list of strings", word)
    return [str(word) for word in words]


def paths_in(option: str, value: object) -> list[str | os.PathLike[str]]:
    """Return an option that takes one path or several as a list."""
    if value is None:
        return []
    paths: list[Any] = list(value) if is_several(value) else [value]
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise wrong_kind(option, "a string or a path, or a list of them", path)
    return paths


def comma_separated(option: str, value: Words | None) -> list[str]:
    """Return the words of an option that may be repeated, or written as `sol,luna`."""
    words = [word.strip() for text in words_in(option, value) for word in text.split(",")]
    return [word for word in words if word]
