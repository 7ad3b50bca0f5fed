"""Solve a table of clues, or a clue that is typed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.messages import LANGUAGES
from anagramadas.base.validation import Encoding, OptionalString, Positive, one_of, string_or_number
from anagramadas.clues.output.results import Solved
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.interpret import interpret
from anagramadas.clues.reading.live import earlier_answers, last_clue, one_clue
from anagramadas.clues.reading.retyped import with_retyped_anagrams
from anagramadas.clues.reading.table import Clues, read_clues
from anagramadas.clues.solver.candidates import vocabulary_of
from anagramadas.clues.solver.pipeline import solve_in_parts
from anagramadas.corpus.open import CorpusOptions
from anagramadas.tables.batch import Problems
from anagramadas.tables.formulas import is_formula_error


@dataclass(frozen=True, kw_only=True)
class ClueOptions(CorpusOptions):
    definition: OptionalString = None
    hint: Annotated[str | None, string_or_number] = None
    after: Annotated[Sequence[str], earlier_answers] = ()
    blind: bool = False
    details: bool = False
    language: Annotated[str, one_of(LANGUAGES)] = "en"
    """That of the results, whatever the language of messages."""
    sheet: OptionalString = None
    encoding: Encoding = None
    max_clues: Positive = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.after and self.hint is not None:
            raise input_error("{--after} is for the last clue, which has no hint. Drop {--hint}.")

    @property
    def has_a_clue(self) -> bool:
        return bool(self.after) or self.definition is not None or self.hint is not None


def _given(source: Clues | None, options: ClueOptions) -> ClueTable:
    if options.has_a_clue == (source is not None):
        raise input_error(
            "Give either a table of clues, one clue with {--definition} and {--hint}, or a day's "
            "earlier answers with {--after}."
        )
    if source is not None:
        return read_clues(source, options.sheet, options.encoding)
    if options.after:
        return last_clue(options.definition, list(options.after))
    return one_clue(options.definition, options.hint)


def _report_unusable(clues: pl.DataFrame, problems: Problems) -> None:
    problems.rows_read += clues.height
    is_about_the_hint = (pl.col("hint") != "") & ~is_formula_error(pl.col("definition"))
    quoted = pl.when(is_about_the_hint).then("hint").otherwise("definition")
    problems.sift(clues.with_columns(quoted=quoted), "quoted", pl.col("fault"))


def solve_clues(source: Clues | None, problems: Problems, options: ClueOptions) -> Solved:
    """Solve a frame or a file, or else the options' clue. An unusable row keeps its place."""
    given = _given(source, options)
    if options.max_clues and given.cells.height > options.max_clues:
        raise input_error(
            "There are {count:,} clues, and the limit is {limit:,}. Split the file.",
            count=given.cells.height,
            limit=options.max_clues,
        )
    vocabulary = vocabulary_of(options.opened_corpus)
    language = options.language
    clues = interpret(with_retyped_anagrams(given, vocabulary), options.blind, language)
    _report_unusable(clues, problems)
    return Solved(given, solve_in_parts(clues, vocabulary, language), language, options.details)
