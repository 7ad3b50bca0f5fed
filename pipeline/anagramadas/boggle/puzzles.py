"""Boards with their answers, ready to be drawn on a page."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.messages import _
from anagramadas.boggle.boards import Boards, Shape
from anagramadas.boggle.engine.choice import engine_named
from anagramadas.boggle.engine.result import TOO_BUSY, TOO_BUSY_CAUSE
from anagramadas.boggle.engine.vocabulary import Vocabulary
from anagramadas.boggle.parse import parse_boards
from anagramadas.letters.columns import alphabetical
from anagramadas.tables.batch import Batch

MAX_PUZZLES = 1_000
EVERY_WORD = pl.lit(True)


@dataclass(frozen=True)
class Answer:
    word: str
    points: int
    cells: list[int]


@dataclass(frozen=True)
class Puzzle:
    """`answers` are asked for, and `other_words` are right too. Both are in Spanish order."""

    text: str
    shape: Shape
    tiles: list[str]
    answers: list[Answer]
    other_words: list[str]

    @property
    def score(self) -> int:
        return sum(answer.points for answer in self.answers)


def _solved(boards: Boards, vocabulary: Vocabulary, is_asked: pl.Expr) -> Iterator[Puzzle | None]:
    """Yield each board as a puzzle, or None if it has too many paths."""
    found = engine_named("kernel")(boards, vocabulary, "paths")
    words = vocabulary.words[found.word_ids]
    words = words.with_columns(board=found.boards, path=found.paths.decoded())
    words = words.with_columns(is_asked=is_asked.fill_null(False))
    words = words.sort(alphabetical(pl.col("folded")))
    for board, text in enumerate(boards.texts()):
        on_board = words.filter(board=board)
        rows = on_board.filter(is_asked=True).select("word", "points", "path").iter_rows()
        answers = [Answer(word, points, boards.shape.cells_of(path)) for word, points, path in rows]
        other_words = on_board.filter(is_asked=False)["word"].to_list()
        puzzle = Puzzle(text, boards.shape, boards.spelled(board), answers, other_words)
        yield None if found.words[board] == TOO_BUSY else puzzle


def make_puzzles(
    batch: Batch, vocabulary: Vocabulary, is_asked: pl.Expr = EVERY_WORD
) -> list[Puzzle]:
    """Solve each `board`, in order. `is_asked` picks the answers among the vocabulary's rows."""
    by_line: dict[int, Puzzle] = {}
    for frame in batch:
        if len(by_line) + frame.height > MAX_PUZZLES:
            raise input_error(
                "There are more boards than the limit of {limit:,} for one document. Print fewer.",
                limit=MAX_PUZZLES,
            )
        for rows, boards in parse_boards(frame, batch.problems):
            puzzles = _solved(boards, vocabulary, is_asked)
            for line, text, puzzle in zip(rows["line"], rows["board"], puzzles, strict=True):
                if puzzle is None:
                    batch.problems.add(line, text, _(TOO_BUSY_CAUSE))
                else:
                    by_line[line] = puzzle
    return [by_line[line] for line in sorted(by_line)]
