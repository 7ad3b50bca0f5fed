"""Print boards: choose the words of their keys, and render the sheets."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import refuse_overwrite
from anagramadas.base.messages import LANGUAGES, _, for_caller, named
from anagramadas.base.notices import warn
from anagramadas.base.validation import Frequency, OptionalPath, one_of, whole
from anagramadas.boggle.boards import parse_board
from anagramadas.boggle.engine.interface import engine_named
from anagramadas.boggle.engine.vocabulary import (
    LONGEST_WORD,
    SHORTEST_WORD,
    Vocabulary,
    VocabularyOptions,
    rude_vocabulary,
    vocabulary_of,
    with_words,
)
from anagramadas.boggle.printing import layout
from anagramadas.boggle.printing.layout import LINES_BY_PUZZLES_PER_PAGE, PAPERS
from anagramadas.boggle.printing.puzzles import (
    EVERY_WORD,
    MAX_PUZZLES,
    KeyWords,
    Puzzle,
    make_puzzles,
)
from anagramadas.boggle.runs.find import FindOptions, find_boards
from anagramadas.boggle.runs.store import AnyRun, Run, as_run
from anagramadas.boggle.runs.words import rated_words, run_words
from anagramadas.boggle.solve import SUMMARY
from anagramadas.corpus.audience import AudienceOptions
from anagramadas.corpus.locate import corpus_folder
from anagramadas.corpus.store import Corpus
from anagramadas.letters.folding import WordList, fold
from anagramadas.reports.pages import PAGE_ENDINGS, rendered, write_page
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.write.writer import check_ending

KEY_PLACES = ("after", "last", "none")


def _paper(option: str, value: object) -> object:
    return one_of(PAPERS)(option, str(value).lower())


@dataclass(frozen=True, kw_only=True)
class SheetOptions(AudienceOptions):
    run: AnyRun | None = None
    top: Annotated[int, whole(1, MAX_PUZZLES)] = 10
    paper: Annotated[str, _paper] = "a4"
    per_page: Annotated[int, one_of(LINES_BY_PUZZLES_PER_PAGE)] = 1
    keys: Annotated[str, one_of(KEY_PLACES)] = "after"
    language: Annotated[str, one_of(LANGUAGES)] = "en"
    include: WordList = ()
    title: str = "Boggle"
    min_length: Annotated[int | None, whole(1, LONGEST_WORD)] = None
    min_frequency: Frequency = None
    all_forms: bool = False


@dataclass(frozen=True, kw_only=True)
class PrintOptions(SheetOptions):
    output: OptionalPath

    def __post_init__(self) -> None:
        super().__post_init__()
        check_ending(self.path, PAGE_ENDINGS)
        corpus = self.corpus.path if isinstance(self.corpus, Corpus) else self.corpus
        refuse_overwrite(self.path, [corpus_folder(corpus)])

    @property
    def path(self) -> Path:
        if self.output is None:
            raise input_error(
                "Say where the puzzles go: {option}.", option=named("output", "puzzles.html")
            )
        return Path(self.output)


def _boards_to_print(given: Batch | None, run: Run | None, top: int) -> Batch:
    if given is not None and run is None:
        return given
    if given is None and run is not None:
        return Batch.of(find_boards(FindOptions(run=run, top=top)).collect().select("board"))
    raise InputError(
        for_caller(
            command=_("Give boards, -i or --run, and only one of them."),
            python=_("Give boards or run, and only one of them."),
        )
    )


def _listed_words(run: Run | None, choice: VocabularyOptions, options: SheetOptions) -> Vocabulary:
    """Choose the words of the keys. A run's are its own, unless an option needs a corpus."""
    needs_a_corpus = choice.all_forms or choice.clean or choice.corpus
    if run is None or needs_a_corpus:
        vocabulary = choice.open_vocabulary()
    elif choice.min_length >= run.manifest["settings"]["min_length"]:
        words = rated_words(run, None) if options.min_frequency else run_words(run)
        vocabulary = vocabulary_of(words, choice.min_length)
    elif options.min_frequency:
        vocabulary = choice.open_vocabulary()  # Asking for common words allows a corpus.
    else:
        raise input_error(
            "The run holds no word of under {min_length} letters, so its keys would lack those of "
            "{option}. Leave that out, or give {--corpus} to take the words from.",
            min_length=run.manifest["settings"]["min_length"],
            option=named("min_length", choice.min_length),
        )
    return with_words(vocabulary, options.include) if options.include else vocabulary


def _is_asked(options: SheetOptions) -> pl.Expr:
    """Mark the words that a sheet asks for. Its key accepts the others too."""
    if not options.min_frequency:
        return EVERY_WORD
    is_included = pl.col("folded").is_in([fold(word) for word in options.include])
    return is_included | (pl.col("per_million") >= options.min_frequency)


def _key_words(run: Run | None, choice: VocabularyOptions, options: SheetOptions) -> KeyWords:
    harder = replace(choice, children=False).open_vocabulary() if choice.children else None
    return KeyWords(_listed_words(run, choice, options), _is_asked(options), unlisted=harder)


def _warn_of_empty_boards(puzzles: list[Puzzle]) -> None:
    for number, puzzle in enumerate(puzzles, 1):
        if not puzzle.answers:
            warn(
                "Board {number}, {board}, has no word to ask for.", number=number, board=puzzle.text
            )


def _warn_of_rude_words(puzzles: list[Puzzle], corpus: Corpus) -> None:
    rude = rude_vocabulary(corpus)
    for number, puzzle in enumerate(puzzles, 1):
        word_ids = engine_named("kernel")(parse_board(puzzle.text), rude, "words").word_ids
        if len(word_ids):
            held = ", ".join(rude.words["word"].gather(word_ids).sort())
            warn(
                "Board {number}, {board}, holds {words}. "
                "A player can find that, whatever the key lists.",
                number=number,
                board=puzzle.text,
                words=held,
            )


def sheets_of(boards: Batch | None, options: SheetOptions) -> tuple[str, Table]:
    """Return the given boards, or a run's best, as HTML, and each one's words and score."""
    run = None if options.run is None else as_run("run", options.run)
    batch = _boards_to_print(boards, run, options.top)
    default_length = SHORTEST_WORD if run is None else run.manifest["settings"]["min_length"]
    choice = VocabularyOptions(
        corpus=options.corpus,
        min_length=options.min_length or default_length,
        all_forms=options.all_forms,
        clean=options.clean,
        children=options.children,
    )
    puzzles = make_puzzles(batch, _key_words(run, choice, options))
    if not puzzles:
        raise input_error("Nothing was usable, so there is no board to print. Give at least one.")
    _warn_of_empty_boards(puzzles)
    if options.clean:
        _warn_of_rude_words(puzzles, choice.opened_corpus)
    page = rendered(
        "puzzles.html",
        options.language,
        pages=list(layout.pages(puzzles, options.per_page, options.keys, PAPERS[options.paper])),
        is_numbered=len(puzzles) > 1,
        layout=layout,
        paper=PAPERS[options.paper],
        per_page=options.per_page,
        line_columns=LINES_BY_PUZZLES_PER_PAGE[options.per_page].columns,
        asks_for_some=bool(options.min_frequency or options.children),
        title=options.title,
        shortest=choice.min_length,
    )
    totals = [(puzzle.text, len(puzzle.answers), puzzle.score) for puzzle in puzzles]
    return page, Table.of(pl.DataFrame(totals, SUMMARY, orient="row"))


def print_boards(boards: Batch | None, options: PrintOptions) -> Table:
    """Write the sheets to `output`, and give each board's words and score."""
    page, totals = sheets_of(boards, options)
    write_page(page, options.path)
    return totals
