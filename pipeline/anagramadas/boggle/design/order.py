"""What a designer asks for, and how far a board is from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anagramadas import limits
from anagramadas.boggle.boards import Boards
from anagramadas.boggle.engine import kernel
from anagramadas.boggle.engine.result import TOO_BUSY, unpack
from anagramadas.boggle.engine.trie import (
    SHORTEST_WORD,
    listed_words,
    open_vocabulary,
    vocabulary_of,
)
from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError, quoted, require_between
from anagramadas.files import StrPath
from anagramadas.tables.problems import fatal
from anagramadas.tables.queries import usable_queries
from anagramadas.tables.reader import WORD_HEADINGS, read_rows

AIMS = ("score", "words")


@dataclass(frozen=True)
class Order:
    maximize: str | None = None
    min_words: int | None = None
    max_words: int | None = None
    min_frequency: float | None = None
    plant: tuple[str, ...] = ()
    no_dead_tiles: bool = False
    deny: tuple[str, ...] = ()
    min_length: int = SHORTEST_WORD
    all_forms: bool = False

    def __post_init__(self) -> None:
        if self.maximize not in (None, *AIMS):
            raise InputError(
                f"--maximize takes {' or '.join(AIMS)}, not {quoted(str(self.maximize))}."
            )
        require_between("--min-words", self.min_words, 0, 10**9)
        require_between("--max-words", self.max_words, self.min_words or 0, 10**9)
        require_between("The number of planted words", len(self.plant), 0, limits.BOARD_CELLS)
        listed_words(self.plant)  # Refuses what is no word

    @property
    def aim(self) -> str | None:
        """Return what to maximize. With a range of words and no aim, any board in the range will do."""
        return self.maximize or (
            "score" if self.min_words is None and self.max_words is None else None
        )


def read_deny_list(path: StrPath) -> tuple[str, ...]:
    """Read a list of words. A line that is no word is an error, since skipping it could let one through."""
    problems = fatal(f"{path}, line")
    batches = read_rows(path, {"query": WORD_HEADINGS}, problems)
    return tuple(word for rows in batches for word in usable_queries(rows, problems)["query"])


@dataclass(frozen=True)
class Marks:
    """Each board's counted `words` and their `score`, its `dead` tiles, and its `denied` words."""

    words: NDArray[np.int64]
    score: NDArray[np.int64]
    dead: NDArray[np.int64]
    denied: NDArray[np.int64]


class Judge:
    def __init__(self, order: Order, corpus: Corpus) -> None:
        self.order = order
        self.counted = open_vocabulary(
            corpus, order.min_length, order.all_forms, order.min_frequency
        )
        # A denied word is looked for whether or not it counts: players would see it all the same.
        self.denied = vocabulary_of(listed_words(order.deny), min_length=1) if order.deny else None

    def marks(self, boards: Boards) -> Marks:
        dead = denied = np.zeros(len(boards), np.int64)
        if self.order.no_dead_tiles:
            # Only the path that `boggle solve` shows for each word counts, so that anyone can confirm it.
            found, covered, _ = kernel.traced(boards, self.counted)
            used = np.zeros(len(boards), np.uint64)
            np.bitwise_or.at(used, unpack(found.pairs)[0], covered)
            dead = np.count_nonzero(boards.tiles, axis=1) - np.bitwise_count(used)
        else:
            found = kernel.find(boards, self.counted, "summary")
        if self.denied is not None:
            denied = np.abs(kernel.find(boards, self.denied, "summary").summary[:, 0]).astype(
                np.int64
            )
        summary = found.summary.astype(np.int64)
        return Marks(summary[:, 0], summary[:, 1], dead, denied)

    def faults(self, marks: Marks) -> NDArray[np.float64]:
        """Measure how far each board is from the order, in units of one dead tile. Zero is a board that meets it."""
        words = np.maximum(marks.words, 0)
        wanted = np.clip(words, self.order.min_words or 0, self.order.max_words)
        off_range = 5 * np.abs(np.log((words + 5) / (wanted + 5)))
        return off_range + marks.dead + 2 * marks.denied + 100 * (marks.words == TOO_BUSY)  # type: ignore[no-any-return]

    def failures(self, board: Boards) -> list[str]:
        """Say which conditions one board fails."""
        marks, order, failed = self.marks(board), self.order, []
        if marks.words[0] < (order.min_words or 0):
            failed.append(f"--min-words {order.min_words} (it has {marks.words[0]} words)")
        if order.max_words is not None and marks.words[0] > order.max_words:
            failed.append(f"--max-words {order.max_words} (it has {marks.words[0]} words)")
        if marks.dead[0]:
            failed.append(f"--no-dead-tiles (no word uses {marks.dead[0]} of its tiles)")
        if self.denied is not None and marks.denied[0]:
            word_ids = unpack(kernel.find(board, self.denied, "words").pairs)[1]
            failed.append(
                f"--deny (it has {', '.join(self.denied.words['word'].gather(word_ids).head(5))})"
            )
        return failed
