"""What a designer asks for, and how near a board comes to it."""

import os
import re
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Annotated
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from anagramadas.base import limits, validation
from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.messages import N_, _, named
from anagramadas.boggle.boards import Boards
from anagramadas.boggle.design.topic_list import read_topic
from anagramadas.boggle.engine import kernel
from anagramadas.boggle.engine.interface import TOO_BUSY
from anagramadas.boggle.engine.vocabulary import (
    Vocabulary,
    VocabularyOptions,
    listed_words,
    rude_vocabulary,
    vocabulary_of,
    with_words,
)
from anagramadas.letters.folding import fold, require_letters, spell, words_of_letters
from anagramadas.tables.batch import Problems, usable_queries
from anagramadas.tables.headings import WORD_HEADINGS
from anagramadas.tables.read.archives import display_name
from anagramadas.tables.read.reader import read_batch

AIMS = ("score", "words")
DEFAULT_SECONDS = 10.0
SECONDS_PER_TOPIC_BOARD = 2
FILE_NAME = r"\w\.[A-Za-z]{3,7}$"
MAX_TOPIC_WORDS = 2_000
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


def _words_to_plant(option: str, value: validation.Words | None) -> list[str]:
    for word in validation.comma_separated(option, value):
        if re.search(FILE_NAME, word):
            raise input_error(
                "{option} takes words, and {word!r} looks like a file. "
                "To hide a few words of a list on each board, give the list to {--topic}.",
                option=named(option),
                word=word,
            )
    return words_of_letters(option, value)


@dataclass(frozen=True, kw_only=True)
class DesignOptions(VocabularyOptions):
    size: str | None = None
    count: Annotated[int, validation.whole(1, MAX_BOARDS)] = 1
    maximize: Annotated[str | None, validation.one_of(AIMS)] = None
    min_words: Annotated[int | None, validation.whole(0, MAX_WORDS)] = None
    max_words: Annotated[int | None, validation.whole(0, MAX_WORDS)] = None
    plant: Annotated[Sequence[str], _words_to_plant] = ()
    plant_is_included: bool = False
    """Whether the caller will add the planted words to the keys itself, as the page does."""
    topic: PathOrText | Iterable[str] | None = None
    """A string is a file's name, since one word is no topic."""
    topic_words: Annotated[int | None, validation.whole(1, limits.BOARD_CELLS)] = None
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
        if self.topic is None and self.topic_words:
            raise input_error("{--topic-words} needs a list of words. Give one with {--topic}.")
        if self.topic is not None and not 1 <= len(self.topic_spellings) <= MAX_TOPIC_WORDS:
            raise input_error(
                "{--topic} has {count:,} words. Give from 1 to {limit:,}, one a line.",
                count=len(self.topic_spellings),
                limit=MAX_TOPIC_WORDS,
            )

    @cached_property
    def denied(self) -> list[str]:
        if isinstance(self.deny, os.PathLike | Text):
            return _read_deny_list(self.deny, self.encoding)
        return validation.strings("deny", self.deny)

    @cached_property
    def topic_spellings(self) -> dict[str, str]:
        """Map each folded word of the topic to its spelling, in the list's order."""
        if isinstance(self.topic, str | os.PathLike | Text):
            words = read_topic(self.topic, self.encoding)
        else:
            words = words_of_letters("topic", self.topic)
        # A name keeps its capital, but a list in capitals says nothing of that.
        typed = (spell(word) if word.isupper() else normalize("NFC", word) for word in words)
        return {fold(word): " ".join(word.split()) for word in typed}

    @property
    def aim(self) -> str | None:
        """Return what to maximize, or None if any board that meets the conditions will do."""
        has_range = self.min_words is not None or self.max_words is not None
        return self.maximize or (None if has_range or self.topic_spellings else "score")

    @property
    def time_budget(self) -> float:
        if self.seconds is not None:
            return self.seconds
        if self.rounds:
            return inf
        return DEFAULT_SECONDS + (
            SECONDS_PER_TOPIC_BOARD * self.count if self.topic_spellings else 0
        )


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
        # A topic's words are in the key even if they don't count, so their tiles are not dead.
        self.in_the_key = self.counted
        if options.no_dead_tiles and options.topic_spellings:
            self.in_the_key = with_words(self.counted, list(options.topic_spellings))
        # These are looked for whether or not they count: players would see them all the same.
        self.banned: dict[str, Vocabulary] = {}
        if options.denied:
            self.banned["deny"] = vocabulary_of(listed_words(options.denied))
        if options.clean:
            self.banned["clean"] = rude_vocabulary(options.opened_corpus)

    def also_banning(self, option: str, words: Sequence[str]) -> "Judge":
        stricter = copy(self)
        stricter.banned = self.banned | {option: vocabulary_of(listed_words(words))}
        return stricter

    def _denied_words(self, boards: Boards) -> Ints:
        denied_words = np.zeros(len(boards), np.int64)
        for banned in self.banned.values():
            # A board with too many paths to search counts as holding one.
            denied_words += np.abs(kernel.find(boards, banned, "summary").words)
        return denied_words

    def is_allowed(self, boards: Boards) -> NDArray[np.bool_]:
        return np.equal(self._denied_words(boards), 0)

    def measure(self, boards: Boards) -> Measures:
        dead_tiles = np.zeros(len(boards), np.int64)
        if self.options.no_dead_tiles:
            # Only the path that `boggle solve` shows for a word counts, so anyone can confirm it.
            found, covered, _ = kernel.trace(boards, self.in_the_key)
            used_cells = np.zeros(len(boards), np.uint64)
            np.bitwise_or.at(used_cells, found.boards, covered)
            dead_tiles = np.count_nonzero(boards.tiles, axis=1) - np.bitwise_count(used_cells)
        if not self.options.no_dead_tiles or self.in_the_key is not self.counted:
            found = kernel.find(boards, self.counted, "summary")
        return Measures(
            words=found.words.astype(np.int64),
            score=found.score.astype(np.int64),
            dead_tiles=dead_tiles,
            denied_words=self._denied_words(boards),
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
