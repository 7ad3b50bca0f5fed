"""Find words by pattern, letters, lemma, length and frequency."""

import logging
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import InputError, quoted
from anagramadas.base.validation import (
    either,
    named,
    require_lengths,
    require_number,
    require_text,
    require_whole,
)
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import commonest_first, words_of
from anagramadas.letters.columns import fold_column, is_among
from anagramadas.letters.folding import fold, require_letters, spell, stray
from anagramadas.tables.batch import Table

log = logging.getLogger(__name__)

FOUND = pl.Schema({"word": pl.String, "lemma": pl.String, "per_million": pl.Float64})
ANY_LETTER = "."
ANY_LETTERS = "*"
WILDCARDS = {".": ANY_LETTER, "?": ANY_LETTER, "_": ANY_LETTER, "*": ANY_LETTERS, "…": "..."}
FOLDED = pl.col("folded")


def _folded_pattern(text: str) -> str:
    """Fold a pattern. Unlike a query's, its punctuation is refused: it may be meant as a regex."""
    where = f"{either(command='The pattern', python='pattern')} {quoted(text)}"
    pattern = ""
    for character in "".join(spell(text).split()):
        folded = fold(character)
        if character not in WILDCARDS and (not folded or stray(folded)):
            raise InputError(
                f"{where} has {character!r}. Use letters, . for one letter and * for any number."
            )
        pattern += WILDCARDS.get(character, folded)
    if not 1 <= len(pattern) <= limits.QUERY_LETTERS:
        raise InputError(
            f"{where} must have from 1 to {limits.QUERY_LETTERS:,} letters and marks, as in c..a."
        )
    return re.sub(r"\*+", ANY_LETTERS, pattern)


@dataclass(frozen=True, kw_only=True)
class FindOptions:
    pattern: str | None = None
    letters: str | None = None
    lemma: str | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_frequency: float | None = None
    top: int | None = None
    all_forms: bool = False
    clean: bool = False
    corpus: AnyCorpus = None

    def __post_init__(self) -> None:
        for option in ("pattern", "letters", "lemma"):
            require_text(option, getattr(self, option))
        for option in ("letters", "lemma"):
            if (text := getattr(self, option)) is not None:
                require_letters(named(option), [text])
        require_lengths(self.min_length, self.max_length)
        require_number("min_frequency", self.min_frequency, 0)
        require_whole("top", self.top, 1)
        _ = self.folded_pattern  # A bad pattern is refused here.

    @cached_property
    def folded_pattern(self) -> str:
        return ANY_LETTERS if self.pattern is None else _folded_pattern(self.pattern)

    @property
    def lengths(self) -> range:
        """Return the lengths that a word could have, so that no others are read."""
        fixed = len(self.folded_pattern.replace(ANY_LETTERS, ""))
        longest = limits.QUERY_LETTERS if ANY_LETTERS in self.folded_pattern else fixed
        shortest = max(fixed, self.min_length or 1)
        return range(int(shortest), int(min(longest, self.max_length or longest)) + 1)


def _readings(corpus: Corpus) -> pl.DataFrame:
    """Return `word, lemma` for every lemma of every word. The corpus holds only a word's first."""
    from anagramadas.lexicon.default import other_lemmas

    first = corpus.words(None, ["word", "lemma"]).drop_nulls()
    return pl.concat([first, other_lemmas(corpus.language)])


def _spelled_like(text: str, spellings: pl.Series) -> pl.Series:
    """Find text among spellings. It is matched without accents only if none is spelled so."""
    exact = spellings.filter(spellings.str.to_lowercase() == text)
    return exact if len(exact) else spellings.filter(fold_column(spellings) == fold(text))


def _forms_of(lemma: str, corpus: Corpus) -> pl.Series:
    """Return a lemma's forms, and point out a form that was given in place of its lemma."""
    readings = _readings(corpus)
    spelled = spell(lemma.strip())
    lemmas = readings["lemma"].unique()
    meant = _spelled_like(spelled, lemmas)
    if meant.is_empty():  # A verb is filed without its -se.
        meant = _spelled_like(re.sub("(?<=[aeií]r)se$", "", spelled), lemmas)
    own_lemmas = readings.filter(word=spelled)["lemma"].unique(maintain_order=True)
    if len(own_lemmas) and spelled not in own_lemmas.str.to_lowercase():
        flags = " or ".join(named("lemma", own) for own in own_lemmas)
        log.warning("%s is a form of another word. Try %s.", quoted(lemma), flags)
    return readings.filter(is_among(pl.col("lemma"), meant))["word"]


def find_words(options: FindOptions) -> Table:
    """Give the playable words that meet every condition, commonest first."""
    corpus = open_corpus(options.corpus)
    words = words_of(corpus, options.lengths, [*FOUND, "folded", "playable"], options.clean)
    conditions = [FOLDED.str.contains(f"^{options.folded_pattern.replace(ANY_LETTERS, '.*')}$")]
    for letter, count in Counter(fold(options.letters or "")).items():
        conditions.append(FOLDED.str.count_matches(letter, literal=True) >= count)
    if options.lemma is not None:
        conditions.append(is_among(pl.col("word"), _forms_of(options.lemma, corpus)))
    if options.min_frequency:
        conditions.append(pl.col("per_million") >= options.min_frequency)
    if not options.all_forms:
        conditions.append(pl.col("playable"))
    found = commonest_first(words.lazy().filter(conditions).select(*FOUND).collect())
    return Table(FOUND, [found if options.top is None else found.head(int(options.top))])
