"""The user's own lexicon, allow list and deny list, read as sources are."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.files import StrPath
from anagramadas.base.messages import _, at_line, ngettext, placed, translated
from anagramadas.base.notices import BadRow, FirstRows, notify, withholding_messages
from anagramadas.corpus.build.options import BuildOptions
from anagramadas.corpus.build.stages.normalize import SINGLE_LETTER, normalize
from anagramadas.corpus.build.stages.parse import open_source
from anagramadas.corpus.sources.layout import Layout
from anagramadas.letters.columns import spell_column
from anagramadas.lexicon import hunspell
from anagramadas.lexicon.default import Lexicon, default_lexicon
from anagramadas.lexicon.grades import REASON
from anagramadas.lexicon.own import own_lexicon
from anagramadas.tables.read.lists.entries import IS_A_COMMENT, warn_of_phrases

MAX_WARNINGS = 20


def _left_out(file: str, line: int, text: str, reason: str) -> BadRow:
    cause = _("{text!r} is left out: {reason}.", text=text, reason=translated(reason))
    message = placed(at_line(file, line), cause)
    return BadRow(message=message, cause=cause, file=file, line=line, text=text)


def read_list(path: StrPath | None, language: str, options: BuildOptions) -> pl.Series:
    """Return a list's words as they are written, and warn of the lines that hold none."""
    if path is None:
        return pl.Series("form", [], pl.String)
    forms = []
    left_out = FirstRows(MAX_WARNINGS)
    with open_source(path, options.encoding, options.choice_in_lists) as source:
        if source is None:
            raise input_error("{file} is running text. Give a list of one word a line.", file=path)
        for batch in source:
            rows = normalize(batch, language).filter(REASON.ne_missing(IS_A_COMMENT))
            is_bad = REASON.is_not_null() & (REASON != SINGLE_LETTER)
            bad = rows.filter(is_bad).select("line", "cells", "reason")
            for line, cells, reason in bad.iter_rows():
                left_out(_left_out(str(path), line, source.delimiter.join(cells), reason))
            forms += [
                each.drop_nulls() for each in rows.filter(~is_bad).select("^(form|feminine)$")
            ]
    if left_out.count > MAX_WARNINGS:
        more = left_out.count - MAX_WARNINGS
        notify(
            ngettext(
                "{file}: {count:,} more line is left out.",
                "{file}: {count:,} more lines are left out.",
                more,
                file=path,
            )
        )
    return pl.concat(forms)


def read_spellings(path: StrPath | None, language: str, options: BuildOptions) -> pl.Series:
    """Return the words of an allow, deny or rude list, as the corpus spells them."""
    words = spell_column(read_list(path, language, options))
    warn_of_phrases(words.filter(words.str.contains(" ")), path)
    return words


def layouts_of_lists(options: BuildOptions) -> Iterator[Layout]:
    for _role, path in options.lists:
        opening = open_source(path, options.encoding, options.choice_in_lists)
        with withholding_messages(), opening as source:
            layout = source.layout if source else None
        if layout:
            yield layout


def read_lexicon(path: StrPath | None, language: str, options: BuildOptions) -> Lexicon:
    """Return the lexicon in a list or a Hunspell dictionary, or with no path the default one."""
    if path is None:
        return default_lexicon(language)
    is_speller = hunspell.is_hunspell(Path(path))
    words = hunspell.expand(Path(path)) if is_speller else read_list(path, language, options)
    if words.is_empty():
        raise input_error(
            "{file} holds no words. "
            "Give {--lexicon} a list of one word a line, or a Hunspell .dic file.",
            file=path,
        )
    return own_lexicon(words, language, is_speller)
