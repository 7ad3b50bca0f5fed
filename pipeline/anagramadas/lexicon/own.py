"""A lexicon made of the user's own words. The default one lends only lemmas and accents."""

from dataclasses import replace

import polars as pl

from anagramadas.letters.columns import fold_column, spell_column
from anagramadas.letters.folding import ACCENTED
from anagramadas.lexicon import grades
from anagramadas.lexicon.default import Lexicon, default_lexicon
from anagramadas.lexicon.grades import IS_VALID, LEMMA, REASON, WORD, because, graded
from anagramadas.lexicon.sources import open_frequencies

LONG_LIST = 1_000


def _was_stripped_of_accents(listed: pl.Series, words: pl.Series) -> bool:
    """Tell a list like the games' official ones from a short one that just has no accent."""
    in_capitals = (listed == listed.str.to_uppercase()).all()
    has_accents = words.str.contains(f"[{ACCENTED}]").any()
    return not has_accents and (len(words) >= LONG_LIST or in_capitals)


def _spellings(words: pl.Series) -> pl.DataFrame:
    return pl.DataFrame({"spelled": words, "folded": fold_column(words)})


def _restore_accents(words: pl.DataFrame, valid: pl.Series, language: str) -> pl.DataFrame:
    """Give each word its valid spellings, or else its commonest one."""
    known = _spellings(valid)
    in_use = open_frequencies(language).filter(WORD.str.contains(grades.LOWER_CASE_WORD))["word"]
    others = _spellings(in_use).join(known, on="folded", how="anti", maintain_order="left")
    spellings = pl.concat([known, others.unique("folded", keep="first")])
    restored = words.join(spellings, left_on="word", right_on="folded", how="left")
    return restored.select(word=pl.coalesce("spelled", "word")).unique()


def own_lexicon(listed: pl.Series, language: str, is_speller: bool) -> Lexicon:
    """Mark every listed word as valid.

    Every word of a game list is playable too. A speller's dictionary also holds names,
    abbreviations and verbs with pronouns, which are told apart as in the default lexicon.
    """
    default = default_lexicon(language)
    default = replace(default, entries=default.entries.filter(IS_VALID))
    if is_speller:
        listed = listed.filter(listed == listed.str.to_lowercase())
    words = spell_column(listed).unique().to_frame("word")
    if _was_stripped_of_accents(listed, words["word"]):
        words = _restore_accents(words, default.entries["word"], language)

    unlisted = words.join(default.entries, on="word", how="anti")["word"]
    known = pl.concat([default.entries, default.derived(unlisted)])
    reason = grades.unless_unfit_for_games()
    if is_speller:
        is_unknown_abbreviation = LEMMA.is_null() & ~grades.HAS_A_VOWEL
        reason = (
            pl.when(REASON.is_in([grades.PRONOUN, grades.ABBREVIATION]))
            .then(REASON)
            .when(is_unknown_abbreviation)
            .then(because(grades.ABBREVIATION))
            .otherwise(reason)
        )
    return Lexicon(graded(words.join(known, on="word", how="left"), reason).sort("word"))
