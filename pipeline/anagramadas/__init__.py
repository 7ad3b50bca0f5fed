"""Spanish word puzzles in bulk: anagrams, radio clues, racks, moves and Boggle.

The names exported here are the whole public API. They load on first use, to keep the command quick
to start.
"""

from typing import TYPE_CHECKING

from anagramadas.base.errors import AnagramadasError, BadRowWarning
from anagramadas.base.version import VERSION

__version__ = VERSION
__all__ = [
    "AnagramadasError",
    "BadRow",
    "BadRowWarning",
    "Corpus",
    "Messages",
    "Run",
    "Text",
    "anagram_classes",
    "bag_odds",
    "build_corpus",
    "check_lexicon",
    "check_words",
    "collect_messages",
    "count_permutations",
    "count_phrases",
    "count_words",
    "design_boards",
    "draw_racks",
    "find_anagrams",
    "find_boards",
    "find_moves",
    "find_permutations",
    "find_phrases",
    "find_words",
    "generate_clues",
    "in_language",
    "open_corpus",
    "open_run",
    "play_racks",
    "print_boards",
    "report_runs",
    "sample_boards",
    "score_clues",
    "solve_boards",
    "solve_clues",
]

if TYPE_CHECKING:
    from anagramadas.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'anagramadas' has no attribute {name!r}")
        from anagramadas import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
