"""Run rounds of annealing until the boards are found or the budget is spent."""

import itertools
import threading
import time
from collections.abc import Sequence
from contextlib import closing
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
import polars as pl

from anagramadas.base.messages import N_, _, named
from anagramadas.base.notices import inform, warn
from anagramadas.base.threads import in_order
from anagramadas.boggle.boards import CLASSIC_SIZE, LETTERS, Boards, Shape, parse_size
from anagramadas.boggle.design.annealing import Annealer, Codes, Finds
from anagramadas.boggle.design.judge import DesignOptions, Judge
from anagramadas.boggle.design.planting import could_hold
from anagramadas.boggle.dice import Dice, dice_and_shape
from anagramadas.boggle.solve import SUMMARY
from anagramadas.boggle.terminal import draw
from anagramadas.letters.folding import fold
from anagramadas.tables.batch import Table

WORDS_FOR_LETTER_SHARES = 50_000
FACES_FOR_A_WHOLE_SHARE = 30
FIRST_STEPS = 250
FULL_STEPS_PER_CELL_CUBED = 0.75
FULL_STEPS_RANGE = (1_000, 100_000)


class Design(NamedTuple):
    boards: Table
    """`board, words, score` for the boards that meet the conditions."""
    shortfall: str | None
    """What went wrong, if there are fewer than were asked for."""


def _free_letters(judge: Judge, cells: int) -> Dice:
    """Return dice with every letter in use, the common ones on more faces."""
    words = judge.counted.words["folded"].head(WORDS_FOR_LETTER_SHARES).to_list()
    text = "".join([*words, *map(fold, judge.options.plant)]) or LETTERS
    die: list[str] = []
    for letter in LETTERS:
        # The square root flattens the shares, so that rare letters still get tried.
        share = text.count(letter) / len(text)
        die += [letter] * ceil(FACES_FOR_A_WHOLE_SHARE * sqrt(share))
    return Dice("any letters", (tuple(die),) * cells)


def _dice_and_shape(options: DesignOptions, judge: Judge) -> tuple[Dice, Shape]:
    if options.dice is None:
        shape = parse_size(options.size or CLASSIC_SIZE)
        return _free_letters(judge, shape.cells), shape
    language = options.opened_corpus.language
    return dice_and_shape(options.dice, options.size, language, options.encoding)


def _warn_of_uncounted_words(options: DesignOptions, judge: Judge) -> None:
    for word in options.plant:
        if fold(word) not in judge.counted.words["folded"]:
            warn(
                "{word!r} is not among the words that count. To list it in the key, "
                "print the board with {option}.",
                word=word,
                option=named("include", word),
            )


def _steps(number: int, cells: int) -> int:
    """Double the steps every second round up to a full round's, so any budget sees some finish."""
    full_steps = np.clip(FULL_STEPS_PER_CELL_CUBED * cells**3, *FULL_STEPS_RANGE)
    doublings = min(number // 2, 20)
    return int(min(FIRST_STEPS * 2**doublings, full_steps))


def _max_rounds(annealer: Annealer) -> int | None:
    for word in annealer.options.plant:
        if not could_hold(fold(word), annealer.shape, annealer.dice.dice):
            return 1  # Only to have a nearest miss to show
    return annealer.options.rounds


def _search(annealer: Annealer) -> Finds:
    """Run rounds on several threads, and merge them in order so that a seed gives one result."""
    options = annealer.options
    deadline = time.monotonic() + options.time_budget
    finished = threading.Event()

    def time_is_up() -> bool:
        return finished.is_set() or time.monotonic() > deadline

    def is_wanted(number: int) -> bool:
        return number == 0 or not time_is_up()

    def one_round(number: int) -> Finds:
        if not is_wanted(number):
            return Finds(options.count)
        return annealer.round(number, _steps(number, annealer.shape.cells), time_is_up)

    numbers = itertools.islice(itertools.count(), _max_rounds(annealer))
    rounds = in_order(one_round, itertools.takewhile(is_wanted, numbers), options.workers)
    total = Finds(options.count)
    try:
        with closing(rounds):
            for finds in rounds:
                total.merge(finds)
                if options.aim is None and len(total.boards) == options.count:
                    break
    finally:
        finished.set()
    return total


def _boards(annealer: Annealer, tiles: Sequence[Codes]) -> Boards:
    array = np.array(tiles, np.uint16).reshape(-1, annealer.shape.cells)
    return Boards(annealer.shape, array, annealer.dice.faces)


def _shortfall(annealer: Annealer, finds: Finds) -> str | None:
    found = len(finds.boards)
    if found == finds.wanted:
        return None
    count = _(
        "{found} of the {wanted} boards asked for were found within the budget.",
        found=found,
        wanted=finds.wanted,
    )
    miss = finds.nearest_miss
    if not miss.tiles:
        rest = _(
            "The rest were rotations or mirror images of these. "
            "Lower {--count}, or raise the budget."
        )
        return f"{count} {rest}"
    board = _boards(annealer, [miss.tiles])
    failed = annealer.judge.failures(board)
    fix = _("Loosen that condition, or raise {--seconds} or {--rounds}.")
    if miss.unplanted:
        lack = N_("{--plant} (too few cells, or dice with the right letters, for {words})")
        failed.insert(0, _(lack, words=", ".join(miss.unplanted)))
        fix = _("Loosen that condition.")
    nearest = N_("The nearest board is {board}, which fails {conditions}.")
    if found:
        nearest = N_("The nearest other board is {board}, which fails {conditions}.")
    verdict = _(nearest, board=board.texts()[0], conditions="; ".join(failed))
    return f"{count} {verdict}\n{draw(board.shape, board.spelled(0))}\n{fix}"


def design_boards(options: DesignOptions) -> Design:
    judge = Judge(options)
    dice, shape = _dice_and_shape(options, judge)
    _warn_of_uncounted_words(options, judge)
    annealer = Annealer(options=options, judge=judge, dice=dice, shape=shape)
    judge.measure(_boards(annealer, []))  # The kernel is compiled before the clock starts.
    finds = _search(annealer)
    inform("Tried {count:,} boards.", count=finds.tried)
    boards = _boards(annealer, [find.tiles for find in finds.best_first()])
    measures = judge.measure(boards)
    table = pl.DataFrame(
        {"board": boards.texts(), "words": measures.words, "score": measures.score}
    )
    return Design(Table(SUMMARY, [table]), _shortfall(annealer, finds))
