"""Whom a job's words are for: anyone, those who want no rude word, or schoolchildren."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.corpus.open import CorpusOptions
from anagramadas.corpus.store import Corpus, kept_in_memory
from anagramadas.letters.columns import fold_column, is_among
from anagramadas.letters.languages import rules_for
from anagramadas.lexicon.grades import LEMMA, WORD

AUDIENCE_COLUMNS = ("word", "folded", "lemma", "playable", "rude")
"""The columns that `suitable_for` reads."""


class Audience(StrEnum):
    ANYONE = auto()
    CLEAN = auto()
    CHILDREN = auto()


@dataclass(frozen=True, kw_only=True)
class AudienceOptions(CorpusOptions):
    clean: bool = False
    children: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "clean", self.clean or self.children)

    @property
    def audience(self) -> Audience:
        if self.children:
            return Audience.CHILDREN
        return Audience.CLEAN if self.clean else Audience.ANYONE


def lists_digest(corpus: Corpus) -> str:
    """Return a digest that changes with the lists of rude and school words, as a cache key."""
    from anagramadas.lexicon.default import recipe

    return recipe(corpus.language)


@kept_in_memory
def is_rude(corpus: Corpus) -> pl.Expr:
    """Mark the corpus's `rude` words, those listed since it was built, and the indelicate ones."""
    from anagramadas.lexicon.rude import rude_words

    is_listed = is_among(WORD, rude_words(corpus.language).forms)
    is_indelicate = is_among(WORD, rules_for(corpus.language)["indelicate"].split())
    return pl.col("rude") | is_listed | is_indelicate


def school_vocabulary(corpus: Corpus) -> pl.Series:
    from anagramadas.lexicon.default import school_words

    if corpus.language != "es":
        raise input_error(
            "The school vocabulary is Spanish, and the corpus in {folder} is not. "
            "Use {--clean} in place of {--children}.",
            folder=corpus.path,
        )
    return school_words()


@kept_in_memory
def _is_a_school_word(corpus: Corpus) -> pl.Expr:
    """Mark the words of the school vocabulary."""
    known = school_vocabulary(corpus)
    # A list with no accents makes arbol playable, but only the lexicon gives a lemma.
    is_from_a_list = pl.col("playable") & LEMMA.is_null()
    return is_among(WORD, known) | (is_from_a_list & is_among(WORD, fold_column(known)))


def suitable_for(
    audience: Audience, words: pl.DataFrame, corpus: Corpus, alike_in: Sequence[str] = ("folded",)
) -> pl.DataFrame:
    """Drop the rude words, and for children, all but school words.

    A word that matches a rude one in the columns `alike_in` goes too. By default that is one which
    differs only in its accents.
    """
    rude = words.filter(is_rude(corpus))
    if audience == Audience.CHILDREN:
        words = words.filter(_is_a_school_word(corpus))
    return words.join(rude, on=alike_in, how="anti", maintain_order="left")
