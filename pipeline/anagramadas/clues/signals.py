"""How likely a word is to be a clue's answer, as a sum of a few named signals.

A point is roughly a factor of ten. The weights are round numbers set by judgement, not fitted.
"""

from dataclasses import dataclass

import polars as pl

WORD, LEMMA = pl.col("word"), pl.col("lemma")
COMMONEST, UNSEEN = 4.5, 0.5
INFINITIVE = "[aeií]r(se)?$"
NOT_PLURALS = [
    "es",
    "en",
    "nos",
    "os",
    "mas",
    "tras",
    "pues",
    "menos",
    "antes",
    "tan",
    "gran",
    "bien",
    "buen",
    "quien",
]
# Stems of words with which a setter says that letters are jumbled. Model-written.
DISORDER = (
    "^(confus|confund|loc[oa]s?$|locamente|enloque|alter|revuel|revol[vt]|desorden|mezcl|agit|cambi|transform|"
    "trastorn|rot[oa]s?$|romp|destroz|deshech|descompuest|descompon|ca[oó]tic|caos|enred|barull|l[ií]ad[oa]s?$|"
    "desbarat|remov|retorc|torcid|perturb|modific|reform|arregl|extrañ|rar[oa]s?$|borrach|mare[ao]d)"
)


@dataclass(frozen=True)
class Weights:
    common: float = 1.0
    """The word's Zipf frequency, up to that of an everyday word."""
    valid: float = 2.0
    """It is a valid word. A known proper name gets half."""
    headword: float = 1.0
    """It is not a conjugated verb: answers are nearly always what a dictionary would list, or its plural."""
    agreement: float = 0.5
    """It is no plural or infinitive, or else the definition opens with one too."""
    rare_run: float = 1.0
    """The rarity of the run's rarest word: setters reach for odd words to get their letters."""
    disorder: float = 1.0
    """A word of disorder stands within two words of the run."""
    closes_day: float = 1.0
    """The day's end letters spell a word, by that word's own points."""


WEIGHTS = Weights()


def zipf() -> pl.Expr:
    return (pl.col("per_million").log10() + 3).fill_null(UNSEEN).clip(UNSEEN)


def is_conjugated() -> pl.Expr:
    is_verb = LEMMA.str.contains(INFINITIVE) & ~WORD.str.starts_with(LEMMA + "es")
    return (is_verb & ~WORD.str.contains("([aeií]r(se)?|[aií]d[oa]s?)$")).fill_null(False)


def word_points(weights: Weights) -> pl.Expr:
    """Score a corpus word by itself."""
    standing = pl.when("valid").then(1.0).when(LEMMA.is_not_null()).then(0.5).otherwise(0.0)
    return (
        weights.common * zipf().clip(None, COMMONEST)
        + weights.valid * standing
        + weights.headword * ~is_conjugated()
    )


def openings() -> list[pl.Expr]:
    """Tell whether a definition opens with a plural, in its first three words, or with an infinitive."""
    words = pl.col("definition").str.to_lowercase().str.extract_all(r"\pL+").list.head(3)
    is_plural = pl.element().str.contains("[aeo]s$|[ae]n$|^s(on|us)$") & ~pl.element().is_in(
        NOT_PLURALS
    )
    infinitive = words.list.first().str.contains(INFINITIVE).fill_null(False)
    return [
        words.list.eval(is_plural).list.any().alias("opens_plural"),
        infinitive.alias("opens_infinitive"),
    ]


def agreement_points(weights: Weights) -> pl.Expr:
    """Score a corpus word beside the `openings` of a definition."""
    is_plural = WORD.str.ends_with("s") & (WORD != LEMMA).fill_null(True)
    is_infinitive = WORD.str.contains(INFINITIVE)
    clashes = (is_plural & ~pl.col("opens_plural")) | (is_infinitive & ~pl.col("opens_infinitive"))
    return weights.agreement * ~clashes


def run_points(
    runs: pl.DataFrame, tokens: pl.DataFrame, words: pl.DataFrame, weights: Weights
) -> pl.Series:
    """Score each run of a definition's words as the place where the setter hid the letters."""
    used = tokens.join(
        words.select("word", "per_million"), on="word", how="left", maintain_order="left"
    )
    facts = used.select("row", zipf=zipf(), disorder=WORD.str.contains(DISORDER)).with_row_index(
        "index"
    )
    index, first, last = (
        pl.col("index"),
        pl.col("first").cast(pl.Int64),
        pl.col("last").cast(pl.Int64),
    )
    near = (
        runs.with_row_index("run")
        .with_columns(index=pl.int_ranges(first - 2, last + 3))
        .explode("index")
    )
    near = near.join(facts.cast({"index": pl.Int64}), on=["row", "index"]).with_columns(
        inside=index.is_between(first, last)
    )
    scored = near.group_by("run").agg(
        rarity=COMMONEST - pl.col("zipf").filter("inside").min(),
        flagged=(pl.col("disorder") & ~pl.col("inside")).any(),
    )
    return scored.sort("run").select(
        points=weights.rare_run * pl.col("rarity") + weights.disorder * pl.col("flagged")
    )["points"]
