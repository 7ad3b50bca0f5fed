"""What a designer asks for."""

import os
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Annotated

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.validation import (
    MAX_SEED,
    Encoding,
    GameFile,
    Positive,
    Words,
    Workers,
    number,
    one_of,
    require_range,
    strings,
    whole,
)
from anagramadas.boggle.engine.vocabulary import VocabularyOptions
from anagramadas.letters.folding import WordList, require_letters
from anagramadas.tables.batch import Problems, usable_queries
from anagramadas.tables.headings import WORD_HEADINGS
from anagramadas.tables.read.archives import display_name
from anagramadas.tables.read.reader import read_batch

AIMS = ("score", "words")
DEFAULT_SECONDS = 10.0
MAX_BOARDS = 100_000
MAX_WORDS = 10**9


def _read_deny_list(path: PathOrText, encoding: str | None) -> list[str]:
    # A line that is no word is an error, since skipping it could let a word through.
    problems = Problems(file=display_name(path))
    words = []
    for rows in read_batch(path, {"query": WORD_HEADINGS}, problems, encoding=encoding):
        words += usable_queries(rows, problems)["query"].to_list()
    return words


@dataclass(frozen=True, kw_only=True)
class DesignOptions(VocabularyOptions):
    size: str | None = None
    count: Annotated[int, whole(1, MAX_BOARDS)] = 1
    maximize: Annotated[str | None, one_of(AIMS)] = None
    min_words: Annotated[int | None, whole(0, MAX_WORDS)] = None
    max_words: Annotated[int | None, whole(0, MAX_WORDS)] = None
    plant: WordList = ()
    no_dead_tiles: bool = False
    deny: Words | os.PathLike[str] | Text | None = ()
    """A path or a Text is a list of words, and a string is a word."""
    dice: GameFile = None
    seed: Annotated[int, whole(0, MAX_SEED)] = 0
    seconds: Annotated[float | None, number(0)] = None
    rounds: Positive = None
    workers: Workers = None
    encoding: Encoding = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_range(self, "min_words", "max_words")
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
        return strings("deny", self.deny)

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
