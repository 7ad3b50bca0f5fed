"""Learn leave values from self-play.

A leave is worth what it adds to the equity of its player's next move. So on each board of a game,
the best move is also found for a random rack, the next in the bag. Take any part of that rack as
a leave, and the rest is a random draw. So one search gives a sample for each leave, and the weights
fit those. Equity counts the next leave too, so each round, by playing with the weights of
the one before, looks a turn further ahead.
"""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import polars as pl

from anagramadas.base import validation
from anagramadas.base.files import StrPath, Text, refuse_overwrite, replacing
from anagramadas.base.jit import kernel
from anagramadas.base.threads import in_order
from anagramadas.games.selfplay import Match
from anagramadas.games.state import full_bag
from anagramadas.moves.generator.codes import POINT, RACK_SIZE, Bytes, Structs
from anagramadas.moves.generator.rack import MASKS, RACK, Ranking, number_leaves
from anagramadas.moves.generator.search import top_moves
from anagramadas.moves.generator.squares import Game
from anagramadas.moves.leaves.numbering import leave_count
from anagramadas.moves.leaves.weights import Floats, Weights, fit, table_from
from anagramadas.moves.player import Player
from anagramadas.moves.typed_board import GameOptions
from anagramadas.moves.vocabulary import vocabulary_for
from anagramadas.shards.ledger import MAX_ITEMS
from anagramadas.shards.progress import Progress
from anagramadas.tables.batch import Table
from anagramadas.tables.write.writer import WRITERS

# Each round's share of the games. The early ones only have to get near.
ROUNDS = np.array([1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 4, 16])
GAMES_PER_TASK = 500
WEIGHTS = pl.Schema({"feature": pl.String, "weight": pl.Float64})


@dataclass(frozen=True, kw_only=True)
class TrainOptions(GameOptions):
    output: Annotated[StrPath, validation.a_path]
    games: Annotated[int, validation.whole(1, MAX_ITEMS)]
    seed: validation.Seed = 0
    workers: validation.Workers = None


class Samples(NamedTuple):
    """Random racks, and the equity of the best move with each."""

    racks: Bytes
    equities: Floats


def _samples(match: Match, games: range) -> list[Samples]:
    player = match.player
    ranking = Ranking(match.tables[0], may_exchange=True)
    parts = []
    # The players are alike, so the second game with each bag would repeat the first.
    for played in match.play(range(2 * games.start, 2 * games.stop, 2)):
        turns = played.unseen["bag"] >= RACK_SIZE
        racks = np.sort(played.upcoming[turns])
        boards, unseen = played.boards[turns], played.unseen[turns]
        for best in top_moves(player.game, player.squares, boards, racks, 1, ranking, unseen):
            parts.append(Samples(racks[best["position"]], best["equity"] / POINT))
    return parts


@kernel
def _count(game: Game, samples: Samples, room: Structs, counts: Floats, totals: Floats) -> None:
    """Add each sample to every leave of its rack."""
    rack = room[0]
    rack.size = RACK_SIZE
    for sample, equity in enumerate(samples.equities):
        number_leaves(game, samples.racks[sample], rack)
        for kept in range(MASKS - 1):
            counts[rack.numbers[kept]] += 1
            totals[rack.numbers[kept]] += equity


def _round(match: Match, games: range, workers: int | None, progress: Progress) -> Weights:
    tiles = match.player.notation.tiles
    counts = np.zeros(leave_count(tiles))
    totals = np.zeros(leave_count(tiles))
    tasks = [
        games[start : start + GAMES_PER_TASK] for start in range(0, len(games), GAMES_PER_TASK)
    ]
    for task, parts in zip(tasks, in_order(partial(_samples, match), tasks, workers), strict=True):
        for samples in parts:
            _count(match.player.game, samples, np.zeros(1, RACK), counts, totals)
        progress(task.stop)
    # A leave is measured against keeping nothing, which is number 0 and is part of every rack.
    average = totals[0] / counts[0]
    return fit(counts, totals - average * counts, tiles)


def _learned(options: TrainOptions, progress: Progress) -> Weights:
    tiles = options.notation.tiles
    player = Player(options.notation, vocabulary_for(options.opened_corpus, tiles))
    stops = options.games * ROUNDS.cumsum() // ROUNDS.sum()
    weights: Weights = {}
    progress(0)
    for start, stop in pairwise(sorted({0, *stops.tolist()})):
        table = table_from(weights, tiles)
        match = Match(player, (table, table), options.seed)
        weights = _round(match, range(start, stop), options.workers, progress)
    return weights


def _notes(options: TrainOptions) -> str:
    """Say how the weights were made. They are data, so this is in English in any language."""
    tiles, layout = options.notation.tiles, options.notation.layout
    corpus = options.opened_corpus
    return (
        "# A leave is worth the sum of the weights of its features.\n"
        f"# Made by: anagramadas games train --tiles {tiles.name} --layout {layout.name} "
        f"--games {options.games} --seed {options.seed}\n"
        f"# Corpus: {corpus.fingerprint} ({corpus.language})\n"
    )


def train_leaves(options: TrainOptions, progress: Progress | None = None) -> pl.DataFrame:
    """Write `feature, weight` to the file `output`, and return them."""
    output = Path(options.output)
    inputs = [each for each in (options.tiles, options.layout) if not isinstance(each, Text)]
    refuse_overwrite(output, [*inputs, options.opened_corpus.path])
    full_bag(options.notation.tiles, racks=3)
    # The file is opened first, so that a wrong name is found before the work.
    with replacing(output) as draft, draft.open("wb") as file:
        weights = _learned(options, progress or (lambda _: None))
        table = pl.DataFrame([*weights.items()], WEIGHTS, orient="row")
        ending = output.suffix.lower() if output.suffix.lower() in WRITERS else ".csv"
        if ending == ".csv":
            file.write(_notes(options).encode())
        WRITERS[ending](Table.of(table), file)
    return table
