"""How likely a word is to be a clue's answer, as a sum of a few named signals.

A point is roughly a factor of ten. The weights are round numbers set by judgement, not fitted.
Each signal is a field of `Weights`, and a term in the function for what it looks at:
`word_points`, `agreement_points`, `run_points` or `closing_points`. Words come with their standing.
"""

from dataclasses import dataclass

import polars as pl

from anagramadas.clues.solver.standing import (
    COMMON_ZIPF,
    IS_CONJUGATED,
    IS_JUNK,
    IS_ONLY_A_NAME,
    IS_UNLIKELY,
    ZIPF,
    zipf,
)
from anagramadas.letters.columns import is_among
from anagramadas.lexicon.grades import INFINITIVE, LEMMA, WORD

EVERYDAY_ZIPF = 4.5
UNSEEN_ZIPF = 0.5
NO_LAST_WORD_POINTS = 2.0
"""What a last answer that is in no list is worth. A day gains only by a word that beats it."""
UNLISTED_POINTS = 1.0
"""The same for an earlier answer, to be shared among the end letters that it could have."""
SLIP_COST = 6.0
"""What a word loses for needing one letter of the hint to be wrong."""
KNOWN_POINTS = 100.0
"""The points of an answer that the user gave, which no sum of signals comes near."""
DISORDER_REACH = 2
NOT_PLURALS = "es en nos os mas tras pues menos antes tan gran bien buen quien".split()
# Stems of words with which a setter says that letters are jumbled. Model-written.
DISORDER = (
    "^(confus|confund|loc[oa]s?$|locamente|enloque|alter|revuel|revol[vt]|desorden|mezcl|agit|"
    "cambi|transform|trastorn|rot[oa]s?$|romp|destroz|deshech|descompuest|descompon|ca[oó]tic|"
    "caos|enred|barull|l[ií]ad[oa]s?$|desbarat|remov|retorc|torcid|perturb|modific|reform|"
    "arregl|extrañ|rar[oa]s?$|borrach|mare[ao]d)"
)


@dataclass(frozen=True, kw_only=True)
class Weights:
    common: float = 1.0
    """The word's Zipf frequency, up to that of a common word. Past that, setters don't care."""
    valid: float = 2.0
    """It is playable. Other valid words and known names get half, and junk loses double."""
    headword: float = 2.0
    """It is a headword or its plural, as nearly every answer is. Forms close to one get half."""
    agreement: float = 0.5
    """It is no plural or infinitive, or else the definition opens with one too."""
    rare_run: float = 1.0
    """The rarity of the run's rarest word: setters reach for odd words to get their letters."""
    disorder: float = 1.0
    """A word of disorder stands within two words of the run."""
    closes_day: float = 1.0
    """The day's end letters spell a word, by that word's own points."""


WEIGHTS = Weights()


def _headword_share() -> pl.Expr:
    # The corpus may file a noun such as *recortes* under its verb.
    could_be_a_noun = WORD.str.strip_prefix(LEMMA.str.head(-2)).str.contains("^[aeo]s?$")
    is_feminine = WORD.str.contains("as?$") & ~LEMMA.str.contains("as?$") & ~IS_ONLY_A_NAME
    is_participle = LEMMA.str.contains(INFINITIVE) & WORD.str.contains("d[oa]s?$")
    return (
        pl.when(IS_CONJUGATED)
        .then(0.5 * (could_be_a_noun & ~IS_UNLIKELY))
        .when(is_feminine | is_participle)
        .then(0.5)
        .otherwise(1.0)
    )


def word_points(weights: Weights) -> pl.Expr:
    """Score a corpus word by itself."""
    validity = (
        pl.when("playable")
        .then(1.0)
        .when(pl.col("valid") | IS_ONLY_A_NAME)
        .then(0.5)
        .when(IS_JUNK)
        .then(-2.0)
        .otherwise(0.0)
    )
    return (
        weights.common * ZIPF.clip(None, COMMON_ZIPF)
        + weights.valid * validity
        + weights.headword * _headword_share()
    )


def openings() -> list[pl.Expr]:
    """Tell whether a definition has a plural in its first three words, or an infinitive first."""
    words = pl.col("definition").str.to_lowercase().str.extract_all(r"\pL+").list.head(3)
    word = pl.element()
    is_plural = word.str.contains("[aeo]s$|[ae]n$|^s(on|us)$") & ~word.is_in(NOT_PLURALS)
    return [
        words.list.eval(is_plural).list.any().alias("opens_plural"),
        words.list.first().str.contains(INFINITIVE).fill_null(False).alias("opens_infinitive"),
    ]


def agreement_points(weights: Weights) -> pl.Expr:
    """Score a corpus word beside the `openings` of a definition."""
    is_plural = WORD.str.ends_with("s") & (WORD != LEMMA).fill_null(True)
    lone_plural = is_plural & ~pl.col("opens_plural")
    lone_infinitive = WORD.str.contains(INFINITIVE) & ~pl.col("opens_infinitive")
    return weights.agreement * ~(lone_plural | lone_infinitive)


def closing_points(weights: Weights) -> pl.Expr:
    """Score a day for spelling a last word, which has its own `points`."""
    own = pl.col("points") + agreement_points(weights)
    return weights.closes_day * (own - NO_LAST_WORD_POINTS)


def source_points() -> pl.Expr:
    """Score a word for its run. No run, however odd, lifts an unlikely word over another word."""
    own = pl.col("run_points").fill_null(0)
    return pl.when(IS_UNLIKELY).then(own.min().over("row")).otherwise(own)


def run_points(
    runs: pl.DataFrame, tokens: pl.DataFrame, words: pl.DataFrame, weights: Weights
) -> pl.Series:
    """Score each run of a definition's words as the place where the setter hid the letters."""
    rates = words.select("word", "per_million").filter(is_among(WORD, tokens["word"]))
    facts = tokens.join(rates, on="word", how="left", maintain_order="left").select(
        "row",
        index=pl.int_range(pl.len()),
        zipf=zipf().clip(UNSEEN_ZIPF),
        is_disorder=WORD.str.contains(DISORDER),
    )
    first = pl.col("first").cast(pl.Int64)
    last = pl.col("last").cast(pl.Int64)
    reach = pl.int_ranges(first - DISORDER_REACH, last + DISORDER_REACH + 1)
    nearby = runs.with_row_index("run").with_columns(index=reach).explode("index")
    nearby = nearby.join(facts, on=["row", "index"])
    nearby = nearby.with_columns(is_inside=pl.col("index").is_between(first, last))
    by_run = nearby.group_by("run").agg(
        rarity=EVERYDAY_ZIPF - pl.col("zipf").filter("is_inside").min(),
        has_disorder=(pl.col("is_disorder") & ~pl.col("is_inside")).any(),
    )
    points = weights.rare_run * pl.col("rarity") + weights.disorder * pl.col("has_disorder")
    return by_run.sort("run").select(points).to_series()
