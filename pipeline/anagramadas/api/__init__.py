"""The jobs as functions: strings or frames in, polars frames out.

Each function makes a batch of its items, and calls the same entry point as the job's command.
"""

from anagramadas.api.boggle import (
    check_words,
    design_boards,
    find_boards,
    print_boards,
    report_runs,
    sample_boards,
    solve_boards,
)
from anagramadas.api.clues import generate_clues, score_clues, solve_clues
from anagramadas.api.corpus import build_corpus, count_words
from anagramadas.api.games import play_games, train_leaves, value_leaves
from anagramadas.api.tiles import bag_odds, draw_racks, find_moves, play_racks, unseen_tiles
from anagramadas.api.words import (
    anagram_classes,
    check_lexicon,
    count_permutations,
    count_phrases,
    find_anagrams,
    find_permutations,
    find_phrases,
    find_words,
)
from anagramadas.base.errors import AnagramadasError, BadRowWarning
from anagramadas.base.files import Text
from anagramadas.base.notices import BadRow, Messages, collect_messages, in_language
from anagramadas.boggle.runs.store import Run, open_run
from anagramadas.corpus.open import open_corpus
from anagramadas.corpus.store import Corpus
from anagramadas.games.store import Games, open_games

__all__ = [
    "AnagramadasError",
    "BadRow",
    "BadRowWarning",
    "Corpus",
    "Games",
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
    "open_games",
    "open_run",
    "play_games",
    "play_racks",
    "print_boards",
    "report_runs",
    "sample_boards",
    "score_clues",
    "solve_boards",
    "solve_clues",
    "train_leaves",
    "unseen_tiles",
    "value_leaves",
]
