"""Moves: the kernel, whole batches, and one position."""

from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import polars as pl

from anagramadas.advice.options import MoveOptions
from anagramadas.moves.generator.search import summarize, top_moves
from anagramadas.moves.player import Player
from anagramadas.moves.vocabulary import vocabulary_for
from anagramadas.racks.tiles import tiles_for
from anagramadas.tables.batch import Batch
from benchmarks import inputs
from benchmarks.harness import Timing, agree, clocked, in_turn, ours, report, timed
from benchmarks.inputs import FOLDER
from benchmarks.words import one_query

YARDSTICK = "C yardstick"
RESULT = FOLDER / "moves.csv"
EXAMPLE = Path(__file__).parent.parent / "examples" / "board.txt"
KERNEL_POSITIONS = 10_000
BATCH_POSITIONS = 60_000
LARGE_POSITIONS = 600_000


def _positions(count: int) -> Path:
    """Return the reference boards in turn, each time with a fresh rack from the tiles not on it."""

    def make(path: Path) -> None:
        tiles = tiles_for("scrabble-en", "en")
        bag = Counter(dict(zip(map(str.upper, tiles.faces), tiles.counts, strict=True)))
        bag["?"] = tiles.blanks
        unseen = []
        for position in pl.read_csv(inputs.reference("moves/scrabble-en.csv"))["position"]:
            board = position.split()[0]
            played = Counter("?" if tile.islower() else tile for tile in board)
            unseen.append((board, list((bag - played).elements())))
        random = Random(0)
        with path.open("w") as file:
            for number in range(count):
                board, left = unseen[number % len(unseen)]
                file.write(f"{board} {''.join(random.sample(left, 7))}/ 0/0 0\n")

    return inputs.made(f"positions-{count}.txt", make)


def _yardstick(count: int) -> Timing:
    """Return the yardstick's search time, with its `moves, best, total` as the output."""
    program = inputs.c_yardstick("moves_trie")
    *lines, seconds = timed(program, inputs.english_list(), _positions(count)).output.splitlines()
    rows = [[*map(int, line.split())] for line in lines]
    return Timing(
        float(seconds), output=pl.DataFrame(rows, ["moves", "best", "total"], orient="row")
    )


def _best_scores(summary: pl.DataFrame) -> list[int]:
    return summary.filter(pl.col("moves") > 0)["best"].to_list()


def kernel() -> None:
    options = MoveOptions(corpus=inputs.english_corpus())
    notation = options.notation
    batch = Batch.of_texts("position", _positions(KERNEL_POSITIONS).read_text().splitlines())
    positions = notation.parse(next(iter(batch)), batch.problems)
    player = Player(notation, vocabulary_for(options.opened_corpus, notation.tiles), None)
    arrays = (player.game, player.squares, positions.boards, positions.racks)
    player.moves(positions[:10], top=1)  # So that compiling is not timed

    summary, best, plain = in_turn(
        lambda: clocked(lambda: summarize(*arrays)),
        lambda: clocked(lambda: np.concatenate([*top_moves(*arrays, top=1)])),
        lambda: _yardstick(KERNEL_POSITIONS),
        repeats=5,
    )
    agree("summaries", summary.output.tolist(), plain.output.to_numpy().tolist())
    listed = pl.DataFrame({name: best.output[name] for name in ("position", "score")})
    highest = listed.group_by("position", maintain_order=True).max()["score"]
    agree("best scores", highest.to_list(), _best_scores(plain.output))
    title = f"kernel on one core, {KERNEL_POSITIONS:,} positions"
    report(f"{title}, `--summary`", summary, plain, YARDSTICK, at_least=1.5)
    report(f"{title}, `--top 1`", best, plain, YARDSTICK, at_least=2.5)


def _batch(count: int, *flags: object) -> Timing:
    """Run the command, and return its result as the output."""
    english = ["--corpus", inputs.english_corpus(), "--workers", 2]
    timing = ours("moves", "-i", _positions(count), "-o", RESULT, *english, *flags)
    figures = pl.scan_csv(RESULT).select(pl.selectors.integer()).collect()
    return Timing(timing.seconds, timing.mebibytes, figures)


def batches() -> None:
    _batch(10)  # So that staging and compiling are not timed
    summary, best, usual, plain = in_turn(
        partial(_batch, BATCH_POSITIONS, "--summary"),
        partial(_batch, BATCH_POSITIONS, "--top", 1),
        partial(_batch, BATCH_POSITIONS),
        partial(_yardstick, BATCH_POSITIONS),
    )
    agree("summaries", summary.output.rows(), plain.output.rows())
    agree("best scores", best.output["score"].to_list(), _best_scores(plain.output))
    title = f"{BATCH_POSITIONS:,} positions"
    report(f"{title}, `--summary`", summary, plain, YARDSTICK, at_least=2.5)
    report(f"{title}, `--top 1`", best, plain, YARDSTICK, at_least=4)
    report(f"{title}, the top 20", usual, plain, YARDSTICK)

    for flags, smaller in (("--summary", summary), ("--top 1", best)):
        large = _batch(LARGE_POSITIONS, *flags.split())
        job = f"{LARGE_POSITIONS:,} positions, `{flags}`"
        report(job, large, smaller, f"{BATCH_POSITIONS:,}", at_most=10, memory=1024)


def one_position() -> None:
    typed = ["--board", EXAMPLE, "--rack", "acinos?", "--corpus", inputs.default_corpus()]
    ours("moves", *typed)  # So that staging and compiling are not timed
    position, query = in_turn(lambda: ours("moves", *typed), one_query, repeats=9)
    report("one Spanish position, from a grid", position, query, "one query", at_most=3)
