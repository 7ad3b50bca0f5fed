"""The chance of winning from a spread and the tiles left, fitted on self-play.

It is a logistic regression. The luck that is still to come grows as the square root of the tiles
left, so the spread is divided by that. So is the advantage of being the one to move.
"""

from dataclasses import dataclass
from functools import partial
from zlib import crc32

import numpy as np
import polars as pl

from anagramadas.base.cache import digest, staged
from anagramadas.base.notices import log_progress
from anagramadas.base.threads import in_order
from anagramadas.corpus.store import Corpus
from anagramadas.games.selfplay import Match, Played
from anagramadas.games.state import TIE
from anagramadas.moves.generator.codes import POINT, RACK_SIZE, Integers
from anagramadas.moves.leaves.weights import Floats
from anagramadas.moves.player import Player

STAGED_FORMAT = 1
GAMES = 5_000
GAMES_PER_TASK = 250
SEED = 2**63  # Far from the seeds that people choose, so that their games are not these
NEWTON_STEPS = 12
# It keeps the weights finite even if the leader won every game.
PENALTY = 1.0
# Machines differ in a fit's last digits, and a seeded run must not.
DECIMALS = 5

_fitted: dict[str, "Chances"] = {}


def _features(spreads: Floats, bags: Integers) -> Floats:
    tiles_left = bags + 2 * RACK_SIZE
    lateness = 2 * RACK_SIZE / tiles_left
    terms = [spreads, spreads * lateness, np.ones_like(lateness), lateness]
    return np.stack([term / np.sqrt(tiles_left) for term in terms], axis=-1)


def _logistic(odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(odds / 2)) / 2  # Unlike the usual form, it can't overflow.
    return chances


@dataclass(frozen=True)
class Chances:
    weights: Floats
    usual_leave: float
    """What the tiles that a player keeps are worth, on average."""

    def of_the_mover(self, spreads: Floats, bags: Integers) -> Floats:
        """A spread is the mover's lead, with what each player's last leave is worth."""
        return _logistic((_features(spreads, bags) * self.weights).sum(axis=-1))

    def against_a_chosen_rack(self, wins: Floats, bag: int) -> Floats:
        """Lower chances that were found against random racks, since a rival keeps good tiles.

        The smaller the bag, the more a random rack is like the real one.
        """
        points = self.usual_leave * bag / (bag + RACK_SIZE)
        level, ahead = _features(np.array([0, points]), np.full(2, bag)) @ self.weights
        lowered: Floats = wins / (wins + (1 - wins) * np.exp(ahead - level))
        return lowered


def samples_of(played: Played) -> pl.DataFrame:
    """Give each turn's `game` and `bag`, and its mover's `leave`, `spread` and `result`."""
    states, moves = played.states, played.moves
    turns = pl.DataFrame(
        {
            "game": played.ids.repeat(played.turns),
            "winner": played.ends["winner"].repeat(played.turns),
            "mover": states["mover"],
            "bag": states["bag"].astype(np.int64),
            "lead": (states["scores"] @ [1, -1]) * (1 - 2 * states["mover"]),
            "leave": moves["equity"] / POINT - moves["score"],
        }
    )
    own, rivals = (pl.col("leave").shift(back, fill_value=0).over("game") for back in (2, 1))
    has_won = pl.col("winner") == pl.col("mover")
    result = pl.when(pl.col("winner") == TIE).then(0.5).otherwise(has_won)
    return turns.select("game", "bag", "leave", spread=pl.col("lead") + own - rivals, result=result)


def _samples(match: Match, start: int) -> pl.DataFrame:
    # The players are alike, so the second game with each bag would repeat the first.
    games = range(2 * start, 2 * (start + GAMES_PER_TASK), 2)
    return pl.concat(map(samples_of, match.play(games))).filter(pl.col("bag") > 0)


def _fitted_weights(samples: pl.DataFrame) -> Floats:
    spreads, bags, results = (samples[name].to_numpy() for name in ("spread", "bag", "result"))
    features = _features(spreads, bags)
    weights = np.zeros(features.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = _logistic(features @ weights)
        gradient = features.T @ (results - chances) - PENALTY * weights
        curvature = (features.T * chances * (1 - chances)) @ features
        weights += np.linalg.solve(curvature + PENALTY * np.eye(len(weights)), gradient)
    return weights


def chances_for(corpus: Corpus, player: Player, workers: int | None) -> Chances:
    """Load the fit for a player's game and leave values. The first time, play the games for it."""
    table = player.ranking.leave_values

    def fitted() -> pl.DataFrame:
        log_progress("Playing {games:,} games, once, to learn what a lead is worth.", games=GAMES)
        work = partial(_samples, Match(player, (table, table), SEED))
        samples = pl.concat(in_order(work, range(0, GAMES, GAMES_PER_TASK), workers))
        fit = pl.DataFrame({"weight": _fitted_weights(samples), "leave": samples["leave"].mean()})
        return fit.select(pl.all().round(DECIMALS))

    name = (
        f"chances{STAGED_FORMAT}-{corpus.fingerprint}-{digest(player.notation, crc32(table.data))}"
    )
    if name not in _fitted:  # The corpus's folder may be read-only.
        fit = staged(corpus.path / "staged" / name, fitted)
        _fitted[name] = Chances(fit["weight"].to_numpy(), fit["leave"][0])
    return _fitted[name]
