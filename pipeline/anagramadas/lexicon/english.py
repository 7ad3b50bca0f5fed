"""The English lexicon: simplemma's dictionary, with the closed lists in `letters/rules/en.toml`."""

import polars as pl

from anagramadas.letters.columns import is_among
from anagramadas.letters.languages import Rules
from anagramadas.lexicon import grades
from anagramadas.lexicon.grades import IS_NAME, WORD, because, graded
from anagramadas.lexicon.sources import simplemma_dictionary


def english_lexicon(rules: Rules) -> pl.DataFrame:
    """Return `word, lemma, reason`."""
    dictionary = simplemma_dictionary("en").sort("word")
    names = dictionary.filter(IS_NAME).with_columns(WORD.str.to_lowercase())
    words = dictionary.filter(~IS_NAME, WORD.str.contains(grades.LOWER_CASE_WORD))
    additions = rules["additions"].split()
    added = pl.DataFrame({"word": additions, "lemma": additions})
    is_abbreviation = is_among(WORD, rules["abbreviations"].split()) | ~grades.HAS_A_VOWEL
    reason = (
        pl.when(is_abbreviation & ~is_among(WORD, additions))
        .then(because(grades.ABBREVIATION))
        .otherwise(grades.unless_unfit_for_games())
    )
    readings = pl.concat([graded(pl.concat([words, added]), reason), graded(names, grades.NAME)])
    return readings.filter(WORD.is_first_distinct()).sort("word")
