"""Boggle. The jobs that always need numba are imported when they are called, as it loads slowly."""

import os
from collections.abc import Callable, Iterable

import polars as pl

from anagramadas.api.batch import batch_of, batch_of_columns
from anagramadas.base.cache import parquet_bytes
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import PathOrText, StrPath, Text
from anagramadas.base.validation import Words
from anagramadas.boggle import check, solve
from anagramadas.boggle.boards import BOARD_HEADINGS
from anagramadas.boggle.engine.vocabulary import SHORTEST_WORD
from anagramadas.boggle.printing import job as printing
from anagramadas.boggle.printing.puzzles import PLANTED_HEADINGS
from anagramadas.boggle.runs import find, report
from anagramadas.boggle.runs.store import AnyRun, Run
from anagramadas.corpus.open import AnyCorpus
from anagramadas.tables.batch import Batch
from anagramadas.tables.headings import QUERY_HEADINGS
from anagramadas.tables.objects import Frame, Items, as_frame, as_texts
from anagramadas.tables.read.reader import Reading


def _boards_and_words(boards: Items, words: Items, column: str | None) -> pl.DataFrame:
    """Pair boards with words. One of either serves all of the other."""
    board = as_texts(boards, "boards", check.CHECK_HEADINGS, "board", column)
    word = as_texts(words, "words", check.CHECK_HEADINGS, "word")
    if len(board) == len(word):
        return pl.DataFrame([board, word])
    if 1 not in (len(board), len(word)):
        raise input_error(
            "There are {boards} boards and {words} words. Give as many of each, or one of either.",
            boards=len(board),
            words=len(word),
        )
    return board.to_frame().join(word.to_frame(), how="cross", maintain_order="left_right")


def check_words(
    boards: Items,
    words: Items | None = None,
    *,
    column: str | None = None,
    keep: Words = (),
    strict: bool = False,
) -> pl.DataFrame:
    """Return `board, word, found, path`. Give boards and words, or one table with both."""
    reading = Reading.among(locals())
    if isinstance(boards, Text) and words is None:
        with batch_of(boards, "boards", check.CHECK_HEADINGS, reading) as batch:
            return check.check_words(batch, path=True).collect()
    table = as_frame(boards, "boards", check.CHECK_HEADINGS) if words is None else None
    if table is not None and table.width > 1:
        boards = words = table
    if words is None:
        raise input_error(
            "There are no words to check. Give them as words, or as a word column of boards."
        )
    pairs = _boards_and_words(boards, words, reading.column)
    if isinstance(boards, str) and isinstance(words, str) and not keep:
        return check.check_words(Batch.of(pairs), path=True).collect()
    with batch_of_columns(pairs, table, "boards", reading) as batch:
        return check.check_words(batch, path=True).collect()


def solve_boards(
    boards: Items,
    *,
    summary: bool = False,
    min_length: int = SHORTEST_WORD,
    min_frequency: float | None = None,
    clean: bool = False,
    children: bool = False,
    all_forms: bool = False,
    engine: str = "kernel",
    workers: int | None = None,
    column: str | None = None,
    keep: Words = (),
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `board, word, points, path` for every word; with `summary`, `board, words, score`."""
    options = solve.SolveOptions.among(locals())
    with batch_of(boards, "boards", BOARD_HEADINGS, Reading.among(locals())) as batch:
        return solve.solve_boards(batch, options).collect()


def sample_boards(
    boards: int,
    output: StrPath,
    *,
    corpus: AnyCorpus = None,
    size: str | None = None,
    dice: PathOrText | None = None,
    seed: int = 0,
    words: bool = True,
    min_length: int = SHORTEST_WORD,
    all_forms: bool = False,
    engine: str = "kernel",
    workers: int | None = None,
    scheduler: str | None = None,
    shard_size: int | None = None,
    check_space: bool = True,
    encoding: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Run:
    """Roll and solve boards into the folder or URL `output`, doing only those that it lacks.

    `progress` is called with the number of boards finished, first before any new work.
    """
    from anagramadas.boggle.runs import sample

    options = sample.SampleOptions.among(locals())
    return sample.sample_boards(options, progress)


def find_boards(
    run: AnyRun,
    *,
    word: Words = (),
    min_words: int | None = None,
    max_words: int | None = None,
    min_frequency: float | None = None,
    clean: bool = False,
    children: bool = False,
    top: int | None = None,
    corpus: AnyCorpus = None,
) -> pl.DataFrame:
    """Return `board_id, board, words, score` for the run's boards that qualify, the best first.

    `word` is one word or several, which a board must all hold.
    """
    options = find.FindOptions.among(locals())
    return find.find_boards(options).collect()


def report_runs(
    runs: AnyRun | Iterable[AnyRun],
    output: StrPath | None = None,
    *,
    tables: StrPath | None = None,
    table_format: str = "csv",
    min_frequency: float | None = None,
    corpus: AnyCorpus = None,
) -> dict[str, pl.DataFrame]:
    """Return the report's tables by name. Write its page to `output`, and its files in `tables`."""
    options = report.ReportOptions.among(locals())
    return report.report_runs(options)


def _as_a_file(words: object, argument: str) -> object:
    """Have a frame read as its file would be, and leave anything else as it is."""
    frame = as_frame(words, argument, QUERY_HEADINGS)
    return words if frame is None else Text(parquet_bytes(frame, "lz4"), argument)


def design_boards(
    *,
    size: str | None = None,
    count: int = 1,
    maximize: str | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
    min_frequency: float | None = None,
    plant: Words = (),
    topic: PathOrText | Iterable[str] | Frame | None = None,
    topic_words: int | None = None,
    no_dead_tiles: bool = False,
    deny: Words | os.PathLike[str] | Text | Frame = (),
    dice: PathOrText | None = None,
    seed: int = 0,
    seconds: float | None = None,
    rounds: int | None = None,
    min_length: int = SHORTEST_WORD,
    clean: bool = False,
    children: bool = False,
    all_forms: bool = False,
    workers: int | None = None,
    encoding: str | None = None,
    column: str | None = None,
    corpus: AnyCorpus = None,
) -> pl.DataFrame:
    """Return `board, words, score` for `count` boards, or raise with the condition that failed.

    `deny` is a word, several words, or a list of them as a `Path`, a `Text` or a frame.
    `topic` is words, or their file or frame. It adds `planted`, the few of them on each board.
    """
    from anagramadas.boggle.design import job
    from anagramadas.boggle.design.options import DesignOptions

    lists = {"topic": _as_a_file(topic, "topic"), "deny": _as_a_file(deny, "deny")}
    options = DesignOptions.among(locals() | lists)
    boards, shortfall = job.design_boards(options)
    if shortfall:
        raise InputError(shortfall)
    return boards.collect()


def print_boards(
    boards: Items | None = None,
    output: StrPath | None = None,
    *,
    run: AnyRun | None = None,
    top: int = 10,
    paper: str = "a4",
    per_page: int = 1,
    keys: str = "after",
    language: str = "en",
    include: Words = (),
    title: str = "Boggle",
    min_length: int | None = None,
    min_frequency: float | None = None,
    clean: bool = False,
    children: bool = False,
    all_forms: bool = False,
    column: str | None = None,
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Write boards, or a run's best, as pages to print. Return their `board, words, score`.

    If `boards` is a table with a `planted` column, each sheet asks for those words of its topic.
    """
    options = printing.PrintOptions.among(locals())
    if boards is None:
        return printing.print_boards(None, options).collect()
    reading = Reading.among(locals())
    with batch_of(boards, "boards", BOARD_HEADINGS, reading, optional=PLANTED_HEADINGS) as batch:
        return printing.print_boards(batch, options).collect()
