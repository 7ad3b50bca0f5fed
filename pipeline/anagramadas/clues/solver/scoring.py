"""How much each explanation of a clue weighs, where a common headword weighs 1.

A candidate's probability is its share of the total. docs/clues.md gives the reasons for the values.
"""

from functools import cache

import polars as pl

from anagramadas.lexicon.grades import INFINITIVE, IS_NAME, LEMMA, WORD

SURE = 0.9
"""The probability from which a solution is `sure`."""
UNSEEN = 0.125
"""The weight of a headword with no recorded use. Above 1/9, it keeps any rival from being sure."""
OTHER_FORM = 0.25
"""A word's weight is multiplied by this for each of its STEPS from a headword."""
PLAIN_RUN = 0.2
"""A run's weight is multiplied by this for each Zipf point of its rarest word above COMMON_ZIPF."""
ODD_LETTER = 3.0
"""Each rare end letter multiplies a last word's weight by this, and each usual one divides it."""
NO_LIST = 0.0003
"""The weight of an answer that the corpus lacks."""
MISTYPED = 0.0002
"""A word's weight is multiplied by this if the hint must be wrong by a letter."""

STEPS = {
    "headword": 0,
    "infinitive": 1,
    "plural": 1,
    "inflected": 1,  # A feminine, a participle, or an infinitive with -se
    "name": 1,
    "nonword": 1,  # Common, but not in the lexicon: mostly names and loans
    "conjugated": 2,
    "junk": 3,  # Rare, and not in the lexicon: mostly typos and foreign words
}
"""How far each form of word is from a headword."""
FORMS = pl.Enum(list(STEPS))
FORM = pl.col("form")
WEIGHT = pl.col("weight")
PROBABILITY = pl.col("probability")
ZIPF = (pl.col("per_million").log10() + 3).fill_null(0).clip(0)
"""The Zipf frequency: log10 of a word's uses in a billion."""
COMMON_ZIPF = 3
USUAL_ENDS = "aeors"
FREQUENT_ENDS = USUAL_ENDS + "cdilmnpt"
MIN_ENDS_ODDNESS = 10 * NO_LIST / UNSEEN
"""With this much, even an unseen headword is a sure last word if nothing else fits."""
TIE_BREAK = 0.005
"""A weight falls with the word's rank to this power, which is a few percent at most."""
# Words that often open a definition, and only look like a plural or an infinitive
LOOKALIKES = (
    "es en nos os mas tras pues menos antes tan gran bien buen quien mientras apenas "
    "imagen lugar mujer primer cualquier"
).split()


@cache
def is_conjugated() -> pl.Expr:
    is_plural_noun = WORD.str.starts_with(LEMMA + "es")  # lugares, from lugar
    is_verb = LEMMA.str.contains(INFINITIVE) & ~is_plural_noun
    is_infinitive_or_participle = WORD.str.contains("([aeií]r(se)?|[aií]d[oa]s?)$")
    return (is_verb & ~is_infinitive_or_participle).fill_null(False)


def is_infinitive() -> pl.Expr:
    """Among all the words of one length, tell *tapar* from *altar* by its imperative, *tapad*."""
    is_imperative = WORD.str.ends_with("d") & (WORD != LEMMA)
    return WORD.is_in(LEMMA.filter(is_imperative).implode())


def with_form(words: pl.LazyFrame) -> pl.LazyFrame:
    """Add each corpus word's `form`, a key of STEPS, and give a name its capital."""
    is_invalid = ~pl.col("valid")
    # The corpus files some nouns under a verb, as it does *mora* and *recortes*.
    ending = WORD.str.strip_prefix(LEMMA.str.head(-2))
    may_be_a_noun = ending.str.contains("^[aeo]s?$") & (ZIPF > 0)
    form = (
        pl.when(is_invalid & IS_NAME)
        .then(pl.lit("name"))
        .when(is_invalid & (ZIPF >= COMMON_ZIPF))
        .then(pl.lit("nonword"))
        .when(is_invalid)
        .then(pl.lit("junk"))
        .when("is_infinitive")
        .then(pl.lit("infinitive"))
        .when((WORD == LEMMA).fill_null(True))
        .then(pl.lit("headword"))
        .when(is_conjugated() & ~may_be_a_noun)
        .then(pl.lit("conjugated"))
        .when(WORD.str.ends_with("s"))
        .then(pl.lit("plural"))
        .otherwise(pl.lit("inflected"))
    )
    # A form that is common, and yet in none of the lexicon's sources, is most often a name.
    is_a_name = (FORM == "name") | ((FORM == "nonword") & LEMMA.is_null())
    name = pl.when(LEMMA.str.to_lowercase() == WORD).then(LEMMA).otherwise(WORD.str.to_titlecase())
    return words.with_columns(form=form.cast(FORMS)).with_columns(
        word=pl.when(is_a_name).then(name).otherwise(WORD)
    )


@cache
def agreeing_form() -> pl.Expr:
    """Return the form that a definition's first word calls for."""
    word = pl.col("definition").str.extract(r"(\pL+)").str.to_lowercase()
    return (
        pl.when(word.is_in(LOOKALIKES))
        .then(pl.lit("headword"))
        # With no definition, nothing tells an infinitive from any other headword.
        .when(word.is_null() | word.str.contains(INFINITIVE))
        .then(pl.lit("infinitive"))
        .when(word.str.contains("[aeo]s$|[ae]n$|^s(on|us)$"))
        .then(pl.lit("plural"))
        .otherwise(pl.lit("headword"))
        .cast(FORMS)
    )


@cache
def prior() -> pl.Expr:
    """Weigh how likely a setter is to choose a word of some `form`, given the `agreeing_form`."""
    steps = FORM.replace_strict(STEPS)
    by_form = pl.when(FORM.eq(pl.col("agreeing_form"))).then(1).otherwise(OTHER_FORM**steps)
    # In a corpus without frequencies, no word is known to be rare.
    rarity = (1 - ZIPF / COMMON_ZIPF).clip(0) * pl.col("has_rates")
    # Setters like a rare headword, but not a form of it that nobody uses.
    rarity_counts = pl.when(FORM == "infinitive").then(1).otherwise(1 + steps)
    by_rank = (1.0 + pl.col("rank")) ** -TIE_BREAK
    weight = by_form * UNSEEN ** (rarity * rarity_counts) * by_rank
    # Accents don't count, so *capítulo* and *capituló* are one word, which weighs as the likelier.
    return weight * (weight == weight.max().over("folded", "agreeing_form"))


@cache
def run_oddness() -> pl.Expr:
    """Weigh a run by its rarest word, since a setter needs odd words to get the letters."""
    return PLAIN_RUN ** (ZIPF.min() - COMMON_ZIPF).clip(0)


def ends_oddness(letters: pl.Expr) -> pl.Expr:
    """Weigh how seldom some end letters come up by chance."""
    usual = letters.str.count_matches(f"[{USUAL_ENDS}]")
    rare = letters.str.count_matches(f"[^{FREQUENT_ENDS}]")
    return (ODD_LETTER**rare / ODD_LETTER**usual).clip(MIN_ENDS_ODDNESS)
