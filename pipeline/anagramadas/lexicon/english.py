"""The English lexicon: simplemma's dictionary, with the closed lists in `letters/rules/en.toml`."""

import polars as pl

from anagramadas.letters.columns import is_among
from anagramadas.letters.languages import Rules
from anagramadas.lexicon.grades import (
    ABBREVIATION,
    HAS_A_VOWEL,
    IS_NAME,
    LOWER_CASE_WORD,
    NAME,
    WORD,
    because,
    graded,
    unless_unfit_for_games,
)
from anagramadas.lexicon.sources import simplemma_dictionary


def english_lexicon(rules: Rules) -> pl.DataFrame:
    """Return `word, lemma, reason`."""
    dictionary = simplemma_dictionary("en").sort("word")
    names = dictionary.filter(IS_NAME).with_columns(WORD.str.to_lowercase())
    words = dictionary.filter(~IS_NAME, WORD.str.contains(LOWER_CASE_WORD))
    additions = rules["additions"].split()
    added = pl.DataFrame({"word": additions, "lemma": additions})
    is_abbreviation = is_among(WORD, rules["abbreviations"].split()) | ~HAS_A_VOWEL
    reason = (
        pl.when(is_abbreviation & ~is_among(WORD, additions))
        .then(because(ABBREVIATION))
        .otherwise(unless_unfit_for_games())
    )
    readings = pl.concat([graded(pl.concat([words, added]), reason), graded(names, NAME)])
    return readings.filter(WORD.is_first_distinct()).sort("word")
