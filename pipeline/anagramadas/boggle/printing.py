"""Puzzles to print: sheets for pupils and their answer keys, laid out to fit the paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Annotated, NamedTuple

import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.files import refuse_overwrite
from anagramadas.base.messages import LANGUAGES, _, for_caller, named
from anagramadas.base.notices import warn
from anagramadas.base.validation import Frequency, OptionalPath, one_of, whole
from anagramadas.boggle.boards import Boards, Shape, parse_board, parse_boards
from anagramadas.boggle.engine.interface import TOO_BUSY, TOO_BUSY_CAUSE, engine_named
from anagramadas.boggle.engine.vocabulary import (
    LONGEST_WORD,
    SHORTEST_WORD,
    Vocabulary,
    VocabularyOptions,
    rude_vocabulary,
    vocabulary_of,
    with_words,
)
from anagramadas.boggle.runs.find import FindOptions, find_boards
from anagramadas.boggle.runs.store import AnyRun, Run, as_run
from anagramadas.boggle.runs.words import rated_words, run_words
from anagramadas.boggle.solve import SUMMARY
from anagramadas.corpus.locate import corpus_folder
from anagramadas.corpus.open import CorpusOptions
from anagramadas.corpus.store import Corpus
from anagramadas.letters.columns import alphabetical
from anagramadas.letters.folding import WordList, fold
from anagramadas.reports.pages import PAGE_ENDINGS, rendered, write_page
from anagramadas.tables.batch import Batch, Table
from anagramadas.tables.write.writer import check_ending

MAX_PUZZLES = 1_000
EVERY_WORD = pl.lit(True)


@dataclass(frozen=True)
class Answer:
    word: str
    points: int
    cells: list[int]


@dataclass(frozen=True)
class Puzzle:
    """`answers` are asked for, and `other_words` are right too. Both are in Spanish order."""

    text: str
    shape: Shape
    tiles: list[str]
    answers: list[Answer]
    other_words: list[str]

    @property
    def score(self) -> int:
        return sum(answer.points for answer in self.answers)


def _solved(boards: Boards, vocabulary: Vocabulary, is_asked: pl.Expr) -> Iterator[Puzzle | None]:
    """Yield each board as a puzzle, or None if it has too many paths."""
    found = engine_named("kernel")(boards, vocabulary, "paths")
    words = vocabulary.words[found.word_ids]
    words = words.with_columns(board=found.boards, path=found.paths.decoded())
    words = words.with_columns(is_asked=is_asked.fill_null(False))
    words = words.sort(alphabetical(pl.col("folded")))
    for board, text in enumerate(boards.texts()):
        on_board = words.filter(board=board)
        rows = on_board.filter(is_asked=True).select("word", "points", "path").iter_rows()
        answers = [Answer(word, points, boards.shape.cells_of(path)) for word, points, path in rows]
        other_words = on_board.filter(is_asked=False)["word"].to_list()
        puzzle = Puzzle(text, boards.shape, boards.spelled(board), answers, other_words)
        yield None if found.words[board] == TOO_BUSY else puzzle


def make_puzzles(
    batch: Batch, vocabulary: Vocabulary, is_asked: pl.Expr = EVERY_WORD
) -> list[Puzzle]:
    """Solve each `board`, in order. `is_asked` picks the answers among the vocabulary's rows."""
    by_line: dict[int, Puzzle] = {}
    for frame in batch:
        if len(by_line) + frame.height > MAX_PUZZLES:
            raise input_error(
                "There are more boards than the limit of {limit:,} for one document. Print fewer.",
                limit=MAX_PUZZLES,
            )
        for rows, boards in parse_boards(frame, batch.problems):
            puzzles = _solved(boards, vocabulary, is_asked)
            for line, text, puzzle in zip(rows["line"], rows["board"], puzzles, strict=True):
                if puzzle is None:
                    batch.problems.add(line, text, _(TOO_BUSY_CAUSE))
                else:
                    by_line[line] = puzzle
    return [by_line[line] for line in sorted(by_line)]


class Paper(NamedTuple):
    css_name: str
    height: int
    """In millimetres, inside the margins."""


class Lines(NamedTuple):
    """The most lines to write on that leave room for the board, on either paper."""

    columns: int
    rows: int


PAPERS = {"a4": Paper("A4", 266), "letter": Paper("letter", 248)}
LINES_BY_PUZZLES_PER_PAGE = {1: Lines(5, 16), 2: Lines(3, 13), 4: Lines(3, 7)}
KEY_PLACES = ("after", "last", "none")

# The area for keys in points, which both papers have inside their margins
PAGE_WIDTH = 505
PAGE_HEIGHT = 700
KEY_HEADING_HEIGHT = 70
# As multiples of the type size
LINE_HEIGHT = 1.3
LETTER_WIDTH = 0.56
LETTERS_FOR_POINTS = 3
TYPE_SIZES = (14, 12, 11, 10, 9, 8, 7, 6)
# Only a key that has a page to itself, with no other words below it, may be smaller than this.
READABLE_TYPE_SIZE = 8
SMALL_TYPE_SIZE = 6.5


class KeyLayout(NamedTuple):
    type_size: int
    columns: int


class Sheet(NamedTuple):
    number: int
    puzzle: Puzzle
    lines: int
    key: KeyLayout


def _small_type_height(words: list[str]) -> float:
    if not words:
        return 0
    width = len(", ".join(words)) * LETTER_WIDTH * SMALL_TYPE_SIZE
    lines_with_heading = ceil(width / PAGE_WIDTH) + 3
    return lines_with_heading * LINE_HEIGHT * SMALL_TYPE_SIZE


def _key_layout(puzzle: Puzzle, per_page: int) -> KeyLayout:
    """Return the largest type that fits the key in its share of a page, or else a readable one."""
    letters = max((len(answer.word) for answer in puzzle.answers), default=0) + LETTERS_FOR_POINTS
    room = PAGE_HEIGHT / per_page - KEY_HEADING_HEIGHT - _small_type_height(puzzle.other_words)

    def layout(type_size: int) -> KeyLayout:
        column_width = letters * LETTER_WIDTH * type_size
        return KeyLayout(type_size, columns=max(1, int(PAGE_WIDTH / column_width)))

    def fits(key: KeyLayout) -> bool:
        return ceil(len(puzzle.answers) / key.columns) * key.type_size * LINE_HEIGHT <= room

    may_be_tiny = per_page == 1 and not puzzle.other_words
    sizes = [size for size in TYPE_SIZES if may_be_tiny or size >= READABLE_TYPE_SIZE]
    return next(filter(fits, map(layout, sizes)), layout(READABLE_TYPE_SIZE))


def pages_of(puzzles: list[Puzzle], per_page: int) -> list[list[Sheet]]:
    """Number the puzzles, and group those that share a page."""
    columns, rows = LINES_BY_PUZZLES_PER_PAGE[per_page]
    sheets = [
        Sheet(
            number, puzzle, min(len(puzzle.answers), columns * rows), _key_layout(puzzle, per_page)
        )
        for number, puzzle in enumerate(puzzles, 1)
    ]
    return [sheets[start : start + per_page] for start in range(0, len(sheets), per_page)]


def _paper(option: str, value: object) -> object:
    return one_of(PAPERS)(option, str(value).lower())


@dataclass(frozen=True, kw_only=True)
class SheetOptions(CorpusOptions):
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
    clean: bool = False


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


def _key_words(run: Run | None, choice: VocabularyOptions, options: SheetOptions) -> Vocabulary:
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
    )
    puzzles = make_puzzles(batch, _key_words(run, choice, options), _is_asked(options))
    if not puzzles:
        raise input_error("Nothing was usable, so there is no board to print. Give at least one.")
    _warn_of_empty_boards(puzzles)
    if options.clean:
        _warn_of_rude_words(puzzles, choice.opened_corpus)
    page = rendered(
        "puzzles.html",
        options.language,
        pages=pages_of(puzzles, options.per_page),
        paper=PAPERS[options.paper],
        per_page=options.per_page,
        line_columns=LINES_BY_PUZZLES_PER_PAGE[options.per_page].columns,
        small_type_size=SMALL_TYPE_SIZE,
        keys=options.keys,
        only_common=bool(options.min_frequency),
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
