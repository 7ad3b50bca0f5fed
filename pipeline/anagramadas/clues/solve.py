"""Solve a table of clues, or a clue that is typed in."""

from dataclasses import dataclass

import polars as pl

from anagramadas.base.errors import InputError
from anagramadas.base.validation import Words, named, require_choice, require_text
from anagramadas.clues.batches import solve_in_parts
from anagramadas.clues.messages import LANGUAGES, Wording
from anagramadas.clues.reading.columns import ClueTable
from anagramadas.clues.reading.interpret import interpret
from anagramadas.clues.reading.live import earlier_answers, last_clue, one_clue
from anagramadas.clues.reading.table import Clues, read_clues
from anagramadas.clues.results import Solved
from anagramadas.clues.signals import WEIGHTS, Weights
from anagramadas.clues.vocabulary import Vocabulary
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.tables.batch import Problems
from anagramadas.tables.formulas import is_formula_error
from anagramadas.tables.read.encoding import require_encoding


@dataclass(frozen=True, kw_only=True)
class ClueOptions:
    definition: str | None = None
    hint: str | None = None
    after: Words | None = None
    blind: bool = False
    details: bool = False
    language: str = "en"
    sheet: str | None = None
    encoding: str | None = None
    corpus: AnyCorpus = None
    weights: Weights = WEIGHTS

    def __post_init__(self) -> None:
        require_text("definition", self.definition)
        require_text("hint", self.hint)
        require_choice("language", self.language, LANGUAGES)
        require_text("sheet", self.sheet)
        require_encoding(self.encoding)
        object.__setattr__(self, "after", earlier_answers(self.after))
        if self.after and self.hint is not None:
            raise InputError(
                f"{named('after')} is for the last clue, which has no hint. Drop {named('hint')}."
            )

    @property
    def has_a_clue(self) -> bool:
        return bool(self.after) or self.definition is not None or self.hint is not None


def _given(source: Clues | None, options: ClueOptions) -> ClueTable:
    if options.has_a_clue == (source is not None):
        raise InputError(
            f"Give either a table of clues, one clue with {named('definition')} and "
            f"{named('hint')}, or a day's earlier answers with {named('after')}."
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
    vocabulary = Vocabulary(open_corpus(options.corpus), options.weights)
    wording = Wording(options.language)
    clues = interpret(given, options.blind, wording)
    _report_unusable(clues, problems)
    return Solved(given, solve_in_parts(clues, vocabulary, wording), wording)
