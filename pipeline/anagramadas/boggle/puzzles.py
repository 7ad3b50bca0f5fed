"""Boards with their answers, ready to be drawn on a page."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from anagramadas.boggle.boards import Shape, parse_boards
from anagramadas.boggle.drawing import cells_of
from anagramadas.boggle.engine.choice import engine_named
from anagramadas.boggle.engine.result import TOO_BUSY, TOO_BUSY_CAUSE, unpack
from anagramadas.boggle.engine.trie import Vocabulary, vocabulary_of
from anagramadas.boggle.runs.store import Run
from anagramadas.errors import InputError
from anagramadas.letters.columns import alphabetical, fold_column
from anagramadas.tables.problems import Problems

MOST_PUZZLES = 1_000


@dataclass(frozen=True)
class Answer:
    word: str
    points: int
    cells: list[int]


@dataclass(frozen=True)
class Puzzle:
    """`answers` are in Spanish alphabetical order."""

    text: str
    shape: Shape
    tiles: list[str]
    answers: list[Answer]

    @property
    def score(self) -> int:
        return sum(answer.points for answer in self.answers)


def vocabulary_of_run(run: Run, min_length: int = 1) -> Vocabulary:
    """Rebuild a run's vocabulary from the run itself, whose corpus may be long gone."""
    words = run.vocabulary().collect()
    words = words.with_columns(
        folded=fold_column(words["word"]), per_million=pl.lit(None, pl.Float64)
    )
    return vocabulary_of(words, min_length)


def puzzles(
    batches: Iterable[pl.DataFrame], vocabulary: Vocabulary, problems: Problems
) -> list[Puzzle]:
    """Solve each `board`, in order."""
    solved: dict[int, Puzzle] = {}
    for batch in batches:
        if len(solved) + batch.height > MOST_PUZZLES:
            raise InputError(
                f"There are more boards than the limit of {MOST_PUZZLES:,} for one document. Print fewer."
            )
        for rows, boards in parse_boards(batch, problems):
            found = engine_named("kernel")(boards, vocabulary, "paths")
            which, word_ids = unpack(found.pairs)
            words = (
                vocabulary.words[word_ids]
                .with_columns(board=which, path=found.paths)
                .sort(alphabetical(pl.col("folded")))
            )
            for board, (line, text) in enumerate(zip(rows["line"], boards.texts(), strict=True)):
                if found.summary[board, 0] == TOO_BUSY:
                    problems.add(line, text, TOO_BUSY_CAUSE)
                    continue
                listed = words.filter(board=board).select("word", "points", "path").iter_rows()
                answers = [
                    Answer(word, points, cells_of(path, boards.shape))
                    for word, points, path in listed
                ]
                solved[line] = Puzzle(text, boards.shape, boards.spelled(board), answers)
    return [solved[line] for line in sorted(solved)]
