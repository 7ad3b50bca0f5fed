"""Days for a setter: three common words whose end letters spell a fourth, each with a hint of real words."""

import random
from collections import defaultdict
from datetime import date, timedelta

import polars as pl

from anagramadas.clues.days import ends
from anagramadas.clues.rescue import word_pairs
from anagramadas.clues.signals import WEIGHTS, is_conjugated, word_points
from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError, require_between
from anagramadas.letters.signatures import SIGNATURE

GENERATED = pl.Schema(
    {
        "date": pl.String,
        "number": pl.Int64,
        "definition": pl.String,
        "hint": pl.String,
        "answer": pl.String,
    }
)
ANSWER_LENGTHS, LAST_LENGTH = range(6, 12), 6
MOST_ANSWERS, MOST_HINT_WORDS = 6_000, 25_000
MOST_DAYS, TRIES = 100_000, 2_000
# Common words that don't belong on morning radio. Model-written, and not exhaustive.
UNFIT = (
    "^(put[oa]s?$|puta[dz]|mierd|jod[eií]|coño|culos?$|anos?$|pollas?$|foll[ae]|cabr[oó]n|maric"
    "|gilip|cag[aou]|verga|pendej|ching|zorra|tetas?$)"
)
FIRST_DAY = date(2025, 1, 1)


def _hinted(answers: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Return each `answer` that has one, with its best `hint` of one or two words that don't give it away."""
    targets = answers.select(*SIGNATURE, answer="word", letters="folded")
    single = targets.join(words, on=SIGNATURE).select(
        "answer", "letters", first="word", second=pl.lit(""), points=2 * pl.col("points")
    )
    hints = pl.concat([single, word_pairs(targets, words)])
    spellings = dict(words.select("word", "folded").iter_rows())

    def gives_away(column: str) -> pl.Expr:
        folded = pl.col(column).replace(spellings)
        return (folded.str.len_chars() > 3) & pl.col("letters").str.contains(
            folded.str.head(4), literal=True
        )

    first, second = pl.col("first").replace(spellings), pl.col("second").replace(spellings)
    is_answer = (first + second == pl.col("letters")) | (second + first == pl.col("letters"))
    hints = hints.filter(~gives_away("first"), ~gives_away("second"), ~is_answer)
    hints = hints.with_columns(
        hint=(pl.col("first") + " " + pl.col("second")).str.strip_chars().str.to_uppercase()
    )
    best = hints.sort("points", "hint", descending=[True, False]).unique("answer", keep="first")
    return best.sort("answer").select("answer", "hint", ends=ends(pl.col("letters")))


def generate(corpus: Corpus, days: int, seed: int) -> pl.DataFrame:
    """Return a sheet of four rows a day, with the definitions left to write."""
    require_between("--days", days, 1, MOST_DAYS)
    columns = ["word", "folded", "lemma", "valid", "playable", "per_million", "length", *SIGNATURE]
    words = corpus.words(range(2, ANSWER_LENGTHS.stop), columns).filter(
        "playable", ~pl.col("word").str.contains(UNFIT)
    )
    words = words.sort("per_million", descending=True, nulls_last=True, maintain_order=True).head(
        MOST_HINT_WORDS
    )
    words = words.filter(pl.col("folded").is_first_distinct()).with_columns(
        points=word_points(WEIGHTS)
    )
    answers = words.filter(~is_conjugated(), pl.col("length").is_in(ANSWER_LENGTHS)).head(
        MOST_ANSWERS
    )
    by_ends = defaultdict(list)
    for answer, hint, pair in _hinted(answers, words).iter_rows():
        by_ends[pair].append((hint, answer))
    lasts, chance = (
        answers.filter(length=LAST_LENGTH).select("word", "folded").rows(),
        random.Random(seed),
    )
    used: set[str] = set()

    def one_day() -> list[tuple[str, str]]:
        for attempt in range(TRIES if lasts else 0):
            last, folded = chance.choice(lasts)
            letters = "".join(chance.sample(folded, LAST_LENGTH))
            pairs = [letters[at : at + 2] for at in range(0, LAST_LENGTH, 2)]
            if not all(pair in by_ends for pair in pairs):
                continue
            clues = [*(chance.choice(by_ends[pair]) for pair in pairs), ("", last)]
            chosen = {answer for _, answer in clues}
            if (
                attempt > TRIES // 10
            ):  # The unused words have run low, so words may come round again.
                used.clear()
            if len(chosen) == len(clues) and used.isdisjoint(chosen):
                used.update(chosen)
                return clues
        raise InputError(
            f"The corpus in {corpus.path} has too few common words to make a day. Use a larger one."
        )

    rows = [
        (str(FIRST_DAY + timedelta(day)), number, "", hint, answer)
        for day in range(days)
        for number, (hint, answer) in enumerate(one_day(), 1)
    ]
    return pl.DataFrame(rows, schema=GENERATED, orient="row")
