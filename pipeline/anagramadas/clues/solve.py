"""Solve every clue of a table in one batch: find candidates, rank them by day, give verdicts."""

from dataclasses import dataclass

import polars as pl

from anagramadas.clues.candidates import find_candidates
from anagramadas.clues.leads import find_leads
from anagramadas.clues.reading.columns import RESULTS, ClueTable
from anagramadas.clues.reading.interpret import interpret
from anagramadas.clues.reading.table import Clues, read_clues
from anagramadas.clues.signals import WEIGHTS, Weights
from anagramadas.clues.verdicts import IS_UNSOLVED, STATUS, with_explanations, with_verdicts
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.options import require_text
from anagramadas.tables.batch import Table
from anagramadas.tables.problems import Problems
from anagramadas.tables.spreadsheet import is_formula_error
from anagramadas.tables.text import require_encoding

ALTERNATIVES_ON_SCREEN = 3
LEADS_ON_SCREEN = 12


@dataclass(frozen=True, kw_only=True)
class ClueOptions:
    blind: bool = False
    sheet: str | None = None
    encoding: str | None = None
    corpus: AnyCorpus = None
    weights: Weights = WEIGHTS

    def __post_init__(self) -> None:
        require_text("sheet", self.sheet)
        require_encoding(self.encoding)


@dataclass(frozen=True, kw_only=True)
class Solved:
    """`clues` has a row for each of the given ones. `candidates` has every match, best first."""

    given: ClueTable
    clues: pl.DataFrame
    candidates: pl.DataFrame

    def table(self, *, candidates: bool = False, brief: bool = False) -> Table:
        """Give the input's columns and the results: for every candidate, or else for each clue."""
        if candidates:
            return Table.of(self._every_candidate())
        if brief:
            return Table.of(self._brief())
        return Table.of(self.given.cells.hstack(self.clues.select(RESULTS)))

    def tally(self) -> str:
        counts = self.clues["status"].value_counts().sort("status")
        parts = [f"{count:,} {status}" for status, count in counts.iter_rows()]
        return f"Clues: {', '.join(parts) or 'none'}."

    def _brief(self) -> pl.DataFrame:
        """Return what fits a screen: a few alternatives, or else the explanation."""
        shown = pl.when(IS_UNSOLVED).then(LEADS_ON_SCREEN).otherwise(ALTERNATIVES_ON_SCREEN)
        alternatives = pl.col("alternatives").str.split(", ").list.head(shown).list.join(", ")
        fault = pl.when(STATUS.is_in(["unusable", "conflict"])).then("explanation")
        columns = ["number", "definition", "hint", "solution", "status"]
        if (self.clues["date"] != "").any():
            columns.insert(0, "date")
        last_column = pl.coalesce(fault, alternatives, "explanation")
        return self.clues.select(*columns, alternatives=last_column)

    def _every_candidate(self) -> pl.DataFrame:
        """Return a row for each match, and one for each clue that has none."""
        matches = self.candidates.select("row", match="word", match_source="source")
        rows = self.clues.join(matches, on="row", how="left", maintain_order="left_right")
        has_match = pl.col("match").is_not_null()
        is_the_solution = pl.col("row").is_first_distinct() & ~IS_UNSOLVED
        is_other = has_match & ~is_the_solution
        results = rows.with_columns(
            solution=pl.when(is_other).then("match").otherwise("solution"),
            source=pl.when(is_other).then("match_source").otherwise("source"),
            alternatives=pl.when(~has_match).then("alternatives"),
            status=pl.when(is_other).then(pl.lit("candidate")).otherwise(STATUS),
        )
        return self.given.cells[rows["row"]].hstack(results.select(RESULTS))


def _report_unusable(clues: pl.DataFrame, problems: Problems) -> None:
    problems.rows_read += clues.height
    is_about_the_hint = (pl.col("hint") != "") & ~is_formula_error(pl.col("definition"))
    quoted = pl.when(is_about_the_hint).then("hint").otherwise("definition")
    problems.sift(clues.with_columns(quoted=quoted), "quoted", pl.col("fault"))


def solve_clues(source: Clues, problems: Problems, options: ClueOptions) -> Solved:
    """Solve a frame or a file of clues. An unusable row is reported, and keeps its place."""
    given = read_clues(source, options.sheet, options.encoding)
    corpus = open_corpus(options.corpus)
    clues = interpret(given, options.blind)
    _report_unusable(clues, problems)
    candidates = find_candidates(clues, corpus, options.weights)
    clues = with_verdicts(clues, candidates)
    without_a_word = clues.filter(IS_UNSOLVED, ~pl.col("lacks_letters"))
    leads = find_leads(without_a_word, candidates, corpus, options.weights)
    return Solved(given=given, clues=with_explanations(clues, leads), candidates=candidates.ranked)
