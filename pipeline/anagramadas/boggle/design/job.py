"""Run rounds of annealing until the order is met or the budget is spent."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count as counting

import numpy as np
import polars as pl

from anagramadas.boggle.boards import LETTERS, Boards, parse_size
from anagramadas.boggle.design.annealing import Annealer, Harvest
from anagramadas.boggle.design.order import Judge, Order
from anagramadas.boggle.design.planting import could_hold
from anagramadas.boggle.dice import Dice, dice_and_shape
from anagramadas.boggle.drawing import draw
from anagramadas.corpus.store import Corpus
from anagramadas.errors import require_between
from anagramadas.files import StrPath
from anagramadas.letters.folding import fold
from anagramadas.shards.threads import in_order

log = logging.getLogger(__name__)

DEFAULT_SECONDS = 10.0
MOST_BOARDS = 100_000
FIRST_STEPS, STEPS_A_CELL_CUBED, MOST_STEPS = 250, 0.75, 100_000


def _free_letters(judge: Judge, cells: int) -> Dice:
    """Return dice with every letter in use, the common ones on more faces."""
    text = judge.counted.words["folded"].head(50_000).str.join("").item() + "".join(
        map(fold, judge.order.plant)
    )
    die = [
        c
        for c in LETTERS
        for _ in range(int(np.ceil(30 * np.sqrt(text.count(c) / max(1, len(text))))))
    ]
    return Dice("any letters", (tuple(die or LETTERS),) * cells)


def _steps(number: int, cells: int) -> int:
    """Make rounds longer and longer, so that any budget sees some finish."""
    return int(
        min(
            FIRST_STEPS * 2 ** min(number // 2, 20),
            max(1_000, STEPS_A_CELL_CUBED * cells**3),
            MOST_STEPS,
        )
    )


def _search(annealer: Annealer, seconds: float, rounds: int | None, workers: int | None) -> Harvest:
    deadline, finished, total = time.monotonic() + seconds, threading.Event(), Harvest()

    def time_is_up() -> bool:
        return finished.is_set() or time.monotonic() > deadline

    def numbers() -> Iterator[int]:
        for number in counting() if rounds is None else range(rounds):
            if number and time_is_up():
                return
            yield number

    def one_round(number: int) -> Harvest:
        if number and time_is_up():
            return Harvest()
        return annealer.round(number, _steps(number, annealer.shape.cells), time_is_up)

    try:
        with closing(in_order(one_round, numbers(), workers)) as harvests:
            for harvest in harvests:
                total = Harvest(
                    total.boards | harvest.boards,
                    min(total.nearest, harvest.nearest),
                    total.tried + harvest.tried,
                )
                total.trim(annealer.count)
                if not annealer.judge.order.aim and len(total.boards) == annealer.count:
                    break
    finally:
        finished.set()
    return total


def _shortfall(annealer: Annealer, harvest: Harvest) -> str:
    found = len(harvest.boards)
    message = f"{found} of the {annealer.count} boards asked for were found within the budget."
    if not harvest.nearest[1]:
        return f"{message} The rest were rotations or mirror images of these. Lower --count, or raise the budget."
    board = Boards(annealer.shape, np.array([harvest.nearest[1]], np.uint16), annealer.dice.faces)
    failed = annealer.judge.failures(board)
    if unplanted := harvest.nearest[2]:
        failed.insert(
            0,
            f"--plant (too few cells, or dice with the right letters, for {', '.join(unplanted)})",
        )
    return (
        f"{message} The nearest {'other ' * bool(found)}board is {board.texts()[0]}, which fails {'; '.join(failed)}.\n"
        f"{draw(annealer.shape, board.spelled(0))}\n"
        f"Loosen that condition{'' if unplanted else ', or raise --seconds or --rounds'}."
    )


def design(
    corpus: Corpus,
    order: Order,
    size: str | None = None,
    dice: StrPath | None = None,
    count: int = 1,
    seed: int = 0,
    seconds: float | None = None,
    rounds: int | None = None,
    workers: int | None = None,
) -> tuple[pl.DataFrame, str | None]:
    """Return `board, words, score` for the boards that meet the order, and what went wrong if they are too few."""
    require_between("--count", count, 1, MOST_BOARDS)
    require_between("--seed", seed, 0, 2**64 - 1)
    require_between("--seconds", seconds, 0)
    require_between("--rounds", rounds, 1)
    judge = Judge(order, corpus)
    if dice is None:
        shape = parse_size(size or "4x4")
        rolled = _free_letters(judge, shape.cells)
    else:
        rolled, shape = dice_and_shape(dice, size, corpus.language)
    for word in order.plant:
        if fold(word) not in judge.counted.words["folded"]:
            log.warning(
                "%r is not among the words that count. To list it in the key: boggle print --include",
                word,
            )
        if not could_hold(fold(word), shape, rolled.dice):
            rounds = 1  # Only to have a nearest board to show
    annealer = Annealer(judge, rolled, shape, count, seed)
    judge.marks(
        Boards(shape, np.ones((0, shape.cells), np.uint16))
    )  # Compiling is not charged to the budget.
    harvest = _search(
        annealer,
        (np.inf if rounds else DEFAULT_SECONDS) if seconds is None else seconds,
        rounds,
        workers,
    )
    log.info("Tried %s boards.", f"{harvest.tried:,}")
    boards = Boards(
        shape,
        np.array([tiles for _, tiles in harvest.boards.values()], np.uint16).reshape(
            -1, shape.cells
        ),
        rolled.faces,
    )
    marks = judge.marks(boards)
    table = pl.DataFrame({"board": boards.texts(), "words": marks.words, "score": marks.score})
    return table.cast({"words": pl.Int32, "score": pl.Int32}), _shortfall(annealer, harvest) if len(
        boards
    ) < count else None
