"""Leads for a clue that no word solves: words one letter off, and pairs of words.

Targets have `row` and a signature. Words are the valid ones, with `points`.
"""

import polars as pl

from anagramadas.letters.folding import ALPHABET
from anagramadas.letters.signatures import SIGNATURE, signature, signed_length, within

MOST_LEADS = 6
FIRST_WORDS = 4_000
PAIRS_A_BATCH = 4_000_000
LONGEST = 40


def _leads(found: pl.DataFrame) -> pl.DataFrame:
    """Keep the best few `lead`s of each row."""
    ranked = found.sort("points", "lead", descending=[True, False]).unique(
        ["row", "lead"], keep="first", maintain_order=True
    )
    return ranked.group_by("row", maintain_order=True).agg(pl.col("lead").head(MOST_LEADS))


def near_misses(targets: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Find words with one letter added, dropped or changed, other than the target's own `letters`."""
    letters = pl.DataFrame({"letter": ["", *ALPHABET]}).with_columns(signature(pl.col("letter")))
    own = [pl.col(half) for half in SIGNATURE]
    other = [pl.col(f"{half}_right") for half in SIGNATURE]
    dropped = targets.join(letters, how="cross").filter(
        pl.col("letters").str.contains(pl.col("letter"), literal=True)
    )
    dropped = dropped.select("row", "letters", *(a - b for a, b in zip(own, other, strict=True)))
    changed = (
        dropped.lazy()
        .join(letters.lazy(), how="cross")
        .with_columns(a + b for a, b in zip(own, other, strict=True))
    )
    found = changed.join(words.lazy(), on=SIGNATURE, suffix="_word").collect(engine="streaming")
    # A word that is merely the source with a letter added or dropped is no anagram of it.
    folded, source = pl.col("folded"), pl.col("letters")
    found = found.filter(
        ~source.str.contains(folded, literal=True), ~folded.str.contains(source, literal=True)
    )
    return _leads(found.select("row", "points", lead="word"))


def word_pairs(targets: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Return the targets' columns with each `first` and `second` word that make them up, and their `points`.

    The first word is a common one that fits, and the second comes from a join on what is left.
    """
    words = words.select("word", "folded", "points", *SIGNATURE).filter(signed_length() > 1)
    firsts = (
        words.filter(signed_length() <= 8)
        .sort("points", "word", descending=[True, False])
        .head(FIRST_WORDS)
    )
    whole, part = ([pl.col(half + suffix) for half in SIGNATURE] for suffix in ("", "_right"))
    rests = [
        some.lazy()
        .join(firsts.lazy(), how="cross")
        .filter(within(part, whole))
        .select(
            *targets.drop(SIGNATURE).columns,
            *(a - b for a, b in zip(whole, part, strict=True)),
            first="word",
            own="points",
        )
        .collect()
        for some in [
            targets.clear(),
            *targets.filter(signed_length() <= LONGEST).iter_slices(PAIRS_A_BATCH // FIRST_WORDS),
        ]
    ]
    pairs = pl.concat(rests).join(words, on=SIGNATURE)
    return pairs.select(
        *targets.drop(SIGNATURE).columns,
        "first",
        second="word",
        points=pl.col("own") + pl.col("points"),
    )


def two_word_answers(targets: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Find pairs of words with the target's letters, other than the words of its own `source`."""
    pairs = word_pairs(targets.select("row", "source", *SIGNATURE), words)
    first, second, source = (
        pl.col("first"),
        pl.col("second"),
        pl.col("source").str.to_lowercase().str.split(" "),
    )
    pairs = pairs.filter(~(source.list.contains(first) & source.list.contains(second)))
    lead = pl.when(first <= second).then(first + " " + second).otherwise(second + " " + first)
    return _leads(pairs.select("row", "points", lead=lead))
