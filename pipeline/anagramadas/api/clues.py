"""The radio show's clues."""

import os

import polars as pl

from anagramadas.api.batch import reporting
from anagramadas.base.files import StrPath
from anagramadas.base.validation import Words, wrong_kind
from anagramadas.clues import generate, score, solve
from anagramadas.clues.reading.columns import HEADINGS
from anagramadas.clues.reading.table import Clues
from anagramadas.corpus.open import AnyCorpus
from anagramadas.tables.objects import Frame, as_frame
from anagramadas.tables.read.archives import lines_of


def _source_and_place(clues: Frame | StrPath) -> tuple[Clues, str]:
    if isinstance(clues, str | os.PathLike):
        return clues, lines_of(clues)
    frame = as_frame(clues, "clues", HEADINGS)
    if frame is None:
        raise wrong_kind("clues", "a frame, a dict of columns or a file's path", clues)
    return frame, "row"


def solve_clues(
    clues: Frame | StrPath | None = None,
    *,
    definition: str | None = None,
    hint: str | None = None,
    after: Words | None = None,
    candidates: bool = False,
    blind: bool = False,
    language: str = "en",
    sheet: str | None = None,
    encoding: str | None = None,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return their columns, then `kind, solution, source, alternatives, status, explanation`.

    In place of a table, give one clue's `definition` and `hint`, or the answers that the last clue
    comes `after`.
    """
    options = solve.ClueOptions(
        definition=definition,
        hint=hint,
        after=after,
        blind=blind,
        language=language,
        sheet=sheet,
        encoding=encoding,
        corpus=corpus,
    )
    source, place = (None, "") if clues is None else _source_and_place(clues)
    with reporting(place, strict or options.has_a_clue) as problems:
        return solve.solve_clues(source, problems, options).table(candidates=candidates).collect()


def score_clues(
    clues: Frame | StrPath,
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
    options = solve.ClueOptions(details=details, sheet=sheet, encoding=encoding, corpus=corpus)
    source, place = _source_and_place(clues)
    with reporting(place, strict) as problems:
        return score.score_clues(source, problems, options).collect()


def generate_clues(
    days: int = 1, *, seed: int = 0, clean: bool = False, corpus: AnyCorpus = None
) -> pl.DataFrame:
    """Return `date, number, definition, hint, answer` for a setter, with no definitions yet."""
    options = generate.GenerateOptions(days=days, seed=seed, clean=clean, corpus=corpus)
    return generate.generate_clues(options).collect()
