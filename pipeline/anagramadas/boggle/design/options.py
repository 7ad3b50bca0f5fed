"""What a designer asks for."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import inf
from typing import Annotated
from unicodedata import normalize

from anagramadas.base import limits, validation
from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.messages import named
from anagramadas.boggle.engine.vocabulary import VocabularyOptions
from anagramadas.letters.folding import fold, require_letters, spell, words_of_letters
from anagramadas.tables.read.archives import display_name
from anagramadas.tables.read.lists.columns import Choice
from anagramadas.tables.read.lists.entries import single_words, warn_of_phrases
from anagramadas.tables.read.reader import read_words

AIMS = ("score", "words")
DEFAULT_SECONDS = 10.0
SECONDS_PER_TOPIC_BOARD = 2
FILE_NAME = r"\w\.[A-Za-z]{3,7}$"
BETWEEN_WORDS = r"[,;/]| [-–—ye] "
NO_PART_OF_A_WORD = r"(?i)^\W*((el|la|los|las|un|una) )?|\W+$"
MAX_TOPIC_WORDS = 2_000
MAX_BOARDS = 100_000
MAX_WORDS = 10**9


def _words_to_hide(entries: list[str]) -> list[str]:
    """Take the words out of a topic's entries, such as `el gato y el ratón`."""
    # Composed, an accent is part of its letter, and is not taken for a mark after the word.
    pieces = [re.split(BETWEEN_WORDS, normalize("NFC", entry)) for entry in entries]
    stripped = [re.sub(NO_PART_OF_A_WORD, "", piece) for piece in chain(*pieces)]
    words = list(filter(None, stripped))
    # Among other entries, oso polar is one. Alone, it is a list on a line.
    return single_words(words) if len(words) == 1 else words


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
    column: validation.ColumnName = None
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

    def _listed_in(self, path: PathOrText) -> list[str]:
        has_two_lists = self.topic is not None and isinstance(self.deny, os.PathLike | Text)
        choice = Choice(column=self.column, is_a_last_resort=has_two_lists)
        return read_words(path, choice, self.encoding)

    @cached_property
    def denied(self) -> list[str]:
        if isinstance(self.deny, os.PathLike | Text):
            entries = self._listed_in(self.deny)
            warn_of_phrases(entries, display_name(self.deny))
            return entries
        return validation.strings("deny", self.deny)

    @cached_property
    def topic_spellings(self) -> dict[str, str]:
        """Map each folded word of the topic to its spelling, in the list's order."""
        if isinstance(self.topic, str | os.PathLike | Text):
            words = _words_to_hide(self._listed_in(self.topic))
            warn_of_phrases(words, display_name(self.topic))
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
        if self.topic_spellings:
            return DEFAULT_SECONDS + SECONDS_PER_TOPIC_BOARD * self.count
        return DEFAULT_SECONDS
