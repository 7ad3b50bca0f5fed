"""The radio show's clues."""

import os

import polars as pl

from anagramadas.api.batch import reporting
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.messages import N_, current_language, using_language
from anagramadas.base.validation import Words, wrong_value
from anagramadas.clues import generate, score, solve
from anagramadas.clues.reading.columns import HEADINGS
from anagramadas.clues.reading.table import Clues
from anagramadas.corpus.open import AnyCorpus
from anagramadas.tables.objects import Frame, as_frame


def _source(clues: Frame | PathOrText) -> Clues:
    if isinstance(clues, str | os.PathLike | Text):
        return clues
    frame = as_frame(clues, "clues", HEADINGS)
    if frame is None:
        message = N_(
            "{option} must be a frame, a dict of columns, a file's path or a Text, not {value!r}."
        )
        raise wrong_value(message, "clues", clues)
    return frame


def solve_clues(
    clues: Frame | PathOrText | None = None,
    *,
    definition: str | None = None,
    hint: str | int | None = None,
    after: Words | None = None,
    candidates: bool = False,
    details: bool = False,
    blind: bool = False,
    language: str = "en",
    sheet: str | None = None,
    encoding: str | None = None,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return their columns, then `kind, solution, source, alternatives, status, explanation`.

    In place of a table, give one clue's `definition` and `hint`, or the answers that the last clue
    comes `after`. `details` adds `probability`. `language="es"` gives the results and the messages
    in Spanish.
    """
    with using_language("es" if language == "es" else current_language()):
        options = solve.ClueOptions.among(locals())
        source = None if clues is None else _source(clues)
        with reporting(source, strict or options.has_a_clue) as problems:
            solved = solve.solve_clues(source, problems, options)
            return solved.table(candidates=candidates).collect()


def score_clues(
    clues: Frame | PathOrText,
    *,
    details: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Solve blind, and return `kind, clues, first, top_three, listed, misses` by the answers.

    `details` adds `sure, sure_right`.
    """
    options = solve.ClueOptions.among(locals())
    source = _source(clues)
    with reporting(source, strict) as problems:
        return score.score_clues(source, problems, options).collect()


def generate_clues(
    days: int = 1,
    *,
    seed: int = 0,
    clean: bool = False,
    children: bool = False,
    corpus: AnyCorpus = None,
) -> pl.DataFrame:
    """Return `date, number, definition, hint, answer` for a setter, with no definitions yet."""
    options = generate.GenerateOptions.among(locals())
    return generate.generate_clues(options).collect()
