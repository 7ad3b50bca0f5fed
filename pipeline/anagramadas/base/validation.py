"""Checking a job's options.

Each job has a frozen dataclass of `Options`, whose fields are annotated with their checks, as in
`top: Annotated[int | None, whole(1)]`. A check refuses a bad value, and returns a good one in its
plain form: 3 for 3.0, or a list for `sol,luna`. None skips the check where the type allows it.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from decimal import Decimal
from numbers import Real
from types import NoneType
from typing import Annotated, Any, Self, TypeGuard, get_args, get_origin

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import PathOrText, StrPath, Text
from anagramadas.base.messages import N_, _, any_of, named

MAX_WHOLE = 2**62
MAX_SEED = 2**64 - 1
MAX_WORKERS = 1024
RANGES = [("min_length", "max_length"), ("min_words", "max_words")]
SURROGATE = re.compile("[\ud800-\udfff]")

Words = str | Iterable[str]
Check = Callable[[str, Any], Any]
"""Takes an option's name and value."""


@dataclass(frozen=True, kw_only=True)
class Options:
    def __post_init__(self) -> None:
        for field in fields(self):
            if get_origin(field.type) is not Annotated:
                continue
            kind, check = get_args(field.type)
            value = getattr(self, field.name)
            if value is not None or NoneType not in get_args(kind):
                object.__setattr__(self, field.name, check(field.name, value))
        for low, high in RANGES:
            least, most = getattr(self, low, None), getattr(self, high, None)
            if least is not None and most is not None and least > most:
                given = {"low": named(low, least), "high": named(high, most)}
                raise input_error("{low} is above {high}. Change one.", **given)

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """Take the options by name from a command's or a function's `locals()`."""
        names = [field.name for field in fields(cls) if field.name in arguments]
        return cls(**{name: arguments[name] for name in names})


def wrong_value(message: str, option: str, value: object, **values: object) -> InputError:
    """Refuse an option's value, with a message that has the fields `option` and `value`."""
    return InputError(_(message, option=named(option), value=value, **values))


def _is_a_number(value: object) -> bool:
    return isinstance(value, Real | Decimal)


def number(low: float, high: float = MAX_WHOLE) -> Check:
    def check(option: str, value: Any) -> Any:
        if not _is_a_number(value):
            raise wrong_value("{option} must be a number, not {value!r}.", option, value)
        if not value >= low:  # Written so that NaN fails.
            raise wrong_value(
                "{option} must be at least {low:,}, not {value:,}.", option, value, low=low
            )
        if value > high:
            raise wrong_value(
                "{option} must be at most {high:,}, not {value:,}.", option, value, high=high
            )
        return value

    return check


def whole(low: float, high: float = MAX_WHOLE) -> Check:
    """Accept 3.0 for 3, since a spreadsheet or JSON may give that."""

    def check(option: str, value: Any) -> int:
        if not _is_a_number(value) or number(low, high)(option, value) % 1 != 0:
            raise wrong_value("{option} must be a whole number, not {value!r}.", option, value)
        return int(value)

    return check


def one_of(choices: Collection[object]) -> Check:
    def check(option: str, value: object) -> object:
        for choice in choices:
            if isinstance(value, str | Real) and value == choice:
                return choice
        message = N_("{option} must be {choices}, not {value!r}.")
        raise wrong_value(message, option, value, choices=any_of(choices))

    return check


def _instance(kind: Any, message: str) -> Check:
    def check(option: str, value: object) -> object:
        if not isinstance(value, kind):
            raise wrong_value(message, option, value)
        return value

    return check


a_path = _instance(str | os.PathLike, N_("{option} must be a string or a path, not {value!r}."))
a_path_or_text = _instance(
    str | os.PathLike | Text, N_("{option} must be a string, a path or a Text, not {value!r}.")
)


def a_string(option: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_value("{option} must be a string, not {value!r}.", option, value)
    if SURROGATE.search(value):
        raise wrong_value(
            "{option} has a byte that was never decoded, in {value!r}. Decode the text with its "
            "own encoding, such as cp1252.",
            option,
            value,
        )
    return value


def string_or_number(option: str, value: object) -> str:
    """Accept 7 for "7", since a spreadsheet or JSON may give that."""
    return str(whole(0)(option, value)) if _is_a_number(value) else a_string(option, value)


def an_encoding(option: str, value: Any) -> Any:
    try:
        "a".encode(value).decode(value, "replace")
    except (LookupError, TypeError, ValueError):
        raise wrong_value(
            "{option} must be an encoding, such as utf-8, cp1252, mac-roman or cp850, "
            "not {value!r}.",
            option,
            value,
        ) from None
    return value


def is_several(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _as_list(value: object) -> list[Any]:
    if value is None:
        return []
    return list(value) if is_several(value) else [value]


def strings(option: str, value: Words | None) -> list[str]:
    """Accept one string or several."""
    check = _instance(str, N_("{option} must be a string or a list of strings, not {value!r}."))
    return [str(check(option, each)) for each in _as_list(value)]


def paths(option: str, value: object) -> list[StrPath]:
    """Accept one path or several."""
    message = N_("{option} must be a string or a path, or a list of them, not {value!r}.")
    return [_instance(str | os.PathLike, message)(option, each) for each in _as_list(value)]


def strings_or_numbers(option: str, value: object) -> list[str]:
    return [string_or_number(option, each) for each in _as_list(value)]


def comma_separated(option: str, value: Words | None) -> list[str]:
    """Accept the words of an option that may be repeated, or written as `sol,luna`."""
    words = [word.strip() for text in strings(option, value) for word in text.split(",")]
    return [word for word in words if word]


# The fields that several jobs have. None is "not given".
Positive = Annotated[int | None, whole(1)]
Count = Annotated[int | None, whole(0)]
Seed = Annotated[int, whole(0, MAX_SEED)]
Frequency = Annotated[float | None, number(0)]
Workers = Annotated[int | None, whole(1, MAX_WORKERS)]
Encoding = Annotated[str | None, an_encoding]
OptionalString = Annotated[str | None, a_string]
ColumnName = Annotated[str | None, string_or_number]
ColumnNames = Annotated[Sequence[str], strings_or_numbers]
OptionalPath = Annotated[StrPath | None, a_path]
GameFile = Annotated[PathOrText | None, a_path_or_text]
Paths = Annotated[Sequence[StrPath], paths]
