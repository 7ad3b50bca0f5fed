"""Boards solved as puzzles: the words that a sheet asks for, and the others that are right too."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from anagramadas.base.errors import input_error
from anagramadas.base.messages import _
from anagramadas.base.notices import notify
from anagramadas.base.validation import comma_separated
from anagramadas.boggle.boards import Boards, Shape, parse_boards
from anagramadas.boggle.engine.interface import TOO_BUSY, TOO_BUSY_CAUSE, engine_named
from anagramadas.boggle.engine.vocabulary import Vocabulary, listed_words, vocabulary_of
from anagramadas.letters.columns import alphabetical, letters_fault
from anagramadas.letters.folding import fold
from anagramadas.tables.batch import Batch, Problems

MAX_PUZZLES = 1_000
PLANTED_HEADINGS = {"planted": ("planted", "plantadas", "escondidas")}
EVERY_WORD = pl.lit(True)
# A word's role in a puzzle. If it qualifies for several, it takes the first in this order.
ROLE = pl.col("role")
PLANTED = "planted"
ASKED = "asked"
ACCEPTED = "accepted"
UNLISTED = "unlisted"


@dataclass(frozen=True)
class Answer:
    word: str
    points: int
    cells: list[int]
    is_planted: bool


@dataclass(frozen=True)
class Puzzle:
    """`answers` are asked for, and `other_words` are right too. Both are in Spanish order."""

    text: str
    shape: Shape
    tiles: list[str]
    answers: list[Answer]
    other_words: list[str]
    has_unlisted_words: bool

    @property
    def score(self) -> int:
        return sum(answer.points for answer in self.answers)

    @property
    def planted(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.is_planted]


@dataclass(frozen=True)
class KeyWords:
    """The words of the keys. Those that are `unlisted` are right too, but are not to be shown."""

    listed: Vocabulary
    is_asked: pl.Expr = EVERY_WORD
    unlisted: Vocabulary | None = None


def _found(boards: Boards, vocabulary: Vocabulary) -> tuple[pl.DataFrame, pl.Series]:
    """Return the words on each `board` with their `path`, and the boards with too many paths."""
    found = engine_named("kernel")(boards, vocabulary, "paths")
    words = vocabulary.words[found.word_ids]
    words = words.with_columns(board=found.boards, path=found.paths.decoded())
    return words, pl.Series(found.words == TOO_BUSY).arg_true()


def _planted_words(boards: Boards, planted: list[list[str]]) -> pl.DataFrame:
    """Find each board's own planted words, and spell them as they were given."""
    rows = [(board, word, fold(word)) for board, words in enumerate(planted) for word in words]
    given = pl.DataFrame(
        rows, {"board": pl.Int64, "given": pl.String, "folded": pl.String}, orient="row"
    )
    given = given.filter(letters_fault(pl.col("folded")).is_null())
    found, _too_busy = _found(boards, vocabulary_of(listed_words(given["given"].to_list())))
    own = found.join(given.cast({"board": found["board"].dtype}), on=["board", "folded"])
    return own.with_columns(word="given").drop("given")


def _puzzle(text: str, shape: Shape, tiles: list[str], words: pl.DataFrame) -> Puzzle:
    asked = words.filter(ROLE.is_in([PLANTED, ASKED])).select("word", "points", "path", "role")
    answers = [
        Answer(word, points, shape.cells_of(path), is_planted=role == PLANTED)
        for word, points, path, role in asked.iter_rows()
    ]
    other_words = words.filter(role=ACCEPTED)["word"].to_list()
    return Puzzle(text, shape, tiles, answers, other_words, UNLISTED in words["role"])


def _solved(boards: Boards, key: KeyWords, planted: list[list[str]]) -> Iterator[Puzzle | None]:
    """Yield each board as a puzzle, or None if it has too many paths."""
    listed, too_busy = _found(boards, key.listed)
    role = pl.when(key.is_asked).then(pl.lit(ASKED)).otherwise(pl.lit(ACCEPTED))
    parts = []
    if any(planted):
        parts.append(_planted_words(boards, planted).with_columns(role=pl.lit(PLANTED)))
    parts.append(listed.with_columns(role=role))
    if key.unlisted is not None:
        unlisted, _too_busy = _found(boards, key.unlisted)
        parts.append(unlisted.with_columns(role=pl.lit(UNLISTED)))
    words = pl.concat(parts).unique(["board", "folded"], keep="first")
    words = words.sort(alphabetical(pl.col("folded")))
    for board, text in enumerate(boards.texts()):
        puzzle = _puzzle(text, boards.shape, boards.spelled(board), words.filter(board=board))
        yield None if board in too_busy else puzzle


def _warn_of_missing(planted: list[str], puzzle: Puzzle, line: int, problems: Problems) -> None:
    found = {fold(answer.word) for answer in puzzle.planted}
    if missing := [word for word in planted if fold(word) not in found]:
        cause = _(
            "{words} can't be traced on {board}, so its sheet doesn't ask for that.",
            words=", ".join(missing),
            board=puzzle.text,
        )
        notify(problems.located(line, cause))


def make_puzzles(batch: Batch, key: KeyWords) -> list[Puzzle]:
    """Solve each `board`, in order. A row may have the `planted` words that its sheet is about."""
    by_line: dict[int, Puzzle] = {}
    for frame in batch:
        if len(by_line) + frame.height > MAX_PUZZLES:
            raise input_error(
                "There are more boards than the limit of {limit:,} for one document. Print fewer.",
                limit=MAX_PUZZLES,
            )
        for rows, boards in parse_boards(frame, batch.problems):
            texts = rows["planted"] if "planted" in rows.columns else [None] * rows.height
            planted = [comma_separated("planted", text) for text in texts]
            puzzles = _solved(boards, key, planted)
            for line, text, words, puzzle in zip(
                rows["line"], rows["board"], planted, puzzles, strict=True
            ):
                if puzzle is None:
                    batch.problems.add(line, text, _(TOO_BUSY_CAUSE))
                else:
                    _warn_of_missing(words, puzzle, line, batch.problems)
                    by_line[line] = puzzle
    return [by_line[line] for line in sorted(by_line)]
