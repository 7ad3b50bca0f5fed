"""The jobs as functions: strings or frames in, polars frames out.

A lone string that can't be used raises `AnagramadasError`. In a batch, a bad row gives a warning
and the rest go on, unless `strict` is set. `corpus` is an open corpus, its folder, or None for the
one that the commands would use.
"""

import inspect
import traceback
import warnings
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

import polars as pl

from anagramadas.anagrams import permutations, single
from anagramadas.anagrams.phrases import job as phrases
from anagramadas.boggle import check, solve
from anagramadas.boggle.boards import BOARD_HEADINGS
from anagramadas.boggle.engine.trie import SHORTEST_WORD, open_vocabulary
from anagramadas.clues import solve as clue_solver
from anagramadas.clues.reading.table import read_sheet, sheet_of
from anagramadas.corpus.locate import open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.errors import BadRowWarning, InputError
from anagramadas.files import StrPath
from anagramadas.racks import rack as play
from anagramadas.racks.parse import RACK_HEADINGS
from anagramadas.racks.tiles import tiles_for
from anagramadas.tables.problems import Problems, fatal
from anagramadas.tables.queries import QUERY_HEADINGS
from anagramadas.tables.reader import Aliases, match_headings
from anagramadas.tables.structured import text_columns
from anagramadas.tables.writer import gather

Items = str | Iterable[str] | pl.Series | pl.DataFrame | pl.LazyFrame
AnyCorpus = Corpus | StrPath | None
MOST_LISTED = 50_000_000


def _warn(message: str) -> None:
    """Warn of a bad row, at the caller's line."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    ours = takewhile(
        lambda frame: frame.f_globals.get("__name__", "").startswith("anagramadas."), frames
    )
    warnings.warn(message, BadRowWarning, stacklevel=len(list(ours)) + 1)


def _problems(place: str, strict: bool) -> Problems:
    return fatal(place) if strict else Problems(place, _warn)


def _column(items: Items, name: str, aliases: Aliases) -> pl.Series:
    if isinstance(items, pl.DataFrame | pl.LazyFrame):
        frame = items.lazy().collect()
        place = 0 if frame.width == 1 else match_headings(frame.columns, aliases).get(name)
        if place is None:
            raise InputError(
                f"The frame has no {name} column among {', '.join(frame.columns)}. Rename one."
            )
        items = frame.to_series(place)
    if not isinstance(items, pl.Series):
        items = pl.Series(
            [items] if isinstance(items, str) else list(items), dtype=pl.String, strict=False
        )
    return text_columns(items.to_frame(name)).to_series()


def _batch(items: Items, aliases: Aliases, strict: bool) -> tuple[list[pl.DataFrame], Problems]:
    rows = _column(items, next(iter(aliases)), aliases).to_frame().with_row_index("line", offset=1)
    return [rows], fatal() if isinstance(items, str) else _problems("row", strict)


def _words(words: str | Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def find_anagrams(
    queries: Items, *, corpus: AnyCorpus = None, strict: bool = False
) -> pl.DataFrame:
    """Return `query, word, valid, per_million` for the words with exactly each query's letters."""
    rows, problems = _batch(queries, QUERY_HEADINGS, strict)
    return gather(single.anagrams(rows, open_corpus(corpus), problems), single.ANAGRAMS)


def count_permutations(letters: str, *, min_length: int | None = None) -> int:
    """Count the distinct orders of the letters, and of shorter selections down to `min_length`."""
    return permutations.count(letters, min_length)


def find_permutations(
    letters: str, *, words: bool = False, min_length: int | None = None, corpus: AnyCorpus = None
) -> pl.DataFrame:
    """Return `word` for each distinct order of the letters; with `words`, only for those in the corpus."""
    if words:
        return permutations.in_corpus(letters, open_corpus(corpus), min_length)
    if permutations.count(letters, min_length) > MOST_LISTED:
        raise InputError(
            f"There are over {MOST_LISTED:,} permutations, too many for one frame. The command streams them."
        )
    return gather(permutations.listed(letters, min_length), permutations.PERMUTATIONS)


def find_phrases(
    texts: Items,
    *,
    limit: int = 100,
    max_words: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    min_frequency: float | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    all_forms: bool = False,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `query, phrase` for each text's best `limit` multi-word anagrams; a limit of 0 gives all."""
    options = phrases.Options(
        max_words,
        min_length,
        max_length,
        min_frequency,
        _words(include),
        _words(exclude),
        all_forms,
    )
    rows, problems = _batch(texts, QUERY_HEADINGS, strict)
    return gather(
        phrases.phrases(rows, open_corpus(corpus), options, limit, problems), phrases.PHRASES
    )


def count_phrases(
    texts: Items,
    *,
    max_words: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    min_frequency: float | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    all_forms: bool = False,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `query, count`: how many phrases `find_phrases` would give each text with no limit."""
    options = phrases.Options(
        max_words,
        min_length,
        max_length,
        min_frequency,
        _words(include),
        _words(exclude),
        all_forms,
    )
    rows, problems = _batch(texts, QUERY_HEADINGS, strict)
    return gather(phrases.counts(rows, open_corpus(corpus), options, problems), phrases.COUNTS)


def play_racks(
    racks: Items,
    *,
    tiles: StrPath | None = None,
    pattern: str | None = None,
    top: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    hooks: bool = False,
    all_forms: bool = False,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `rack, word, score, blanks, leave` for each rack's plays, best first."""
    options, opened = (
        play.Options(pattern, top, min_length, max_length, hooks, all_forms),
        open_corpus(corpus),
    )
    rows, problems = _batch(racks, RACK_HEADINGS, strict)
    return gather(
        play.play(rows, opened, tiles_for(tiles, opened.language), options, problems),
        options.schema,
    )


def solve_clues(
    clues: pl.DataFrame | pl.LazyFrame | StrPath,
    *,
    candidates: bool = False,
    blind: bool = False,
    sheet: str | None = None,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return the clues' columns, then `kind, solution, source, alternatives, status, explanation`."""
    if isinstance(clues, pl.DataFrame | pl.LazyFrame):
        read, place = sheet_of(clues.lazy().collect()), "row"
    else:
        read, place = read_sheet(Path(clues), sheet), f"{clues}, line"
    solved = clue_solver.solve(read, open_corpus(corpus), _problems(place, strict), blind)
    return solved.candidate_table() if candidates else solved.table()


def check_words(boards: Items, words: Items | None = None, *, strict: bool = False) -> pl.DataFrame:
    """Return `board, word, found, path`. Give one frame, or boards and words: one of either serves all."""
    if words is None and not (
        isinstance(boards, pl.DataFrame | pl.LazyFrame) and len(boards.collect_schema()) > 1
    ):
        raise InputError(
            "There are no words to check. Give them as the second argument, or as a word column."
        )
    board = _column(boards, "board", check.CHECK_HEADINGS)
    word = _column(boards if words is None else words, "word", check.CHECK_HEADINGS)
    if len(board) != len(word) and 1 not in (len(board), len(word)):
        raise InputError(
            f"There are {len(board)} boards and {len(word)} words. Give as many of each, or one of either."
        )
    rows = pl.select(
        column if len(column) != 1 else pl.lit(column).first() for column in (board, word)
    )
    problems = (
        fatal() if isinstance(boards, str) and isinstance(words, str) else _problems("row", strict)
    )
    return gather(
        check.check([rows.with_row_index("line", offset=1)], problems), check.CHECKED_WITH_PATH
    )


def solve_boards(
    boards: Items,
    *,
    summary: bool = False,
    min_length: int = SHORTEST_WORD,
    min_frequency: float | None = None,
    all_forms: bool = False,
    engine: str = "kernel",
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `board, word, points, path` for every word on each board; with `summary`, `board, words, score`."""
    rows, problems = _batch(boards, BOARD_HEADINGS, strict)
    vocabulary = open_vocabulary(open_corpus(corpus), min_length, all_forms, min_frequency)
    return gather(
        solve.solve(rows, vocabulary, problems, summary, engine),
        solve.SUMMARY if summary else solve.WORDS,
    )


def design_boards(
    *,
    size: str | None = None,
    count: int = 1,
    maximize: str | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
    min_frequency: float | None = None,
    plant: str | Iterable[str] = (),
    no_dead_tiles: bool = False,
    deny: str | Iterable[str] = (),
    dice: StrPath | None = None,
    seed: int = 0,
    seconds: float | None = None,
    rounds: int | None = None,
    min_length: int = SHORTEST_WORD,
    all_forms: bool = False,
    corpus: AnyCorpus = None,
) -> pl.DataFrame:
    """Return `board, words, score` for `count` boards made to order, or raise with the condition that failed."""
    from anagramadas.boggle.design.job import design
    from anagramadas.boggle.design.order import Order

    order = Order(
        maximize,
        min_words,
        max_words,
        min_frequency,
        _words(plant),
        no_dead_tiles,
        _words(deny),
        min_length,
        all_forms,
    )
    boards, shortfall = design(open_corpus(corpus), order, size, dice, count, seed, seconds, rounds)
    if shortfall:
        raise InputError(shortfall)
    return boards
