"""The words that fit each clue's *sources*: its hint, or the runs of words in its definition."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import polars as pl

from anagramadas.clues.reading.interpret import IS_USABLE, KIND, LETTERS, NUMBER
from anagramadas.clues.solver import scoring
from anagramadas.clues.solver.scoring import is_infinitive, prior, run_oddness, with_form
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import WordsByLength
from anagramadas.letters.columns import fold_column, is_among, spell_column
from anagramadas.letters.folding import NOT_A_LETTER
from anagramadas.letters.signatures import SIGNATURE, halves, minus, signature

TOKEN = r"[\p{L}\p{M}\p{Cf}]+(?:['’´][\p{L}\p{M}]+)*"
WORD_COLUMNS = ("word", "folded", "lemma", "valid", "per_million", *SIGNATURE)
# How a candidate fits its clue, best first
KNOWN = "known"  # The user gave it.
EXACT = "exact"
PARTIAL = "partial"  # A last word that holds the letters known so far
NEAR = "near"  # One letter off
UNLISTED = "unlisted"  # It stands for the answers that are in no list, and has no word.
FITS = pl.Enum([KNOWN, EXACT, PARTIAL, NEAR, UNLISTED])
CANDIDATE: dict[str, Any] = {
    "row": pl.UInt32,
    "fit": FITS,
    "word": pl.String,
    "folded": pl.String,
    "form": scoring.FORMS,
    "source": pl.String,
    "first": pl.Int64,  # The run's first and last words, counted in its definition
    "last": pl.Int64,
    "ends": pl.String,
    "weight": pl.Float64,
    "needs": pl.String,  # For a last word, the earlier answers that would have to change
}
KNOWN_WEIGHT = 1e15
"""So large that the user's answer outweighs every other."""
FIT = pl.col("fit")
FOLDED = pl.col("folded")
IS_A_GUESS = (FIT == NEAR) | (FIT == UNLISTED)
IS_HINTED = IS_USABLE & KIND.is_in([LETTERS, NUMBER])

Vocabulary = Callable[[Iterable[int]], pl.DataFrame]
"""Gives the words of some lengths, each with its `rank` among those of its length."""


def _numbered_words(corpus: Corpus, length: Iterable[int]) -> pl.DataFrame:
    words = corpus.words(length, WORD_COLUMNS).with_row_index("rank")
    return words.with_columns(
        is_infinitive=is_infinitive(), has_rates=pl.col("per_million").count() > 0
    )


def vocabulary_of(corpus: Corpus) -> Vocabulary:
    return WordsByLength(corpus, load=_numbered_words).of


def possible_matches(targets: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Narrow words by half of their signature, which is far quicker than a join with them all."""
    return words.filter(pl.col("sig_lo").is_in(targets["sig_lo"].implode()))


def matching(targets: pl.DataFrame, words: pl.DataFrame) -> pl.LazyFrame:
    """Narrow words to those that may have a target's signature, and only then find their forms."""
    return with_form(possible_matches(targets, words).lazy())


def is_about(clues: pl.DataFrame) -> pl.Expr:
    """Mark the rows that are about one of these clues."""
    return pl.col("row").is_in(clues["row"].implode())


def ends(folded: pl.Expr) -> pl.Expr:
    return folded.str.head(1) + folded.str.tail(1)


def as_candidates(words: pl.LazyFrame, fit: str, weight: pl.Expr) -> pl.DataFrame:
    """Give rows the columns of CANDIDATE. Those that they lack are null."""
    weighed = words.with_columns(fit=pl.lit(fit, FITS), weight=weight)
    whole = weighed.match_to_schema(CANDIDATE, missing_columns="insert", extra_columns="ignore")
    return whole.with_columns(ends=pl.coalesce("ends", ends(FOLDED))).collect()


def _tokens(clues: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    """Split definitions into words. `place` counts the matches of TOKEN, as the page does."""
    texts = pl.col("definition").str.extract_all(TOKEN)
    lists = clues.select("row", "size", text=texts, place=pl.int_ranges(texts.list.len()))
    tokens = lists.explode("text", "place").drop_nulls("text")
    tokens = tokens.with_columns(
        word=spell_column(tokens["text"]),
        folded=fold_column(tokens["text"]).str.replace_all(NOT_A_LETTER, ""),
    ).filter(FOLDED != "")
    words = vocabulary(tokens["folded"].str.len_chars().unique())
    # Most words have no rate, and it is quicker to drop those than to look for them.
    rated = words.select("word", "per_million").drop_nulls("per_million")
    rates = rated.filter(is_among(pl.col("word"), tokens["word"]))
    return tokens.join(rates, on="word", how="left", maintain_order="left")


def _runs(tokens: pl.DataFrame, slacks: Sequence[int]) -> pl.LazyFrame:
    """Return the runs of whole words whose length is their clue's `size` plus a slack.

    A run's length and signature are the differences of running sums, so one join finds all runs.
    """
    length = FOLDED.str.len_chars().cast(pl.Int64)
    numbered = tokens.lazy().with_row_index("index")
    signed = numbered.with_columns(*signature(FOLDED), length=length)
    summed = [pl.col(name) for name in (*SIGNATURE, "length")]
    before = signed.select("row", "size", *(own.cum_sum() - own for own in summed), start="index")
    through = signed.select("row", *(own.cum_sum() for own in summed), stop=pl.col("index") + 1)
    wanted = before.join(pl.LazyFrame({"slack": slacks}), how="cross").with_columns(
        length=pl.col("length") + pl.col("size") + pl.col("slack")
    )
    runs = wanted.join(through, on=["row", "length"]).select(
        *("row", "start", "stop"),
        *minus(halves("_right"), halves()),
        index=pl.int_ranges("start", "stop", dtype=pl.UInt32),
    )
    members = runs.explode("index").join(numbered.drop("row"), on="index").sort("index", "stop")
    by_run = members.group_by("row", "start", "stop", *SIGNATURE, maintain_order=True)
    return by_run.agg(
        source=pl.col("text").str.join(" "),
        letters=FOLDED.str.join(""),
        first=pl.first("place"),
        last=pl.last("place"),
        oddness=run_oddness(),
    ).drop("start", "stop")


def sources_of(
    clues: pl.DataFrame, vocabulary: Vocabulary, slacks: Sequence[int] = (0,)
) -> pl.DataFrame:
    """Return each `source` as written, its folded `letters` and signature, and its `oddness`."""
    hints = clues.lazy().filter(IS_USABLE, kind=LETTERS)
    sources = [
        hints.select("row", "letters", *signature(pl.col("letters")), source="hint", oddness=1.0)
    ]
    number_clues = clues.filter(IS_USABLE, kind=NUMBER)
    if number_clues.height:
        sources.append(_runs(_tokens(number_clues, vocabulary), slacks))
    facts = clues.lazy().select("row", "kind", "size", "agreeing_form")
    return pl.concat(sources, how="diagonal").join(facts, on="row", maintain_order="left").collect()


def without_sources(matches: pl.LazyFrame, sources: pl.DataFrame) -> pl.LazyFrame:
    """Leave out a word that is one of its clue's sources unchanged."""
    unchanged = sources.lazy().select("row", folded="letters")
    return matches.join(unchanged, on=["row", "folded"], how="anti")


def _known_answers(clues: pl.DataFrame, sources: pl.DataFrame) -> pl.DataFrame:
    """Return the user's answers. One has a `source` only if it fits its hint."""
    answered = clues.lazy().drop_nulls("known")
    answers = answered.select("row", *signature(pl.col("known")), word="answer", folded="known")
    on = ["row", *SIGNATURE]
    fitted = answers.join(sources.lazy(), on=on, how="left", maintain_order="left_right")
    is_unchanged = pl.col("letters") == FOLDED
    best_source = fitted.sort(is_unchanged, maintain_order=True).unique("row", keep="first")
    return as_candidates(best_source, KNOWN, pl.lit(KNOWN_WEIGHT))


def find_candidates(
    clues: pl.DataFrame, sources: pl.DataFrame, vocabulary: Vocabulary
) -> pl.DataFrame:
    """Return the user's answers, the anagrams, and a row a clue for the answers in no list."""
    by_clue = sources.lazy().group_by("row").agg(pl.sum("oddness"))
    hinted = clues.lazy().filter(IS_HINTED).select("row").join(by_clue, on="row", how="left")
    unlisted = as_candidates(hinted, UNLISTED, scoring.NO_LIST * pl.col("oddness").fill_null(1))
    words = matching(sources, vocabulary(sources["size"].unique()))
    anagrams = without_sources(sources.lazy().join(words, on=SIGNATURE), sources)
    found = [unlisted, as_candidates(anagrams, EXACT, prior() * pl.col("oddness"))]
    if clues["known"].count():
        found.append(_known_answers(clues, sources))
    return pl.concat(found)
