"""Solve a day as one puzzle: its earlier answers' end letters should spell its last word.

A *choice* takes one option from each earlier clue, and its *chance* is the product of theirs. Each
choice adds to its day's total: its chance, times the weight of the words that it spells. The total
also has NO_LIST, for a last word in no list. Any choice could give one, so that needs no search.
"""

import polars as pl

from anagramadas.clues.reading.interpret import CLOSES_A_DAY, IS_LAST
from anagramadas.clues.solver import scoring
from anagramadas.clues.solver.candidates import (
    EXACT,
    FITS,
    FOLDED,
    IS_A_GUESS,
    KNOWN,
    Vocabulary,
    matching,
)
from anagramadas.clues.solver.end_letters import IS_LIKELY, PAIR, TAKEN
from anagramadas.clues.solver.scoring import PROBABILITY, WEIGHT, ends_oddness, prior
from anagramadas.letters.signatures import SIGNATURE, halves, plus, signature, u64, within

MAX_GUESSED_CLUES = 2
"""With more in a day, almost any last word could be spelled."""
MIN_CHANCE = 1e-4
"""A choice with less is dropped. As chances add up to 1, this also bounds how many are kept."""
MIN_CHANCE_IF_ANSWERED = 1e-6
"""The same if the user gave the last answer, which may call for an unlikely choice."""
MIN_HEADROOM = 10
"""A day is skipped if its best choice is under this many times the cutoff: rivals would be lost."""
CHOICES_AT_ONCE = 1_000_000
TIE_BREAK = 1e-13
"""Of equal choices the first must win. This is just above the rounding errors in their chances."""
LAST_WORD = ("fit", "word", "folded", "form")
CHANCE = pl.col("chance")
CUTOFF = pl.col("cutoff")
ANSWER = pl.col("known")


def _days_to_search(clues: pl.DataFrame, options: pl.DataFrame) -> pl.DataFrame:
    """Return last clues with their best `chance`, the `cutoff` for choices, and a `batch`."""
    is_guessed = CHANCE.filter(IS_A_GUESS).sum() > CHANCE.filter(~IS_A_GUESS).sum()
    by_clue = options.lazy().group_by("day", "row", maintain_order=True)
    clue_facts = by_clue.agg(CHANCE.max(), roots=CHANCE.sqrt().sum(), guessed=is_guessed)
    day_facts = clue_facts.group_by("day").agg(
        pl.col("chance", "roots").product(), pl.sum("guessed")
    )
    days = clues.lazy().filter(CLOSES_A_DAY).join(day_facts, on="day", maintain_order="left")
    days = days.with_columns(
        cutoff=pl.when(ANSWER.is_null()).then(MIN_CHANCE).otherwise(MIN_CHANCE_IF_ANSWERED)
    )
    days = days.filter(pl.col("guessed") <= MAX_GUESSED_CLUES, CHANCE >= MIN_HEADROOM * CUTOFF)
    # This is the sum of sqrt(chance / cutoff) over all choices, and each one kept adds 1 or more.
    most_choices = pl.col("roots") / CUTOFF.sqrt()
    batch = most_choices.cum_sum() // CHOICES_AT_ONCE
    return days.select(
        "row", "day", "size", "known", "agreeing_form", "chance", "cutoff", batch=batch
    ).collect()


def _choices(days: pl.DataFrame, options: pl.DataFrame) -> pl.DataFrame:
    """Return each day's choices: a `chance`, a signature, and a column for each option taken."""
    of_these_days = options.lazy().join(days.lazy(), on="day", how="semi", maintain_order="left")
    turns = of_these_days.select(
        *("day", "option", *SIGNATURE),
        share_of_best=CHANCE / CHANCE.max().over("row"),
        turn=pl.col("number").rank("dense").over("day"),
    ).collect()
    # A partial choice assumes the best option for the clues to come, so it can be dropped early.
    choices = days.lazy().select("day", "cutoff", "chance", sig_lo=u64(0), sig_hi=u64(0))
    for turn in range(1, max(turns["turn"].unique(), default=1) + 1):
        added = turns.lazy().filter(turn=turn).rename({"option": f"option_{turn}"})
        joined = choices.join(added, on="day", how="left", maintain_order="left_right")
        # A shorter day has no clue at this turn, so its choices stay as they are.
        chance = CHANCE * pl.col("share_of_best").fill_null(1)
        letters = plus(halves(), [half.fill_null(0) for half in halves("_right")])
        longer = joined.select("day", "cutoff", TAKEN, chance, *letters)
        choices = longer.filter(CHANCE >= CUTOFF)
    return choices.collect()


def _holding_answers(choices: pl.LazyFrame, days: pl.DataFrame) -> pl.LazyFrame:
    """Put the user's last answers beside the choices that fit them.

    An answer need only hold the letters, since an earlier clue may be missing. Any other last word
    would mean that the user mistyped it.
    """
    answers = days.lazy().filter(ANSWER.str.len_chars() == pl.col("size"))
    answers = answers.select(
        "day",
        *signature(ANSWER),
        word=ANSWER,
        fit=pl.lit(KNOWN, FITS),
        weight=ends_oddness(ANSWER) / scoring.MISTYPED,
    )
    beside = choices.join(answers, on="day", maintain_order="left")
    return beside.filter(within(halves(), halves("_right")))


def _spelled(days: pl.DataFrame, choices: pl.DataFrame, vocabulary: Vocabulary) -> pl.DataFrame:
    """Return each choice beside each last word that it gives, with the `weight` of the two."""
    words = matching(choices, vocabulary(days["size"].unique()))
    # A word is weighed once for each kind of definition, and not for each choice.
    weighed = words.join(days.lazy().select("agreeing_form").unique(), how="cross").select(
        *("agreeing_form", *SIGNATURE, "rank", "word", "folded", "form"),
        size=FOLDED.str.len_chars().cast(pl.Int64),
        fit=pl.lit(EXACT, FITS),
        weight=prior() * ends_oddness(FOLDED),
    )
    placed = choices.lazy().join(days.lazy().drop("chance"), on="day", maintain_order="left")
    listed = placed.filter(CHANCE >= MIN_CHANCE).join(
        weighed, on=["agreeing_form", "size", *SIGNATURE], maintain_order="left"
    )
    found = [listed, _holding_answers(placed, days)] if days["known"].count() else [listed]
    both = pl.concat(found, how="diagonal")
    return both.select("row", "rank", *LAST_WORD, TAKEN, "chance", WEIGHT * CHANCE).collect()


def _search(
    days: pl.DataFrame, options: pl.DataFrame, vocabulary: Vocabulary
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return each option's `support`, and the last words with the best choice for each.

    An option's support is the part of its day's total that comes from choices that take it.
    """
    spelled = _spelled(days, _choices(days, options), vocabulary)
    support = pl.concat(
        spelled.lazy().group_by(option=turn).agg(support=WEIGHT.sum())
        for turn in spelled.select(TAKEN).columns
    )
    by_word = spelled.lazy().with_row_index("best").group_by("row", "rank")
    untied_chance = CHANCE * (1 - TIE_BREAK * pl.col("best"))
    words = by_word.agg(pl.col("best").get(untied_chance.arg_max()), WEIGHT.sum())
    words = words.with_columns(total=scoring.NO_LIST + WEIGHT.sum().over("row"))
    likeliest = words.filter(IS_LIKELY).collect()
    last_words = spelled.select("row", *LAST_WORD, TAKEN)[likeliest["best"]]
    weights = likeliest.select("weight", "total", probability=WEIGHT / pl.col("total"))
    return support.collect(), last_words.hstack(weights)


def solve_days(
    clues: pl.DataFrame, candidates: pl.DataFrame, options: pl.DataFrame, vocabulary: Vocabulary
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Revise the earlier candidates' probabilities by their days, and find the last words."""
    days = _days_to_search(clues, options)
    batches = days.partition_by("batch") or [days]  # An empty one still gives the columns.
    found = [_search(some, options, vocabulary) for some in batches]
    support = pl.concat(support for support, _ in found)
    last_words = pl.concat((words for _, words in found), how="diagonal")

    totals = last_words.lazy().unique("row").join(days.lazy(), on="row").select("day", "total")
    earlier_totals = clues.lazy().filter(~IS_LAST).select("row", "day").join(totals, on="day")
    supported = options.lazy().join(support.lazy(), on="option")
    gains = supported.select("row", "pair", gain=pl.col("support") / CHANCE)
    # Bayes' rule: the day's total given this candidate, divided by its total over all candidates
    evidence = (scoring.NO_LIST + pl.col("gain").fill_null(0)) / pl.col("total")
    revised = (
        candidates.lazy()
        .with_columns(pair=PAIR)
        .join(gains, on=["row", "pair"], how="left")
        .join(earlier_totals, on="row", how="left")
        .with_columns(PROBABILITY * evidence.fill_null(1))
        .select(candidates.columns)
    )
    return revised.collect(), last_words.drop("total")
