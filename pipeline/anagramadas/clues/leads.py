"""Leads for a clue that no word solves: words one letter off, and pairs of words.

Here a *target* is a signature to be matched, and words are valid ones with their `points`.
"""

import polars as pl

from anagramadas.clues.candidates import Candidates, read_words, with_points
from anagramadas.clues.signals import Weights
from anagramadas.clues.sources import runs_of
from anagramadas.corpus.store import Corpus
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

LEADS = pl.Schema({"row": pl.UInt32(), "near": pl.List(pl.String), "pairs": pl.List(pl.String)})
MOST_LEADS = 6
FIRST_WORDS = 4_000
LONGEST_FIRST_WORD = 8
LONGEST_PAIR = 40
PAIRS_PER_BATCH = 4_000_000
LETTERS = pl.col("letters")


def _best_few(found: pl.DataFrame, name: str) -> pl.DataFrame:
    """Gather the best `lead`s of each row into a list."""
    ranked = found.sort("points", "lead", descending=[True, False])
    distinct = ranked.unique(["row", "lead"], keep="first", maintain_order=True)
    return distinct.group_by("row").agg(pl.col("lead").head(MOST_LEADS).alias(name))


def _near_misses(targets: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Find words with one letter added, dropped or changed."""
    # Each is a letter taken out and a letter put in, either of which may be none.
    letter = pl.col("letter")
    alphabet = pl.LazyFrame({"letter": ["", *ALPHABET]}).with_columns(signature(letter))
    pairs = targets.lazy().join(alphabet, how="cross")
    held = pairs.filter(LETTERS.str.contains(letter, literal=True))
    shorter = held.select("row", "letters", *minus(halves(), halves("_right")))
    changed = shorter.join(alphabet, how="cross").with_columns(plus(halves(), halves("_right")))
    found = changed.join(words.lazy(), on=SIGNATURE, suffix="_word").collect(engine="streaming")
    # A word that is merely the source with a letter added or dropped is no anagram of it.
    folded = pl.col("folded")
    is_inside = LETTERS.str.contains(folded, literal=True)
    is_around = folded.str.contains(LETTERS, literal=True)
    return found.filter(~is_inside, ~is_around).select("row", "points", lead="word")


def word_pairs(targets: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Return the targets' columns with each `first` and `second` word that make them up.

    The first word is a common one that fits, and the second comes from a join on what is left.
    """
    kept = targets.drop(SIGNATURE).columns
    words = words.select("word", "points", *SIGNATURE).filter(signed_length() > 1)
    short_words = words.filter(signed_length() <= LONGEST_FIRST_WORD)
    firsts = short_words.sort("points", "word", descending=[True, False]).head(FIRST_WORDS)

    def less_a_first_word(some: pl.DataFrame) -> pl.DataFrame:
        pairs = some.lazy().join(firsts.lazy(), how="cross")
        fitting = pairs.filter(within(halves("_right"), halves()))
        rest = minus(halves(), halves("_right"))
        return fitting.select(*kept, *rest, first="word", first_points="points").collect()

    targets = targets.filter(signed_length() <= LONGEST_PAIR)
    batches = list(targets.iter_slices(PAIRS_PER_BATCH // FIRST_WORDS)) or [targets]
    pairs = pl.concat(map(less_a_first_word, batches)).join(words, on=SIGNATURE)
    points = pl.col("first_points") + pl.col("points")
    return pairs.select(*kept, "first", second="word", points=points)


def _two_word_answers(targets: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Find pairs of words with the target's letters, other than the words of its own `source`."""
    first = pl.col("first")
    second = pl.col("second")
    source_words = pl.col("source").str.to_lowercase().str.split(" ")
    is_the_source = source_words.list.contains(first) & source_words.list.contains(second)
    in_order = pl.min_horizontal(first, second) + " " + pl.max_horizontal(first, second)
    pairs = word_pairs(targets.select("row", "source", *SIGNATURE), words)
    return pairs.filter(~is_the_source).select("row", "points", lead=in_order)


def find_leads(
    unsolved: pl.DataFrame, candidates: Candidates, corpus: Corpus, weights: Weights
) -> pl.DataFrame:
    """Return the `near` words and the `pairs` for each `row` of the unsolved clues."""
    if unsolved.is_empty():
        return pl.DataFrame(schema=LEADS)
    rows = unsolved.select("row")
    ends = candidates.end_letters.select("row", "letters", *signature(LETTERS), source="letters")
    targets = pl.concat([candidates.sources, ends], how="diagonal").join(rows, on="row", how="semi")
    # A run's letters may also have been miscounted by one.
    tokens = candidates.tokens.join(rows, on="row", how="semi")
    any_count = [targets, runs_of(tokens, slack=-1), runs_of(tokens, slack=1)]
    near_targets = pl.concat(part.select("row", "letters", *SIGNATURE) for part in any_count)

    longest = near_targets.select(LETTERS.str.len_chars().max()).item() or 0
    words = with_points(read_words(corpus, range(2, longest + 2)).filter("valid"), weights)
    near = _best_few(_near_misses(near_targets, words), "near")
    pairs = _best_few(_two_word_answers(targets, words), "pairs")
    return rows.join(near, on="row", how="left").join(pairs, on="row", how="left")
