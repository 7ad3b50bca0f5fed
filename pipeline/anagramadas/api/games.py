"""Whole games of Apalabrados and Scrabble, and leave values. These load numba, so they wait."""

from collections.abc import Callable, Sequence

import polars as pl

from anagramadas.api.batch import batch_of
from anagramadas.base.files import PathOrText, StrPath
from anagramadas.base.validation import Words
from anagramadas.corpus.open import AnyCorpus
from anagramadas.games.store import Games
from anagramadas.tables.objects import Items
from anagramadas.tables.read.reader import Reading


def play_games(
    games: int,
    output: StrPath,
    *,
    players: str | Sequence[PathOrText] = "equity,equity",
    tiles: PathOrText | None = None,
    layout: PathOrText | None = None,
    iterations: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    shard_size: int | None = None,
    encoding: str | None = None,
    corpus: AnyCorpus = None,
    progress: Callable[[int], None] | None = None,
) -> Games:
    """Play games into the folder or URL `output`, doing only those that it lacks.

    Each of the two `players` is `score`, `equity`, `simulation` or a file of leave values.
    `iterations` is the budget of `simulation` for each move. `progress` is called with the number
    of games finished, first before any new work.
    """
    from anagramadas.games import play

    return play.play_games(play.PlayOptions.among(locals()), progress)


def train_leaves(
    output: StrPath,
    *,
    games: int = 200_000,
    tiles: PathOrText | None = None,
    layout: PathOrText | None = None,
    seed: int = 0,
    workers: int | None = None,
    encoding: str | None = None,
    corpus: AnyCorpus = None,
    progress: Callable[[int], None] | None = None,
) -> pl.DataFrame:
    """Learn leave values by self-play. Write their `feature, weight` to a file, and return them."""
    from anagramadas.games import training

    return training.train_leaves(training.TrainOptions.among(locals()), progress)


def value_leaves(
    kept: Items | None = None,
    *,
    all: bool = False,
    leaves: PathOrText | None = None,
    tiles: PathOrText | None = None,
    encoding: str | None = None,
    column: str | None = None,
    keep: Words = (),
    corpus: AnyCorpus = None,
    strict: bool = False,
) -> pl.DataFrame:
    """Return `leave, value` for the tiles that are `kept`; or for each tile, or `all` leaves."""
    from anagramadas.moves.leaves import listing
    from anagramadas.moves.leaves.files import LEAVE_HEADINGS

    options = listing.LeaveOptions.among(locals())
    reading = Reading.among(locals())
    if kept is None:
        reading.require_nothing_kept()
        return listing.value_leaves(None, options).collect()
    with batch_of(kept, "kept", LEAVE_HEADINGS, reading) as batch:
        return listing.value_leaves(batch, options).collect()
