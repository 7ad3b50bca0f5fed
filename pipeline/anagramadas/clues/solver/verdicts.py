"""Give each clue its solution, its status and its alternatives."""

import polars as pl

from anagramadas.clues.reading.interpret import GIVEN, IS_LAST, IS_USABLE, KIND
from anagramadas.clues.solver.end_letters import OWN_ENDS
from anagramadas.clues.solver.standing import IS_UNLIKELY

SURE_MARGIN = 1.5
MAX_ALTERNATIVES = 50
FURTHEST_NEED = 5.0
"""A last word that needs other earlier answers is offered only within this many points."""
STATUS = pl.col("status")
DOUBT = pl.col("doubt")
IS_UNSOLVED = STATUS == "unsolved"
HAS_ANSWER = pl.col("known").is_not_null()
IS_WELL_AHEAD = pl.col("margin").is_null() | (pl.col("margin") >= SURE_MARGIN)


def _best_candidates(ranked: pl.DataFrame) -> pl.DataFrame:
    """Return each clue's best candidate, and its `margin` over the next, its `rival`."""
    total = pl.col("total")
    distinct = ranked.filter(pl.struct("row", "folded").is_first_distinct())
    return distinct.group_by("row").agg(
        pl.col(
            "word", "folded", "doubt", "is_unlikely", "needs", "source", "first", "last"
        ).first(),
        margin=total.first() - total.get(1, null_on_oob=True),
        rival=pl.col("word").get(1, null_on_oob=True),
    )


def _is_borne_out() -> pl.Expr:
    """Confirm an unused word if its ends help spell a sure last word, and no slip has them."""
    day_is_settled = (IS_LAST & pl.col("close") & STATUS.is_in(["sure", "known"])).any().over("day")
    could_be_a_slip = pl.col("ends_of_slips").list.contains(OWN_ENDS).fill_null(False)
    is_alone_in_doubt = (DOUBT.is_not_null() | IS_UNSOLVED).sum().over("day") == 1
    is_used_by_the_day = day_is_settled & is_alone_in_doubt & pl.col("guessed_ends").is_null()
    return (DOUBT == "unused") & IS_WELL_AHEAD & is_used_by_the_day & ~could_be_a_slip


def _own_status() -> pl.Expr:
    answer_fits = (
        pl.when(IS_LAST)
        .then(pl.col("fits").fill_null(True))
        .otherwise(pl.col("source").is_not_null() | (KIND == GIVEN))
    )
    return (
        pl.when(~IS_USABLE)
        .then(pl.lit("unusable"))
        .when(HAS_ANSWER & answer_fits)
        .then(pl.lit("known"))
        .when(HAS_ANSWER)
        .then(pl.lit("conflict"))
        .when(pl.col("word").is_null() | pl.col("lacks_letters"))
        .then(pl.lit("unsolved"))
        .when(DOUBT.is_null() & pl.col("needs").is_null() & IS_WELL_AHEAD)
        .then(pl.lit("sure"))
        .otherwise(pl.lit("doubtful"))
    )


def _with_statuses(clues: pl.DataFrame) -> pl.DataFrame:
    clues = clues.with_columns(status=_own_status())
    is_borne_out = (STATUS == "doubtful") & _is_borne_out()
    clues = clues.with_columns(status=pl.when(is_borne_out).then(pl.lit("sure")).otherwise(STATUS))

    # A last word is only as sure as the answers that gave it their letters.
    is_a_guess = ~IS_LAST & (IS_UNSOLVED | ((STATUS == "doubtful") & DOUBT.is_not_null()))
    first_guess = pl.when(is_a_guess).then("number").min().over("day")
    clues = clues.with_columns(rests_on=pl.when(IS_LAST).then(first_guess))
    # Nor is any answer sure in a day whose given last word doesn't fit.
    last_is_in_conflict = (IS_LAST & (STATUS == "conflict")).any().over("day")
    is_our_answer = STATUS.is_in(["sure", "doubtful"])
    clues = clues.with_columns(is_contradicted=last_is_in_conflict & is_our_answer)
    is_shaken = (STATUS == "sure") & (pl.col("rests_on").is_not_null() | pl.col("is_contradicted"))
    return clues.with_columns(status=pl.when(is_shaken).then(pl.lit("doubtful")).otherwise(STATUS))


def with_verdicts(
    clues: pl.DataFrame,
    ranked: pl.DataFrame,
    *,
    best_choices: pl.DataFrame,
    guessed_ends: pl.DataFrame,
    near: pl.DataFrame,
) -> pl.DataFrame:
    """Add `status`, `solution` and `source`. A last clue `lacks_letters` if its day has a gap."""
    slips = near.filter(~IS_UNLIKELY).select("row", ends=OWN_ENDS)
    facts = [
        _best_candidates(ranked),
        best_choices.select("row", "complete", "close", "fits", end_letters="letters"),
        guessed_ends,
        slips.group_by("row").agg(ends_of_slips="ends"),
    ]
    for fact in facts:
        clues = clues.join(fact, on="row", how="left", maintain_order="left")
    clues = clues.with_columns(lacks_letters=IS_LAST & ~pl.col("complete").fill_null(False))
    shows_end_letters = IS_LAST & (HAS_ANSWER | IS_UNSOLVED)
    return _with_statuses(clues).with_columns(
        solution=pl.when(~IS_UNSOLVED).then("word"),
        source=pl.when(shows_end_letters).then("end_letters").otherwise("source"),
    )


def with_other_words(clues: pl.DataFrame, ranked: pl.DataFrame) -> pl.DataFrame:
    """Add the `other_words` that are worth offering beside a solution, and the `other_forms`."""
    spellings = ranked.filter(pl.struct("row", "folded").is_first_distinct())
    total = pl.col("total")
    needs = pl.col("needs")
    best_total = pl.when(total.is_finite()).then(total).max().over("row")
    in_reach = spellings.filter(needs.is_null() | (total >= best_total - FURTHEST_NEED))
    others = in_reach.join(
        clues.select("row", word="solution"), on=["row", "word"], how="anti", maintain_order="left"
    )
    marked = pl.concat_str("word", "(" + needs + ")", separator=" ", ignore_nulls=True)
    by_row = others.with_columns(word=marked).group_by("row")
    lists = by_row.agg(
        other_words=pl.col("word").filter("is_offered").head(MAX_ALTERNATIVES),
        other_forms=pl.col("word").filter(~pl.col("is_offered")).head(MAX_ALTERNATIVES),
    )
    return clues.join(lists, on="row", how="left", maintain_order="left")
