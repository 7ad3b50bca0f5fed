"""The wording of results in each language, from the table in `messages.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Formatter

import polars as pl

LANGUAGES = ("en", "es")


@cache
def _table() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((files(__package__) / "messages.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Wording:
    """A message's key is its section and its name, as in `status.sure`."""

    language: str

    def section(self, name: str) -> dict[str, str]:
        place = LANGUAGES.index(self.language)
        return {key: texts[place] for key, texts in _table()[name].items()}

    def text(self, key: str, **values: object) -> str:
        section, name = key.split(".")
        return self.section(section)[name].format(**values)

    def column(self, key: str, **values: pl.Expr | str) -> pl.Expr:
        """Word a message for each row. It is null where a value that it shows is."""
        section, name = key.split(".")
        pieces = []
        for literal, field, _, _ in Formatter().parse(self.section(section)[name]):
            pieces.append(pl.lit(literal))
            if field is not None:
                value = values[field]
                pieces.append(pl.lit(value) if isinstance(value, str) else value)
        return pl.concat_str(pieces)

    def count(self, count: int, status: str) -> str:
        """Word a number of clues that have a status."""
        section = "status" if count == 1 else "statuses"
        return f"{self.number(count)} {self.text(f'{section}.{status}')}"

    def number(self, number: int) -> str:
        # In Spanish, a comma would be a decimal one.
        return f"{number:,}" if self.language == "en" else str(number)


ENGLISH = Wording("en")
EVERY_WORDING = [Wording(language) for language in LANGUAGES]
