"""Spanish word puzzles in bulk: anagrams, radio clues, racks and Boggle.

The names exported here are the whole public API. They load on first use, to keep the command quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from anagramadas.errors import AnagramadasError, BadRowWarning
from anagramadas.version import VERSION

if TYPE_CHECKING:
    from anagramadas.api import (
        check_words,
        count_permutations,
        count_phrases,
        design_boards,
        find_anagrams,
        find_permutations,
        find_phrases,
        play_racks,
        solve_boards,
        solve_clues,
    )
    from anagramadas.boggle.runs.sample import sample_boards
    from anagramadas.boggle.runs.store import Run, open_run
    from anagramadas.corpus.build import build_corpus
    from anagramadas.corpus.locate import open_corpus
    from anagramadas.corpus.store import Corpus

__version__ = VERSION
__all__ = [
    "AnagramadasError",
    "BadRowWarning",
    "Corpus",
    "Run",
    "build_corpus",
    "check_words",
    "count_permutations",
    "count_phrases",
    "design_boards",
    "find_anagrams",
    "find_permutations",
    "find_phrases",
    "open_corpus",
    "open_run",
    "play_racks",
    "sample_boards",
    "solve_boards",
    "solve_clues",
]
_HOMES = {
    "Corpus": "corpus.store",
    "Run": "boggle.runs.store",
    "build_corpus": "corpus.build",
    "open_corpus": "corpus.locate",
    "open_run": "boggle.runs.store",
    "sample_boards": "boggle.runs.sample",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'anagramadas' has no attribute {name!r}")
        return getattr(import_module(f"anagramadas.{_HOMES.get(name, 'api')}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
