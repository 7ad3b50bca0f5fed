"""How near a board comes to what a designer asks for."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from anagramadas.base.messages import N_, _, named
from anagramadas.boggle.boards import Boards
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.boggle.engine import kernel
from anagramadas.boggle.engine.interface import TOO_BUSY
from anagramadas.boggle.engine.vocabulary import (
    Vocabulary,
    listed_words,
    rude_vocabulary,
    vocabulary_of,
    with_words,
)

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
        # That search serves for the totals too, if it was made and was for the same words.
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
