"""Spanish inflection, by the rules of RLA-ES. Its flags have these meanings.

R, E      conjugate the tenses with the stress on the ending, and on the stem
I, X      conjugate an irregular verb, in part or in whole
D         participles
G, S      feminines and plurals
not ASCII attach pronouns
the rest  derive other words, with a prefix or a suffix
"""

import polars as pl

from anagramadas.lexicon.grades import LEMMA, LOWER_CASE_WORD, WORD
from anagramadas.lexicon.hunspell import FLAGS, forms_of
from anagramadas.lexicon.sources import rla_affixes

FORM = ["word", "lemma"]
STEM = LEMMA.str.head(-2)
REGULAR_VERB = "RED"
PLURAL = "S"
FEMININE_AND_PLURAL = "GS"
NOT_CONJUGATING = "[^REIXD]"
SUFFIX = pl.col("suffix")
IS_DERIVED = SUFFIX.str.contains("[A-Z]") & ~SUFFIX.str.contains("[REIXDGS]")
IS_VERB_FORM = FLAGS.str.contains("[REIX]") & ~IS_DERIVED & ~SUFFIX.str.contains("[GS]")
# The conjugating flags put -se on the infinitive and the gerund too.
IS_REFLEXIVE = IS_VERB_FORM & ((WORD == LEMMA + "se") | WORD.str.contains("[áé]ndose$"))
HAS_PRONOUN = SUFFIX.str.contains(r"[^\x00-\x7f]") | IS_REFLEXIVE
# S would also put -es on crisis, and on words that only a foreign plural fits.
TAKES_A_PLURAL = "([aeiouáéíóú][lrdzjy]?|[áéíóú][ns])$"
# Every such verb changes its stem, though RLA-ES flags the odd one as regular: deconstruye.
NEVER_REGULAR = "[^gq]uir$"


def expanded(stems: pl.DataFrame) -> pl.DataFrame:
    """Return `word, lemma, flags, suffix` for the forms of stems with RLA-ES's flags."""
    is_irregular = pl.col("stem").str.contains(NEVER_REGULAR)
    flags = pl.when(is_irregular).then(FLAGS.str.replace("E", "I")).otherwise(FLAGS)
    forms = forms_of(stems.with_columns(flags), rla_affixes())
    lemma = pl.when(IS_DERIVED).then("suffixed").otherwise("stem")
    return forms.select("word", "flags", "suffix", lemma=lemma)


def plain_forms(stems: pl.DataFrame) -> pl.DataFrame:
    """Return `word, lemma` for the forms of stems with RLA-ES's flags, without pronouns."""
    forms = expanded(stems).filter(~HAS_PRONOUN, WORD.str.contains(LOWER_CASE_WORD))
    return forms.select("word", "lemma").unique()


def inflected(lemmas: pl.Series, flags: str) -> pl.DataFrame:
    """Return `word, lemma` for some lemmas and their regular forms, without pronouns."""
    stems = lemmas.unique().to_frame("stem").with_columns(flags=pl.lit(flags))
    if flags != REGULAR_VERB:
        stems = stems.with_columns(
            flags=pl.when(pl.col("stem").str.contains(TAKES_A_PLURAL))
            .then(FLAGS)
            .otherwise(pl.lit(""))
        )
    return plain_forms(stems)
