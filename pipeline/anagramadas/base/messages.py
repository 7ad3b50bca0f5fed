"""Messages for whoever is calling: in their language, and with options named as they know them.

A message is written in English where it is used, as a whole sentence with named values. gettext
finds its Spanish in `locale/`. Its fields are those of `str.format`, with three additions:

    {text!r}        the user's text in quotes, shortened if it is long
    {count:,}       a number, with its digits grouped as the language does
    {--min-length}  an option: `--min-length` in a command, `min_length` in a program, and the
                    label of its field on the page
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from string import Formatter
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import polars as pl

LANGUAGES = ("en", "es")
LANGUAGE_VARIABLE = "ANAGRAMADAS_LANGUAGE"
NO_BREAK_SPACE = "\xa0"
# The arguments that are true by default, and the flags that turn them off.
OFF_FLAGS = {"words": "--no-words", "check_space": "--no-space-check"}

Value = TypeVar("Value")

_language = ContextVar[str | None]("language", default=None)
_in_a_command = ContextVar("in_a_command", default=False)
_field_labels = ContextVar[Mapping[str, str]]("field_labels", default=MappingProxyType({}))


@contextmanager
def setting(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    """Set a variable for the length of a block, in this thread or task only."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def language_in(tag: str) -> str:
    """Return a locale's language: `ES`, `es-MX` and `es_MX.UTF-8` are `es`."""
    return re.split("[-_.]", tag.strip().lower())[0]


def language_of_the_environment() -> str:
    return language_in(os.environ.get(LANGUAGE_VARIABLE, "")) or "en"


def current_language() -> str:
    language = _language.get() or language_of_the_environment()
    return language if language in LANGUAGES else "en"


def using_language(language: str) -> AbstractContextManager[None]:
    """Give the messages made within the block in this language."""
    return setting(_language, language)


def switch_to(language: str) -> None:
    """Give messages in this language until the enclosing `using_language` block ends."""
    _language.set(language)


def naming_flags(in_a_command: bool = True) -> AbstractContextManager[None]:
    """Name flags, not arguments, in the messages made within the block."""
    return setting(_in_a_command, in_a_command)


def naming_fields(labels: Mapping[str, str]) -> AbstractContextManager[None]:
    """Name these options by their labels on a page, in the messages made within the block."""
    return setting(_field_labels, labels)


def in_a_command() -> bool:
    return _in_a_command.get()


def on_the_page() -> bool:
    return bool(_field_labels.get())


def for_caller(*, command: str, python: str) -> str:
    """Return the wording for whoever is calling."""
    return command if in_a_command() else python


def named(option: str, value: object = None) -> str:
    """Name an option, with its value if one is given: `--top 3` or `top=3`."""
    if label := _field_labels.get().get(option):
        return _("“{label}”", label=translated(label))
    flag = "--" + option.replace("_", "-")
    if value is None:
        return for_caller(command=flag, python=option)
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if value is False:
        flag = OFF_FLAGS[option]
    elif value is not True:
        flag = f"{flag} {value}"
    return for_caller(command=flag, python=f"{option}={value!r}")


def shortened(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[:limit] + "…"


def quoted(value: object, limit: int = 60) -> str:
    """Show a user's value in a message: shortened, and with control characters escaped."""
    return repr(shortened(value, limit)) if isinstance(value, str) else shortened(repr(value))


class _Fields(Formatter):
    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        name = str(key)
        return named(name[2:].replace("-", "_")) if name.startswith("--") else kwargs[name]

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return quoted(value) if conversion == "r" else value

    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        if current_language() == "en":
            return text
        if "," in format_spec:  # Spanish groups digits with a space, and only from five digits up.
            text = text.replace(",", NO_BREAK_SPACE if abs(value) >= 10_000 else "")
        return text.replace(".", ",") if "." in format_spec else text


_fields = _Fields()


def grouped(number: int) -> str:
    return _fields.format_field(number, ",")


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    with (files(__package__) / "locale" / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def N_(message: str) -> str:
    """Mark English text that is stored as it is, and is translated only when it is shown."""
    return message


def translated(message: str) -> str:
    """Look up a message, such as one marked with `N_`. Its fields are left as they are."""
    return message and _catalogue(current_language()).gettext(message)


def translated_plural(singular: str, plural: str, count: int) -> str:
    return _catalogue(current_language()).ngettext(singular, plural, count)


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its fields."""
    return _fields.vformat(translated(message), (), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate and fill in the singular or the plural message, according to `count`."""
    message = translated_plural(singular, plural, count)
    return _fields.vformat(message, (), {"count": count, **values})


def row_message(message: str, /, **values: object) -> "pl.Expr":
    """Fill in a message for each row of a frame. A row with a null value gets null."""
    import polars as pl

    pieces = []
    for literal, name, spec, conversion in _fields.parse(translated(message)):
        pieces.append(pl.lit(literal))
        if name is None:
            continue
        value = _fields.get_value(name, (), values)
        if not isinstance(value, pl.Expr):
            shown = _fields.convert_field(value, conversion)
            value = pl.lit(_fields.format_field(shown, spec or ""))
        pieces.append(value)
    return pl.concat_str(pieces)


def as_clause(sentence: str) -> str:
    """Make a sentence fit after a colon, with no capital and no full stop."""
    return sentence[:1].lower() + sentence[1:].removesuffix(".")


def clause_column(sentences: "pl.Expr") -> "pl.Expr":
    """Do `as_clause` for each row."""
    return sentences.str.head(1).str.to_lowercase() + sentences.str.slice(1).str.strip_suffix(".")


def placed(place: str, sentence: str) -> str:
    """Put what a sentence is about before it, as in `board.txt, line 3: it has no tiles.`"""
    return f"{place}: {as_clause(sentence)}."


def any_of(choices: Iterable[object]) -> str:
    """List choices as `a, b or c`."""
    *others, last = map(str, choices)
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def at_line(file: object, line: int) -> str:
    return _("{file}, line {line}", file=file, line=line)
