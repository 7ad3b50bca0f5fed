"""Each language's rules, read from `rules/*.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

CORPUS_LANGUAGES = ("es", "en")
Rules = dict[str, Any]


def rules_text(language: str) -> str:
    return (files(__package__) / "rules" / f"{language}.toml").read_text("utf-8")


@cache
def rules_for(language: str) -> Rules:
    return tomllib.loads(rules_text(language))
