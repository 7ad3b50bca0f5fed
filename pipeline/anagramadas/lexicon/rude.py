"""Swear words, slurs and words for sex, in every inflection of the lemmas in `letters/rules/`."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from anagramadas.base.cache import cache_folder, digest, staged
from anagramadas.letters.columns import fold_column, is_among
from anagramadas.letters.languages import rules_for
from anagramadas.lexicon.default import recipe
from anagramadas.lexicon.grades import INFINITIVE, IS_VALID, LEMMA, WORD
from anagramadas.lexicon.spanish.inflection import PLURAL, REGULAR_VERB, inflected


@dataclass(frozen=True)
class RudeWords:
    lemmas: list[str]
    forms: pl.Series
    """The lemmas and their regular inflections, whether or not a corpus has them."""

    def marks(self) -> pl.Expr:
        """Mark the rude words among rows of `word, folded, lemma, valid`."""
        # The lemma brings in feminines, irregular forms and verbs with pronouns.
        is_listed = is_among(WORD, self.forms) | is_among(LEMMA, self.lemmas).fill_null(False)
        lacks_only_accents = is_among(pl.col("folded"), fold_column(self.forms))
        # A word list makes even cabron valid, but only the lexicon gives a lemma.
        is_another_word = pl.col("valid") & LEMMA.is_not_null()
        return is_listed | (lacks_only_accents & ~is_another_word)


def with_accented(lemmas: list[str], words: pl.DataFrame) -> list[str]:
    """Add the valid spellings of those of a user's lemmas that were typed without their accents."""
    alike = words.filter(is_among(pl.col("folded"), lemmas)).filter(IS_VALID)
    meant = alike.filter(~(pl.col("folded") == WORD).any().over("folded"))
    return [*lemmas, *meant["word"]]


def _spanish_forms(lemmas: pl.Series) -> pl.Series:
    is_verb = lemmas.str.contains(INFINITIVE)
    verbs = inflected(lemmas.filter(is_verb).str.strip_suffix("se"), REGULAR_VERB)
    nouns = inflected(lemmas.filter(~is_verb), PLURAL)
    return pl.concat([verbs["word"], nouns["word"]])


def _english_forms(lemmas: pl.Series) -> pl.Series:
    return lemmas.str.replace("([sxz]|[cs]h)$", "${1}e").str.replace("([^aeiou])y$", "${1}ie") + "s"


def rude_words(language: str, more_lemmas: Sequence[str] = ()) -> RudeWords:
    lemmas = sorted({*rules_for(language)["rude"].split(), *more_lemmas})

    def make() -> pl.DataFrame:
        listed = pl.Series("word", lemmas)
        forms = _spanish_forms(listed) if language == "es" else _english_forms(listed)
        return pl.concat([listed, forms]).unique().sort().to_frame()

    name = f"rude-{language}-{digest(lemmas, recipe(language))}.staged"
    return RudeWords(lemmas, staged(cache_folder() / name, make)["word"])
