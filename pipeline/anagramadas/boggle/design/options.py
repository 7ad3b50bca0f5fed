"""What a designer asks for."""

import os
from dataclasses import dataclass
from functools import cached_property
from math import inf

from anagramadas.base import limits
from anagramadas.base.errors import InputError
from anagramadas.base.files import StrPath
from anagramadas.base.threads import require_workers
from anagramadas.base.validation import (
    MAX_SEED,
    Words,
    comma_separated,
    named,
    require_choice,
    require_int,
    require_int_or_none,
    require_number,
    require_whole,
    words_in,
)
from anagramadas.boggle.engine.vocabulary import VocabularyOptions
from anagramadas.letters.folding import require_letters
from anagramadas.tables.batch import fatal, usable_queries
from anagramadas.tables.headings import WORD_HEADINGS
from anagramadas.tables.read.archives import lines_of
from anagramadas.tables.read.encoding import require_encoding
from anagramadas.tables.read.reader import read_batch

AIMS = ("score", "words")
DEFAULT_SECONDS = 10.0
MAX_BOARDS = 100_000
MAX_WORDS = 10**9


def _read_deny_list(path: StrPath, encoding: str | None) -> list[str]:
    # A line that is no word is an error, since skipping it could let a word through.
    problems = fatal(lines_of(path))
    words = []
    for rows in read_batch(path, {"query": WORD_HEADINGS}, problems, encoding=encoding):
        words += usable_queries(rows, problems)["query"].to_list()
    return words


@dataclass(frozen=True, kw_only=True)
class DesignOptions(VocabularyOptions):
    size: str | None = None
    count: int = 1
    maximize: str | None = None
    min_words: int | None = None
    max_words: int | None = None
    plant: Words = ()
    no_dead_tiles: bool = False
    deny: Words | os.PathLike[str] | None = ()
    """A path is a file of words, and a string is a word."""
    dice: StrPath | None = None
    seed: int = 0
    seconds: float | None = None
    rounds: int | None = None
    workers: int | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_int("count", self.count, 1, MAX_BOARDS)
        if self.maximize is not None:
            require_choice("maximize", self.maximize, AIMS)
        require_whole("min_words", self.min_words, 0, MAX_WORDS)
        require_whole("max_words", self.max_words, self.min_words or 0, MAX_WORDS)
        require_int("seed", self.seed, 0, MAX_SEED)
        require_number("seconds", self.seconds, 0)
        require_int_or_none("rounds", self.rounds, 1)
        require_workers(self.workers)
        require_encoding(self.encoding)
        require_letters(named("plant"), self.planted)
        require_letters(named("deny"), self.denied)
        if len(self.planted) > limits.BOARD_CELLS:
            raise InputError(
                f"{named('plant')} has {len(self.planted):,} words, "
                f"and the limit is {limits.BOARD_CELLS}. Remove some."
            )

    @cached_property
    def planted(self) -> list[str]:
        return comma_separated("plant", self.plant)

    @cached_property
    def denied(self) -> list[str]:
        if isinstance(self.deny, os.PathLike):
            return _read_deny_list(self.deny, self.encoding)
        return words_in("deny", self.deny)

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
