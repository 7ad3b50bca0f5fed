"""Solve every clue of a sheet in one batch: find the candidates, rank them by day, and give a verdict."""

from dataclasses import dataclass

import polars as pl

from anagramadas.clues import rescue, sources
from anagramadas.clues.days import KNOWN_POINTS, solve_days
from anagramadas.clues.reading.interpret import LAST, NUMBER, interpret
from anagramadas.clues.reading.table import RESULTS, Sheet
from anagramadas.clues.signals import (
    WEIGHTS,
    Weights,
    agreement_points,
    openings,
    run_points,
    word_points,
)
from anagramadas.corpus.store import Corpus
from anagramadas.letters.signatures import SIGNATURE, signature
from anagramadas.tables.problems import Problems

SURE_MARGIN = 1.5
MOST_ALTERNATIVES = 50
KIND, TOTAL, FOLDED, STATUS = pl.col("kind"), pl.col("total"), pl.col("folded"), pl.col("status")
HAS_ANSWER = pl.col("known").is_not_null()


@dataclass(frozen=True)
class Solved:
    """`clues` has a row for each of the sheet's, with the results. `candidates` has every match, best first."""

    sheet: Sheet
    clues: pl.DataFrame
    candidates: pl.DataFrame

    def table(self) -> pl.DataFrame:
        """Return the input's columns, then the results."""
        return self.sheet.table.hstack(self.clues.select(RESULTS))

    def brief_table(self) -> pl.DataFrame:
        """Return what fits a screen: the clue, its solution, and the first alternatives or else the explanation."""
        runners_up = (
            pl.col("alternatives")
            .str.split(", ")
            .list.head(pl.when(STATUS == "unsolved").then(12).otherwise(3))
        )
        shown = pl.when(STATUS != "unsolved").then(
            pl.when(STATUS.is_in(["unusable", "conflict"])).then("explanation")
        )
        also = pl.coalesce(shown, runners_up.list.join(", "), "explanation")
        brief = self.clues.select(
            "date", "number", "definition", "hint", "solution", "status", alternatives=also
        )
        return brief if (brief["date"] != "").any() else brief.drop("date")

    def candidate_table(self) -> pl.DataFrame:
        """Return a row for each match, and one for each clue that has none."""
        matches = self.candidates.select("row", match="word", its_source="source")
        rows = self.clues.join(matches, on="row", how="left", maintain_order="left_right")
        is_first = pl.col("row").is_first_distinct() & (STATUS != "unsolved")
        is_other = pl.col("match").is_not_null() & ~is_first
        results = rows.with_columns(
            solution=pl.when(is_other).then("match").otherwise("solution"),
            source=pl.when(is_other).then("its_source").otherwise("source"),
            alternatives=pl.when(pl.col("match").is_null()).then("alternatives"),
            status=pl.when(is_other).then(pl.lit("candidate")).otherwise(STATUS),
        )
        return self.sheet.table[rows["row"]].hstack(results.select(RESULTS))


def _words(corpus: Corpus, lengths: set[int]) -> pl.DataFrame:
    columns = ["word", "folded", "lemma", "valid", "per_million", "length", *SIGNATURE]
    return corpus.words(lengths, columns).with_row_index("word_id")


def _scored(words: pl.DataFrame, weights: Weights) -> pl.DataFrame:
    """Add `points`. The earlier word of the corpus wins a tie, so that every clue's best belongs to one best day."""
    return (
        words.lazy().with_columns(points=word_points(weights) - pl.col("word_id") * 1e-10).collect()
    )


def _matches(letter_sources: pl.DataFrame, words: pl.DataFrame, weights: Weights) -> pl.DataFrame:
    """Join sources with words, leaving out any word that is one of its clue's sources as it stands."""
    matches = _scored(
        letter_sources.join(words, on=SIGNATURE, maintain_order="left_right"), weights
    )
    matches = matches.join(
        letter_sources,
        left_on=["row", "folded"],
        right_on=["row", "letters"],
        how="anti",
        maintain_order="left",
    )
    points = pl.col("points") + pl.col("run_points").fill_null(0) + agreement_points(weights)
    return matches.select(
        "row", "word", "folded", "valid", "source", "first", "last", points=points
    )


def _given(clues: pl.DataFrame, letter_sources: pl.DataFrame) -> pl.DataFrame:
    """Return the known answers as candidates. One has a `source` only if it fits its hint."""
    given = clues.filter(HAS_ANSWER).select(
        "row", "kind", *signature(pl.col("known")), word="answer", folded="known"
    )
    fitted = given.join(
        letter_sources, on=["row", *SIGNATURE], how="left", maintain_order="left_right"
    )
    fitted = fitted.sort(pl.col("letters") == FOLDED, maintain_order=True).unique(
        "row", keep="first"
    )
    return fitted.select(
        "row", "kind", "word", "folded", "source", "first", "last", valid=True, points=KNOWN_POINTS
    )


def _leads(
    unsolved: pl.DataFrame,
    targets: pl.DataFrame,
    tokens: pl.DataFrame,
    corpus: Corpus,
    weights: Weights,
) -> pl.DataFrame:
    """Return `near` and `pairs` for each unsolved clue, allowing for a run whose letters were miscounted by one."""
    targets = targets.join(unsolved, on="row", how="semi")
    tokens = tokens.join(unsolved, on="row", how="semi")
    miscounted = [sources.runs_of(tokens, slack) for slack in (-1, 1)]
    near = pl.concat([part.select("row", "letters", *SIGNATURE) for part in (targets, *miscounted)])
    longest = near.select(pl.col("letters").str.len_chars().max()).item() or 0
    words = _scored(_words(corpus, set(range(2, longest + 2))).filter("valid"), weights)
    leads = unsolved.select("row").join(
        rescue.near_misses(near, words).rename({"lead": "near"}), on="row", how="left"
    )
    return leads.join(
        rescue.two_word_answers(targets, words).rename({"lead": "pairs"}), on="row", how="left"
    )


def _verdicts(clues: pl.DataFrame, candidates: pl.DataFrame, endings: pl.DataFrame) -> pl.DataFrame:
    """Give each clue its solution, its other candidates and its status."""
    distinct = candidates.unique(["row", "folded"], keep="first", maintain_order=True)
    ranked = distinct.group_by("row").agg(
        pl.col("word", "source", "valid", "first", "last").first(),
        listed="word",
        margin=TOTAL.first() - TOTAL.get(1, null_on_oob=True),
    )
    clues = clues.join(ranked, on="row", how="left", maintain_order="left")
    clues = clues.join(
        endings.rename({"letters": "end_letters"}), on="row", how="left", maintain_order="left"
    )
    is_last = (KIND == LAST).fill_null(False)
    is_open = is_last & ~pl.col("complete").fill_null(False)
    fits = (
        pl.when(is_last)
        .then(pl.col("fits").fill_null(True))
        .otherwise(pl.col("source").is_not_null())
    )
    status = (
        pl.when(pl.col("fault").is_not_null())
        .then(pl.lit("unusable"))
        .when(HAS_ANSWER)
        .then(pl.when(fits).then(pl.lit("known")).otherwise(pl.lit("conflict")))
        .when(pl.col("word").is_null() | is_open)
        .then(pl.lit("unsolved"))
        .when(pl.col("valid") & (pl.col("margin").fill_null(SURE_MARGIN) >= SURE_MARGIN))
        .then(pl.lit("sure"))
        .otherwise(pl.lit("doubtful"))
    )
    # A last word is only as sure as the answers that gave it their letters.
    shaky = ((STATUS == "doubtful") & ~is_last & ~pl.col("valid")).any().over("day")
    return clues.with_columns(status=status, is_open=is_open).with_columns(
        status=pl.when(is_last & shaky & (STATUS == "sure"))
        .then(pl.lit("doubtful"))
        .otherwise(STATUS),
        solution=pl.when(STATUS != "unsolved").then("word"),
        source=pl.when(is_last & (HAS_ANSWER | (STATUS == "unsolved")))
        .then("end_letters")
        .otherwise("source"),
    )


def _explained(clues: pl.DataFrame) -> pl.DataFrame:
    listed, near, pairs = (
        pl.col("listed"),
        pl.col("near").list.join(", "),
        pl.col("pairs").list.join(", "),
    )
    misfit = (
        pl.when(KIND == LAST)
        .then(
            pl.lit(
                "the answer is not made of the first and last letters of the day's other answers"
            )
        )
        .when(KIND == NUMBER)
        .then(
            pl.format(
                "the answer is not an anagram of any run of {} letters in the definition", "size"
            )
        )
        .otherwise(pl.lit("the answer is not an anagram of the hint"))
    )
    no_word = (
        pl.when((KIND == NUMBER) & ~pl.col("has_source"))
        .then(pl.format("no run of whole words has {} letters", "size"))
        .otherwise(pl.lit("no word in the corpus has these letters"))
    )
    cause = (
        pl.when(STATUS == "unusable")
        .then("fault")
        .when(STATUS == "conflict")
        .then(misfit + "; check both")
        .when((STATUS == "unsolved") & pl.col("is_open"))
        .then(
            pl.lit(
                "an earlier clue is missing or unsolved; the alternatives hold the letters that are known"
            )
        )
        .when(STATUS == "unsolved")
        .then(
            pl.concat_str(
                no_word,
                "one letter off: " + near,
                "in two words: " + pairs,
                separator="; ",
                ignore_nulls=True,
            )
        )
        .when(STATUS == "doubtful")
        .then(
            pl.when("valid")
            .then(pl.lit("another answer fits nearly as well"))
            .otherwise(pl.lit("the lexicon lacks this word"))
        )
    )
    others = (
        pl.when(STATUS == "unsolved")
        .then(listed)
        .otherwise(listed.list.slice(1))
        .list.head(MOST_ALTERNATIVES)
    )
    texts = {
        "alternatives": pl.concat_str(
            others.list.join(", "), near, pairs, separator=", ", ignore_nulls=True
        ),
        "explanation": pl.concat_str(cause, "remark", separator="; ", ignore_nulls=True),
    }
    return clues.with_columns(**texts).with_columns(pl.col(RESULTS).replace("", None))


def solve(
    sheet: Sheet,
    corpus: Corpus,
    problems: Problems,
    blind: bool = False,
    weights: Weights = WEIGHTS,
) -> Solved:
    """Solve a sheet. With `blind`, its answers are ignored."""
    clues = interpret(sheet, blind)
    shown = pl.when(pl.col("hint") != "").then("hint").otherwise("definition")
    usable = problems.sift(clues.with_columns(shown=shown), "shown", pl.col("fault"))
    tokens = sources.tokens_of(clues)
    words = _words(corpus, {*usable["size"].unique(), *tokens["word"].str.len_chars().unique()})
    runs = sources.runs_of(tokens)
    runs = runs.with_columns(
        run_points=run_points(runs, tokens, words, weights),
        **{end: tokens["place"].gather(runs[end]) for end in ("first", "last")},
    )
    letter_sources = pl.concat([runs, sources.hints_of(clues)], how="diagonal")
    letter_sources = letter_sources.join(
        clues.select("row", *openings()), on="row", maintain_order="left"
    )

    given, matches = _given(clues, letter_sources), _matches(letter_sources, words, weights)
    is_last = (KIND == LAST).fill_null(False)
    earlier = pl.concat([given.filter(~is_last).select(matches.columns), matches])
    last_words = _scored(
        words.filter(pl.col("length").is_in(usable.filter(is_last)["size"].unique().implode())),
        weights,
    )
    earlier, last, endings = solve_days(clues, earlier, last_words, weights)
    last = last.join(last_words.select("word_id", "word", "folded", "valid"), on="word_id")
    candidates = pl.concat(
        [earlier, last, given.filter(is_last).with_columns(total=float("inf"))], how="diagonal"
    )
    candidates = candidates.with_columns(
        total=pl.when(pl.col("points") >= KNOWN_POINTS).then(float("inf")).otherwise(TOTAL)
    )
    candidates = candidates.sort(
        "row", "total", "word", "source", descending=[False, True, False, False]
    )
    candidates = candidates.filter(
        pl.struct("row", pl.col("word").str.to_lowercase()).is_first_distinct()
    )

    clues = _verdicts(clues, candidates, endings).with_columns(
        has_source=pl.col("row").is_in(runs["row"].implode())
    )
    unsolved = clues.filter(~pl.col("is_open"), status="unsolved")
    leads = pl.DataFrame(
        schema={"row": pl.UInt32, "near": pl.List(pl.String), "pairs": pl.List(pl.String)}
    )
    if unsolved.height:
        ends = endings.select("row", "letters", *signature(pl.col("letters")), source="letters")
        leads = _leads(
            unsolved, pl.concat([letter_sources, ends], how="diagonal"), tokens, corpus, weights
        )
    return Solved(
        sheet,
        _explained(clues.join(leads, on="row", how="left", maintain_order="left")),
        candidates,
    )
