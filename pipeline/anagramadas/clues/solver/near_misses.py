"""Leads for a clue that no likely word solves: words one letter off, and pairs of words.

Here a *target* is a signature to be matched.
"""

import polars as pl

from anagramadas.clues.solver.candidates import Matches, of_rows
from anagramadas.clues.solver.sources import runs_of
from anagramadas.clues.solver.vocabulary import Vocabulary
from anagramadas.letters.folding import ALPHABET
from anagramadas.letters.signatures import (
    SIGNATURE,
    halves,
    minus,
    plus,
    signature,
    signed_length,
    within,
)

NEAR = pl.Schema(
    {
        "row": pl.UInt32,
        "word": pl.String,
        "folded": pl.String,
        "is_unlikely": pl.Boolean,
        "points": pl.Float64,
    }
)
PAIRS = pl.Schema({"row": pl.UInt32, "word": pl.String, "points": pl.Float64})
MAX_LEADS = 6
TARGETS_PER_CLUE = 60
FIRST_WORDS = 4_000
LONGEST_FIRST_WORD = 8
LONGEST_PAIR = 40
PAIRS_PER_BATCH = 2_000_000
LETTERS = pl.col("letters")


def best_few(leads: pl.DataFrame, name: str) -> pl.DataFrame:
    """Gather the best `word`s of each row into a list."""
    ranked = leads.sort("points", "word", descending=[True, False])
    distinct = ranked.unique(["row", "word"], keep="first", maintain_order=True)
    return distinct.group_by("row").agg(pl.col("word").head(MAX_LEADS).alias(name))


def targets_of(rows: pl.DataFrame, matches: Matches, slack: bool) -> pl.DataFrame:
    """Return some clues' sources. With `slack`, a run's letters may have been miscounted by one."""
    targets = [of_rows(matches.sources, rows)]
    tokens = of_rows(matches.tokens, rows)
    if slack and tokens.height:
        targets += [runs_of(tokens, slack=-1), runs_of(tokens, slack=1)]
    every = pl.concat(some.select("row", "source", "letters", *SIGNATURE) for some in targets)
    return every.filter(pl.int_range(pl.len()).over("row") < TARGETS_PER_CLUE)


def near_misses(targets: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    """Find the valid words with one letter added, dropped or changed."""
    sizes = targets["letters"].str.len_chars().unique()
    words = vocabulary.words(size + change for size in sizes for change in (-1, 0, 1))
    if words.is_empty():
        return pl.DataFrame(schema=NEAR)
    # Each is a letter taken out and a letter put in, either of which may be none.
    letter = pl.col("letter")
    alphabet = pl.LazyFrame({"letter": ["", *ALPHABET]}).with_columns(signature(letter))
    pairs = targets.lazy().drop("source").join(alphabet, how="cross")
    held = pairs.filter(LETTERS.str.contains(letter, literal=True))
    shorter = held.select("row", "letters", *minus(halves(), halves("_right")), out=letter)
    changed = shorter.join(alphabet, how="cross").filter(letter != pl.col("out"))
    changed = changed.select("row", "letters", *plus(halves(), halves("_right")))
    found = changed.join(words.lazy().filter("valid"), on=SIGNATURE)
    # A word that is merely the source with a letter added or dropped is no anagram of it.
    folded = pl.col("folded")
    is_inside = LETTERS.str.contains(folded, literal=True)
    is_around = folded.str.contains(LETTERS, literal=True)
    anagrams = found.filter(~is_inside, ~is_around, pl.col("length") > 1).drop("letters")
    distinct = anagrams.unique(["row", "word"]).collect(engine="streaming")
    return vocabulary.with_points(distinct).select(NEAR.names())


def word_pairs(targets: pl.DataFrame, firsts: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Return the targets' columns with each `first` word, its `first_points`, and a second word.

    The first word is one of the best `firsts` that fits, and the second comes from a join of
    `words` with what is left.
    """
    kept = targets.drop(SIGNATURE).columns
    short_words = firsts.filter(signed_length().is_between(2, LONGEST_FIRST_WORD))
    best_first = short_words.sort("points", "word", descending=[True, False])
    firsts = best_first.select("word", "points", *SIGNATURE).head(FIRST_WORDS)

    def less_a_first_word(some: pl.DataFrame) -> pl.DataFrame:
        pairs = some.lazy().join(firsts.lazy(), how="cross")
        fitting = pairs.filter(within(halves("_right"), halves()))
        rest = minus(halves(), halves("_right"))
        rests = fitting.select(*kept, *rest, first="word", first_points="points")
        return rests.filter(signed_length() > 1).collect()

    targets = targets.filter(signed_length() <= LONGEST_PAIR)
    batches = list(targets.iter_slices(PAIRS_PER_BATCH // FIRST_WORDS)) or [targets]
    return pl.concat(less_a_first_word(some).join(words, on=SIGNATURE) for some in batches)


def two_word_answers(targets: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    """Find pairs of words with the target's letters, other than the words of its own `source`."""
    if targets.is_empty():
        return pl.DataFrame(schema=PAIRS)
    firsts = vocabulary.commonest(range(LONGEST_FIRST_WORD + 1), FIRST_WORDS)
    longest = max(targets["letters"].str.len_chars())
    seconds = vocabulary.words(range(longest - 1))
    pairs = word_pairs(targets.select("row", "source", *SIGNATURE), firsts, seconds)

    first = pl.col("first")
    second = pl.col("word")
    source_words = pl.col("source").str.to_lowercase().str.split(" ")
    is_the_source = source_words.list.contains(first) & source_words.list.contains(second)
    return vocabulary.with_points(pairs.filter("valid", ~is_the_source)).select(
        "row",
        word=pl.min_horizontal(first, second) + " " + pl.max_horizontal(first, second),
        points=pl.col("first_points") + pl.col("points"),
    )
