"""Days for a setter: three common words whose end letters spell a fourth, with their hints."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from math import inf
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import polars as pl

from anagramadas.base.cache import digest, staged
from anagramadas.base.errors import input_error
from anagramadas.base.validation import whole
from anagramadas.clues.solver.candidates import WORD_COLUMNS, ends
from anagramadas.clues.solver.scoring import ZIPF, is_conjugated
from anagramadas.corpus.audience import (
    AUDIENCE_COLUMNS,
    Audience,
    AudienceOptions,
    lists_digest,
    suitable_for,
)
from anagramadas.corpus.store import Corpus
from anagramadas.corpus.words import commonest_first
from anagramadas.letters.signatures import SIGNATURE, halves, minus, within
from anagramadas.tables.batch import Table

GENERATED = pl.Schema(
    {
        "date": pl.String,
        "number": pl.Int64,
        "definition": pl.String,
        "hint": pl.String,
        "answer": pl.String,
    }
)
ANSWER_LENGTHS = range(6, 12)
LAST_LENGTH = 6
MAX_ANSWERS = 6_000
MAX_HINT_WORDS = 25_000
HINT_ZIPFS = (0.5, 4.5)
MAX_FIRST_WORDS = 4_000
LONGEST_FIRST_WORD = 8
GIVEAWAY_LETTERS = 4
STAGED_FORMAT = 1
MAX_DAYS = 100_000
TRIES = 2_000
TRIES_BEFORE_REUSE = 200
FIRST_DAY = date(2025, 1, 1)
LETTERS = pl.col("letters")


@dataclass(frozen=True, kw_only=True)
class GenerateOptions(AudienceOptions):
    days: Annotated[int, whole(1, MAX_DAYS)] = 1
    seed: Annotated[int, whole(-inf, inf)] = 0


class _Clue(NamedTuple):
    hint: str
    answer: str


def _common_words(corpus: Corpus, audience: Audience) -> pl.DataFrame:
    """Return words fit for morning radio. For a stricter audience, so are their anagrams."""
    words = corpus.words(
        range(2, ANSWER_LENGTHS.stop), [*WORD_COLUMNS, "length", *AUDIENCE_COLUMNS]
    )
    alike_in = ["folded"] if audience == Audience.ANYONE else SIGNATURE
    fit = suitable_for(audience, words, corpus, alike_in)
    common = commonest_first(fit.filter("playable")).head(MAX_HINT_WORDS)
    distinct = common.filter(pl.col("folded").is_first_distinct())
    # As a word of a hint, the more familiar the better, and a headword is better still.
    return distinct.with_columns(points=ZIPF.clip(*HINT_ZIPFS) + ~is_conjugated())


def _gives_away(first: pl.Expr, second: pl.Expr) -> pl.Expr:
    """Tell whether a hint of folded words shows a stretch of the answer's `letters`."""

    def shows_a_stretch(word: pl.Expr) -> pl.Expr:
        is_long = word.str.len_chars() >= GIVEAWAY_LETTERS
        return is_long & LETTERS.str.contains(word.str.head(GIVEAWAY_LETTERS), literal=True)

    is_the_answer = (first + second == LETTERS) | (second + first == LETTERS)
    return shows_a_stretch(first) | shows_a_stretch(second) | is_the_answer


def _word_pairs(targets: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Spell each target with one of the best short words, and a word for the letters left."""
    short_words = words.filter(pl.col("length") <= LONGEST_FIRST_WORD)
    firsts = short_words.sort("points", "word", descending=[True, False]).head(MAX_FIRST_WORDS)
    pairs = targets.lazy().join(firsts.lazy(), how="cross")
    rests = pairs.filter(within(halves("_right"), halves())).select(
        "answer", "letters", "points", *minus(halves(), halves("_right")), first="word"
    )
    found = rests.join(words.lazy(), on=SIGNATURE).select(
        "answer",
        "letters",
        "first",
        second="word",
        points=pl.col("points") + pl.col("points_right"),
    )
    return found.collect(engine="streaming")


def _hinted(answers: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Return `answer, hint, ends` for the answers that have a hint of one or two words."""
    targets = answers.select(*SIGNATURE, answer="word", letters="folded")
    one_word = targets.join(words, on=SIGNATURE).select(
        "answer",
        "letters",
        first="word",
        second=pl.lit(""),
        points=2 * pl.col("points"),  # To compare with the sum of a pair's
    )
    first = pl.col("first")
    second = pl.col("second")
    folded = dict(words.select("word", "folded").iter_rows())
    hints = pl.concat([one_word, _word_pairs(targets, words)])
    hints = hints.with_columns(pl.col("first", "second").replace(folded).name.suffix("_folded"))
    hints = hints.filter(~_gives_away(pl.col("first_folded"), pl.col("second_folded")))
    hints = hints.with_columns(hint=(first + " " + second).str.strip_chars().str.to_uppercase())
    best = hints.sort("points", "hint", descending=[True, False]).unique("answer", keep="first")
    return best.sort("answer").select("answer", "hint", ends=ends(LETTERS))


def _staged_hints(corpus: Corpus, audience: Audience) -> Path:
    name = digest(STAGED_FORMAT, corpus.fingerprint, audience, lists_digest(corpus))
    return corpus.path / "staged" / f"hints-{name}.parquet"


class _Setter:
    def __init__(self, corpus: Corpus, options: GenerateOptions) -> None:
        words = _common_words(corpus, options.audience)
        answers = words.filter(~is_conjugated(), pl.col("length").is_in(ANSWER_LENGTHS))
        answers = answers.head(MAX_ANSWERS)
        path = _staged_hints(corpus, options.audience)
        self.by_ends = defaultdict[str, list[_Clue]](list)
        for answer, hint, pair in staged(path, lambda: _hinted(answers, words)).iter_rows():
            self.by_ends[pair].append(_Clue(hint, answer))
        self.last_words = answers.filter(length=LAST_LENGTH).select("word", "folded").rows()
        self.random = Random(int(options.seed))
        self.used: set[str] = set()

    def _try_a_day(self) -> list[_Clue] | None:
        """Shuffle a last word's letters into pairs, and find an answer with those ends for each."""
        last, folded = self.random.choice(self.last_words)
        letters = "".join(self.random.sample(folded, LAST_LENGTH))
        pairs = [letters[start : start + 2] for start in range(0, LAST_LENGTH, 2)]
        if not all(pair in self.by_ends for pair in pairs):
            return None
        earlier = [self.random.choice(self.by_ends[pair]) for pair in pairs]
        return [*earlier, _Clue(hint="", answer=last)]

    def next_day(self) -> list[_Clue] | None:
        if not self.last_words:
            return None
        for attempt in range(TRIES):
            clues = self._try_a_day()
            if clues is None:
                continue
            if attempt > TRIES_BEFORE_REUSE:
                self.used.clear()  # The unused words have run low.
            answers = {clue.answer for clue in clues}
            if len(answers) == len(clues) and self.used.isdisjoint(answers):
                self.used |= answers
                return clues
        return None


def generate_clues(options: GenerateOptions) -> Table:
    """Give four rows a day, with the definitions left to write."""
    corpus = options.opened_corpus
    setter = _Setter(corpus, options)
    rows = []
    for day in range(options.days):
        clues = setter.next_day()
        if clues is None:
            raise input_error(
                "The corpus in {folder} has too few common words to make a day. Use a larger one.",
                folder=corpus.path,
            )
        when = str(FIRST_DAY + timedelta(day))
        rows += [(when, number, "", *clue) for number, clue in enumerate(clues, 1)]
    return Table.of(pl.DataFrame(rows, schema=GENERATED, orient="row"))
