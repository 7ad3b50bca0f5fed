"""What a designer asks for, and how near a board comes to it."""

import os
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from anagramadas.base import limits, validation
from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.messages import N_, _, named
from anagramadas.boggle.boards import Boards
from anagramadas.boggle.engine import kernel
from anagramadas.boggle.engine.interface import TOO_BUSY
from anagramadas.boggle.engine.vocabulary import (
    Vocabulary,
    VocabularyOptions,
    listed_words,
    rude_vocabulary,
    vocabulary_of,
)
from anagramadas.letters.folding import WordList, require_letters
from anagramadas.tables.batch import Problems, usable_queries
from anagramadas.tables.headings import WORD_HEADINGS
from anagramadas.tables.read.archives import display_name
from anagramadas.tables.read.reader import read_batch

AIMS = ("score", "words")
DEFAULT_SECONDS = 10.0
MAX_BOARDS = 100_000
MAX_WORDS = 10**9
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

# What each kind of fault adds to a board's penalty. The unit is one dead tile.
PER_LOG_RATIO_OF_WORDS = 5
PER_DENIED_WORD = 2
PER_UNPLANTED_WORD = 10
FOR_TOO_MANY_PATHS = 100
ENERGY_PER_PENALTY = 0.25
# Added to counts before a log is taken, so that a board with few words is not infinitely bad.
SMOOTHING = 5
DENIED_WORDS_NAMED = 5


def _read_deny_list(path: PathOrText, encoding: str | None) -> list[str]:
    # A line that is not a word is an error, since skipping it could let a word through.
    problems = Problems(file=display_name(path))
    words = []
    for rows in read_batch(path, {"query": WORD_HEADINGS}, problems, encoding=encoding):
        words += usable_queries(rows, problems)["query"].to_list()
    return words


@dataclass(frozen=True, kw_only=True)
class DesignOptions(VocabularyOptions):
    size: str | None = None
    count: Annotated[int, validation.whole(1, MAX_BOARDS)] = 1
    maximize: Annotated[str | None, validation.one_of(AIMS)] = None
    min_words: Annotated[int | None, validation.whole(0, MAX_WORDS)] = None
    max_words: Annotated[int | None, validation.whole(0, MAX_WORDS)] = None
    plant: WordList = ()
    no_dead_tiles: bool = False
    deny: validation.Words | os.PathLike[str] | Text | None = ()
    """A path or a Text is a list of words, and a string is a word."""
    dice: validation.GameFile = None
    seed: validation.Seed = 0
    seconds: Annotated[float | None, validation.number(0)] = None
    rounds: validation.Positive = None
    workers: validation.Workers = None
    encoding: validation.Encoding = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_letters("deny", self.denied)
        if len(self.plant) > limits.BOARD_CELLS:
            raise input_error(
                "{--plant} has {count:,} words, and the limit is {limit}. Remove some.",
                count=len(self.plant),
                limit=limits.BOARD_CELLS,
            )

    @cached_property
    def denied(self) -> list[str]:
        if isinstance(self.deny, os.PathLike | Text):
            return _read_deny_list(self.deny, self.encoding)
        return validation.strings("deny", self.deny)

    @property
    def aim(self) -> str | None:
        """Return what to maximize, or None if any board within the range of words will do."""
        has_range = self.min_words is not None or self.max_words is not None
        return self.maximize or (None if has_range else "score")

    @property
    def time_budget(self) -> float:
        if self.seconds is not None:
            return self.seconds
        return inf if self.rounds else DEFAULT_SECONDS


@dataclass(frozen=True, kw_only=True)
class Measures:
    """For each board: its counted words and their score, its dead tiles and its denied words."""

    words: Ints
    score: Ints
    dead_tiles: Ints
    denied_words: Ints


@dataclass(frozen=True, kw_only=True)
class Rating:
    """Each board's `value` to maximize, and a `penalty` that is 0 if it meets every condition."""

    value: Ints
    penalty: Floats

    @property
    def energy(self) -> Floats:
        """Return what annealing minimizes. The log makes a gain count by its proportion."""
        return ENERGY_PER_PENALTY * self.penalty - np.log(self.value + SMOOTHING)


class Judge:
    def __init__(self, options: DesignOptions) -> None:
        self.options = options
        self.counted = options.open_vocabulary()
        # These are looked for whether or not they count: players would see them all the same.
        self.banned: dict[str, Vocabulary] = {}
        if options.denied:
            self.banned["deny"] = vocabulary_of(listed_words(options.denied))
        if options.clean:
            self.banned["clean"] = rude_vocabulary(options.opened_corpus)

    def measure(self, boards: Boards) -> Measures:
        dead_tiles = np.zeros(len(boards), np.int64)
        denied_words = np.zeros(len(boards), np.int64)
        if self.options.no_dead_tiles:
            # Only the path that `boggle solve` shows for a word counts, so anyone can confirm it.
            found, covered, _ = kernel.trace(boards, self.counted)
            used_cells = np.zeros(len(boards), np.uint64)
            np.bitwise_or.at(used_cells, found.boards, covered)
            dead_tiles = np.count_nonzero(boards.tiles, axis=1) - np.bitwise_count(used_cells)
        else:
            found = kernel.find(boards, self.counted, "summary")
        for banned in self.banned.values():
            # A board with too many paths to search counts as holding one.
            denied_words += np.abs(kernel.find(boards, banned, "summary").words)
        return Measures(
            words=found.words.astype(np.int64),
            score=found.score.astype(np.int64),
            dead_tiles=dead_tiles,
            denied_words=denied_words,
        )

    def rate(self, boards: Boards, unplanted_words: int) -> Rating:
        measures = self.measure(boards)
        words = np.maximum(measures.words, 0)
        nearest_allowed = np.clip(words, self.options.min_words or 0, self.options.max_words)
        log_ratio = np.log((words + SMOOTHING) / (nearest_allowed + SMOOTHING))
        penalty = (
            PER_LOG_RATIO_OF_WORDS * np.abs(log_ratio)
            + measures.dead_tiles
            + PER_DENIED_WORD * measures.denied_words
            + FOR_TOO_MANY_PATHS * (measures.words == TOO_BUSY)
            + PER_UNPLANTED_WORD * unplanted_words
        )
        if self.options.aim is None:
            return Rating(value=np.zeros_like(words), penalty=penalty)
        value = measures.score if self.options.aim == "score" else words
        return Rating(value=value, penalty=penalty)

    def failures(self, board: Boards) -> list[str]:
        """Say which conditions one board fails."""
        options = self.options
        measures = self.measure(board)
        words = measures.words[0]
        failed = []
        has_words = N_("{option} (it has {count} words)")
        if options.min_words is not None and words < options.min_words:
            failed.append(_(has_words, option=named("min_words", options.min_words), count=words))
        if options.max_words is not None and words > options.max_words:
            failed.append(_(has_words, option=named("max_words", options.max_words), count=words))
        if dead := measures.dead_tiles[0]:
            failed.append(_("{--no-dead-tiles} (no word uses {count} of its tiles)", count=dead))
        for option, banned in self.banned.items():
            word_ids = kernel.find(board, banned, "words").word_ids
            if len(word_ids):
                held = ", ".join(banned.words["word"].gather(word_ids).head(DENIED_WORDS_NAMED))
                failed.append(_("{option} (it has {words})", option=named(option), words=held))
        return failed
