"""The user's own lexicon, allow list and deny list, read as sources are."""

import logging
from pathlib import Path

import polars as pl

from anagramadas.corpus.stages.normalize import REPEATED, SINGLE_LETTER, normalize
from anagramadas.corpus.stages.parse import parse_file
from anagramadas.errors import InputError, quoted
from anagramadas.files import StrPath
from anagramadas.lexicon import hunspell
from anagramadas.lexicon.default import Lexicon, default_lexicon
from anagramadas.lexicon.own import own_lexicon
from anagramadas.options import named

log = logging.getLogger(__name__)

MOST_WARNINGS = 20


def read_list(path: StrPath | None, language: str, encoding: str | None) -> pl.Series:
    """Return a list's words as they are written, and warn of the lines that hold none."""
    if path is None:
        return pl.Series("form", [], pl.String)
    rows = parse_file(path, encoding).rows
    bad = normalize(rows, language).filter(~pl.col("reason").is_in([REPEATED, SINGLE_LETTER]))
    for line, text, reason in bad.select("line", "text", "reason").head(MOST_WARNINGS).iter_rows():
        log.warning("%s, line %d: %s is left out: %s.", path, line, quoted(text), reason)
    if bad.height > MOST_WARNINGS:
        log.warning("%s: %d more lines are left out.", path, bad.height - MOST_WARNINGS)
    return rows.join(bad, on="line", how="anti", maintain_order="left")["form"]


def read_lexicon(path: StrPath | None, language: str, encoding: str | None) -> Lexicon:
    """Return the lexicon in a list or a Hunspell dictionary, or with no path the default one."""
    if path is None:
        return default_lexicon(language)
    is_speller = hunspell.is_hunspell(Path(path))
    words = hunspell.expand(Path(path)) if is_speller else read_list(path, language, encoding)
    if words.is_empty():
        raise InputError(
            f"{path} holds no words. "
            f"Give {named('lexicon')} a list of one word a line, or a Hunspell .dic file."
        )
    return own_lexicon(words, language, is_speller)
