"""Run rounds of annealing until the boards are found or the budget is spent."""

import itertools
import threading
import time
from collections.abc import Sequence
from contextlib import closing
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

import numpy as np
import polars as pl

from anagramadas.base.messages import N_, _, named
from anagramadas.base.notices import log_progress, warn
from anagramadas.base.threads import in_order
from anagramadas.boggle.boards import CLASSIC_SIZE, LETTERS, Boards, Shape, parse_size
from anagramadas.boggle.design.annealing import Annealer, Codes, Finds
from anagramadas.boggle.design.judge import Judge
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.boggle.design.planting import Planter, could_hold
from anagramadas.boggle.design.topic import Dealer
from anagramadas.boggle.dice import Dice, dice_and_shape
from anagramadas.boggle.solve import SUMMARY
from anagramadas.boggle.terminal import draw
from anagramadas.letters.folding import fold
from anagramadas.tables.batch import Table

DESIGNED = pl.Schema({**SUMMARY, "planted": pl.String()})
"""Only a topic's boards have `planted`."""
WORDS_FOR_LETTER_SHARES = 50_000
FACES_FOR_A_WHOLE_SHARE = 30
FIRST_STEPS = 250
FULL_STEPS_PER_CELL_CUBED = 0.75
FULL_STEPS_RANGE = (1_000, 100_000)


class Design(NamedTuple):
    boards: Table
    """`board, words, score` for the boards that meet the conditions, and a topic's `planted`."""
    shortfall: str | None
    """What went wrong, if there are fewer than were asked for."""


def _free_letters(judge: Judge, cells: int) -> Dice:
    """Return dice with every letter in use, the common ones on more faces."""
    words = judge.counted.words["folded"].head(WORDS_FOR_LETTER_SHARES).to_list()
    planted = [*map(fold, judge.options.plant), *judge.options.topic_spellings]
    text = "".join([*words, *planted]) or LETTERS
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
    for word in annealer.words:
        if not could_hold([word], annealer.shape, annealer.dice):
            return 1  # Only to have a nearest miss to show
    return annealer.options.rounds


def _search(annealer: Annealer, deadline: float) -> Finds:
    """Run rounds on several threads, and merge them in order so that a seed gives one result."""
    options = annealer.options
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


def _summary(annealer: Annealer, tiles: Sequence[Codes]) -> pl.DataFrame:
    boards = _boards(annealer, tiles)
    measures = annealer.judge.measure(boards)
    columns = {"board": boards.texts(), "words": measures.words, "score": measures.score}
    return pl.DataFrame(columns, SUMMARY)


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
        lack = N_("{option} (too few cells, or dice with the right letters, for {words})")
        option = named("topic" if annealer.options.topic_spellings else "plant")
        failed.insert(0, _(lack, option=option, words=", ".join(miss.unplanted)))
        fix = _("Loosen that condition.")
    elif not failed:
        failed = [_("{--topic} (it has more of those words than it should)")]
    nearest = N_("The nearest board is {board}, which fails {conditions}.")
    if found:
        nearest = N_("The nearest other board is {board}, which fails {conditions}.")
    verdict = _(nearest, board=board.texts()[0], conditions="; ".join(failed))
    return f"{count} {verdict}\n{draw(board.shape, board.spelled(0))}\n{fix}"


def _compile_kernels(annealer: Annealer) -> None:
    annealer.judge.measure(_boards(annealer, []))
    if annealer.words or annealer.options.topic_spellings:
        planter = Planter(annealer.shape, annealer.dice, annealer.judge.is_allowed, Random(0))
        planter.best_layouts(annealer.dice.shortest_faces_first[:1], count=1)


def design_boards(options: DesignOptions) -> Design:
    judge = Judge(options)
    dice, shape = _dice_and_shape(options, judge)
    if not options.plant_is_included:
        _warn_of_uncounted_words(options, judge)
    annealer = Annealer(
        options=options,
        judge=judge,
        dice=dice,
        shape=shape,
        words=[fold(word) for word in options.plant],
        wanted=options.count,
    )
    _compile_kernels(annealer)  # Before the clock starts
    deadline = time.monotonic() + options.time_budget
    if options.topic_spellings:
        dealer = Dealer(annealer, lambda: time.monotonic() > deadline)
        finds = dealer.deal()
        planted = [",".join(words) for words in dealer.planted.values()]
        table = _summary(annealer, list(dealer.planted))
        table = table.with_columns(planted=pl.Series(planted, dtype=pl.String))
    else:
        finds = _search(annealer, deadline)
        table = _summary(annealer, [find.tiles for find in finds.best_first()])
    log_progress("Tried {count:,} boards.", count=finds.tried)
    return Design(Table.of(table), _shortfall(annealer, finds))
