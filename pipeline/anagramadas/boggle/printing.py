"""Puzzles to print: a page with a large grid, then a page with its answer key."""

import logging
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import polars as pl

from anagramadas.boggle.engine.choice import engine_named
from anagramadas.boggle.engine.vocabulary import (
    SHORTEST_WORD,
    Vocabulary,
    VocabularyOptions,
    require_min_length,
    rude_vocabulary,
    with_words,
)
from anagramadas.boggle.parse import parse_board
from anagramadas.boggle.puzzles import MOST_PUZZLES, Puzzle, make_puzzles
from anagramadas.boggle.runs.statistics import best_boards
from anagramadas.boggle.runs.store import AnyRun, Run, as_run, run_vocabulary
from anagramadas.boggle.solve import SUMMARY
from anagramadas.corpus.locate import corpus_folder
from anagramadas.corpus.open import AnyCorpus
from anagramadas.corpus.store import Corpus
from anagramadas.errors import InputError
from anagramadas.files import StrPath, refuse_overwrite
from anagramadas.letters.folding import require_letters
from anagramadas.letters.languages import LANGUAGES
from anagramadas.options import (
    Words,
    comma_separated,
    either,
    named,
    require_choice,
    require_int,
    require_path,
)
from anagramadas.reports.pages import PAGE_ENDINGS, write_page
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.writer import check_ending

log = logging.getLogger(__name__)

PAPERS = {"a4": "A4", "letter": "letter"}
# The area for a key in points, which both papers have inside their margins and under the heading.
KEY_WIDTH = 505
KEY_HEIGHT = 630
# As multiples of the type size
LINE_HEIGHT = 1.3
LETTER_WIDTH = 0.56
LETTERS_FOR_POINTS = 3
TYPE_SIZES = (14, 12, 11, 10, 9, 8, 7, 6)
TYPE_SIZE_FOR_SEVERAL_PAGES = 8


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    output: StrPath | None
    run: AnyRun | None = None
    top: int = 10
    paper: str = "a4"
    language: str = "en"
    include: Words = ()
    title: str = "Boggle"
    min_length: int | None = None
    min_frequency: float | None = None
    all_forms: bool = False
    clean: bool = False
    corpus: AnyCorpus = None

    def __post_init__(self) -> None:
        check_ending(self.path, PAGE_ENDINGS)
        corpus = self.corpus.path if isinstance(self.corpus, Corpus) else self.corpus
        refuse_overwrite(self.path, [corpus_folder(corpus)])
        require_int("top", self.top, 1, MOST_PUZZLES)
        require_choice("paper", str(self.paper).lower(), PAPERS)
        require_choice("language", self.language, LANGUAGES)
        require_letters(named("include"), self.included)
        if self.min_length is not None:
            require_min_length(self.min_length)

    @property
    def path(self) -> Path:
        require_path("output", self.output)
        if self.output is None:
            raise InputError(f"Say where the puzzles go: {named('output', 'puzzles.html')}.")
        return Path(self.output)

    @cached_property
    def included(self) -> list[str]:
        return comma_separated("include", self.include)


class _KeyLayout(NamedTuple):
    type_size: int
    columns: int

    def holds(self, words: int) -> bool:
        lines = int(KEY_HEIGHT / (self.type_size * LINE_HEIGHT))
        return self.columns * lines >= words


def _key_layout(puzzle: Puzzle) -> _KeyLayout:
    """Return the largest type that fits the key on one page, or else a readable one for several."""
    letters = max((len(answer.word) for answer in puzzle.answers), default=0) + LETTERS_FOR_POINTS

    def layout(type_size: int) -> _KeyLayout:
        column_width = letters * LETTER_WIDTH * type_size
        return _KeyLayout(type_size, columns=max(1, int(KEY_WIDTH / column_width)))

    fitting = (each for each in map(layout, TYPE_SIZES) if each.holds(len(puzzle.answers)))
    return next(fitting, layout(TYPE_SIZE_FOR_SEVERAL_PAGES))


def _boards_to_print(given: Batch | None, run: Run | None, top: int) -> Batch:
    if given is not None and run is None:
        return given
    if given is None and run is not None:
        return Batch.of(best_boards(run, top).select("board"))
    sources = either(command="boards, -i or --run", python="boards or run")
    raise InputError(f"Give {sources}, and only one of them.")


def _key_words(run: Run | None, choice: VocabularyOptions, options: PrintOptions) -> Vocabulary:
    """Choose the words of the keys. A run's are its own, unless an option needs a corpus."""
    needs_a_corpus = choice.min_frequency or choice.all_forms or choice.clean or choice.corpus
    if run is not None and not needs_a_corpus:
        shortest = run.manifest["settings"]["min_length"]
        if choice.min_length < shortest:
            raise InputError(
                f"The run holds no word of under {shortest} letters, so its keys would lack those "
                f"of {named('min_length', choice.min_length)}. Leave that out, or give "
                f"{named('corpus')} to take the words from."
            )
        vocabulary = run_vocabulary(run, choice.min_length)
    else:
        vocabulary = choice.open_vocabulary()
    return with_words(vocabulary, options.included) if options.included else vocabulary


def _warn_of_rude_words(puzzles: list[Puzzle], corpus: Corpus) -> None:
    rude = rude_vocabulary(corpus)
    for number, puzzle in enumerate(puzzles, 1):
        word_ids = engine_named("kernel")(parse_board(puzzle.text), rude, "words").word_ids
        if len(word_ids):
            held = ", ".join(rude.words["word"].gather(word_ids).sort())
            notice = "Board %d, %s, holds %s. A player can find that, whatever the key lists."
            log.warning(notice, number, puzzle.text, held)


def print_boards(boards: Batch | None, options: PrintOptions) -> Table:
    """Write the given boards, or a run's best, as HTML. Give each one's words and score."""
    run = None if options.run is None else as_run("run", options.run)
    batch = _boards_to_print(boards, run, options.top)
    default_length = SHORTEST_WORD if run is None else run.manifest["settings"]["min_length"]
    choice = VocabularyOptions(
        corpus=options.corpus,
        min_length=options.min_length or default_length,
        min_frequency=options.min_frequency,
        all_forms=options.all_forms,
        clean=options.clean,
    )
    puzzles = make_puzzles(batch, _key_words(run, choice, options))
    if not puzzles:
        raise InputError("Nothing was usable, so there is no board to print. Give at least one.")
    if options.clean:
        _warn_of_rude_words(puzzles, choice.opened_corpus)
    write_page(
        "puzzles.html",
        options.path,
        pages=[(puzzle, _key_layout(puzzle)) for puzzle in puzzles],
        paper=PAPERS[options.paper.lower()],
        title=options.title,
        shortest=choice.min_length,
        language=options.language,
    )
    totals = [(puzzle.text, len(puzzle.answers), puzzle.score) for puzzle in puzzles]
    return Table.of(pl.DataFrame(totals, SUMMARY, orient="row"))
