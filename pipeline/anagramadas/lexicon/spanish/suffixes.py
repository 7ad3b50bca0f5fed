"""Spanish diminutives in -ito and superlatives in -ísimo, recognised by rule.

Almost any noun or adjective makes them, so the dictionary lists few. A *base* is a word that may
take such a suffix. It is matched without its accent, which the suffix takes away: *arbolito*.
"""

import polars as pl

from anagramadas.letters.columns import without_accents
from anagramadas.lexicon import grades
from anagramadas.lexicon.grades import IS_PLAYABLE, LEMMA, WORD, because
from anagramadas.lexicon.spanish.evidence import Evidence

SHORTEST_BASE = 3
# Each way to take a suffix off a singular, and what the base ends in instead. The first to give a
# base wins, so mesita is from mesa and not from mes.
READINGS = [
    (grades.DIMINUTIVE, "(....e)cit[oa]$", "${1}"),  # pobrecita, which is not from pobreza
    (grades.DIMINUTIVE, "it([oa])$", "${1}"),  # gatito
    (grades.DIMINUTIVE, "cit[oa]$", ""),  # cafecito
    (grades.DIMINUTIVE, "ecit[oa]$", ""),  # florecita
    (grades.DIMINUTIVE, "ecit([oa])$", "${1}"),  # pueblecito
    (grades.DIMINUTIVE, "it[oa]$", "e"),  # lechita
    (grades.DIMINUTIVE, "it[oa]$", ""),  # papelito
    (grades.SUPERLATIVE, "ísim[oa]$", "o"),  # carísima
    (grades.SUPERLATIVE, "ísim[oa]$", "e"),  # tristísimo
    (grades.SUPERLATIVE, "c?ísim[oa]$", ""),  # facilísimo, jovencísimo
    (grades.SUPERLATIVE, "ísim[oa]$", ""),  # felicísimo
    (grades.SUPERLATIVE, "bilísim[oa]$", "ble"),  # amabilísimo
]
# The letters that spell a sound before i, and those that spell it before a, o or nothing
RESPELLINGS = {
    "c([oa]?)$": "z${1}",
    "qu([oa])$": "c${1}",
    "gu([oa])$": "g${1}",
    "gü([oa])$": "gu${1}",
}


def bases(nouns: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Return `base, lemma` for the common words among these readings.

    Rare words would make diminutives of typos, and so would *pedro*, which is common as a name.
    """
    is_mainly_a_name = evidence.is_name(WORD) & ~evidence.is_simplemma_noun(WORD)
    usable = nouns.filter(IS_PLAYABLE, WORD.str.len_chars() >= SHORTEST_BASE, ~is_mainly_a_name)
    own_lemma_first = usable.sort(WORD != LEMMA, LEMMA)
    common = evidence.common.to_frame()
    commonest_first = common.join(own_lemma_first, on="word", maintain_order="left_right")
    spelled = commonest_first.select("lemma", base=without_accents(WORD))
    return spelled.filter(pl.col("base").is_first_distinct())


def with_suffixes(words: pl.Series, known_bases: pl.DataFrame) -> pl.DataFrame:
    """Return the readings of those words that are a base and a suffix."""
    possible = words.to_frame("word").filter(WORD.str.contains("(it|ísim)[oa]s?$"))
    singular = WORD.str.strip_suffix("s")
    splits = []
    for reason, pattern, ending in READINGS:
        base = singular.str.replace(pattern, ending)
        for before_i, plain in RESPELLINGS.items():
            base = base.str.replace(before_i, plain)
        matching = possible.filter(singular.str.contains(pattern))
        splits.append(matching.with_columns(base=base, reason=because(reason)))
    found = pl.concat(splits).join(known_bases, on="base", maintain_order="left")
    return found.filter(WORD.is_first_distinct()).select("word", "lemma", "reason")
