"""Rank some candidate moves by what follows them.

An *iteration* draws the rival's rack and the bag's order from the unseen tiles. Each candidate gets
a *playout* with those same draws: two more turns by equity, or if the bag is empty by then, the
rest of the game. Iterations go in rounds, and each round drops the candidates that are clearly
behind. A round's size depends on the results alone, so the threads and the clock change no figure.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from anagramadas.base.jit import kernel, kernel_part
from anagramadas.base.splitmix import stream_of
from anagramadas.base.threads import in_order, worker_count
from anagramadas.games.lookahead.chances import Chances
from anagramadas.games.lookahead.situation import Situation
from anagramadas.games.state import PLAYING, STATE, TIE, end_turn, rack_points, refill, shuffle_in
from anagramadas.moves.generator.codes import (
    EMPTY,
    MOVE,
    POINT,
    UNSEEN_TOTALS,
    Bytes,
    Integers,
    Structs,
)
from anagramadas.moves.generator.rack import Ranking
from anagramadas.moves.generator.scratch import Scratch, new_scratch
from anagramadas.moves.generator.search import search
from anagramadas.moves.generator.squares import Game, follow_board, lay
from anagramadas.moves.leaves.weights import Floats
from anagramadas.moves.player import Player
from anagramadas.racks.tiles import Rules

ME, RIVAL = 0, 1
USUAL_CANDIDATES = 20
TURNS_AHEAD = 2
MIN_ROUND = 8
PLAYOUTS_PER_ROUND = 1_000  # At most. They take about a tenth of a second.
STANDARD_ERRORS_TO_DROP = 2.5
# With one candidate left, more would only add decimals to its `win`.
ITERATIONS_ONCE_DECIDED = 1_000
# A playout's *utility* is its win plus this much for each point of spread, to break ties.
WIN_PER_POINT = 1e-5
WIN_DECIMALS = 3
OUTCOME = np.dtype(
    [
        ("spread", np.int64),  # In thousandths, with the leaves if the game goes on
        ("bag", np.int64),  # 0 if it is over
        ("winner", np.int64),
    ]
)


class Playout(NamedTuple):
    """A playout's working memory. Those that aren't bytes hold one item each."""

    state: Structs
    board: Bytes
    bag: Bytes
    move: Structs
    unseen: Structs


@kernel_part
def _play_out(
    game: Game, rules: Rules, ranking: Ranking, playout: Playout, scratch: Scratch, outcome: Structs
) -> None:
    """Make the playout's move, and the turns after it."""
    state, move, unseen = playout.state[0], playout.move[0], playout.unseen[0]
    last_leave = leave_before = 0
    turns = 0
    while True:
        leave_before, last_leave = last_leave, move.equity - POINT * move.score
        lay(game, move, scratch.squares, playout.board)
        end_turn(rules, game.points, move, state, playout.bag)
        if state.ending != PLAYING or (turns >= TURNS_AHEAD and state.bag):
            break
        turns += 1
        unseen.bag = state.bag
        unseen.points = rack_points(game.points, state.racks[1 - state.mover])
        has_tiles = follow_board(game, playout.board, scratch.squares)
        search(
            game, ranking, state.racks[state.mover], unseen, not has_tiles, scratch, playout.move
        )

    is_over = state.ending != PLAYING
    leaves = 0 if is_over else last_leave - leave_before
    outcome.spread = POINT * (state.scores[ME] - state.scores[RIVAL]) + leaves
    outcome.bag = 0 if is_over else state.bag
    outcome.winner = state.winner


@kernel
def _play_each(
    game: Game,
    rules: Rules,
    ranking: Ranking,
    start: Playout,
    candidates: Structs,
    seed: np.uint64,
    iterations: Integers,
    playout: Playout,
    scratch: Scratch,
    outcomes: Structs,
) -> None:
    for candidate in range(len(candidates)):
        for number, iteration in enumerate(iterations):
            playout.state[0] = start.state[0]
            playout.board[:] = start.board
            playout.bag[:] = start.bag
            playout.move[0] = candidates[candidate]
            state = playout.state[0]
            state.random = stream_of(seed, iteration)
            shuffle_in(state.bag, state, playout.bag)
            refill(0, state.racks[RIVAL], state, playout.bag)
            _play_out(game, rules, ranking, playout, scratch, outcomes[candidate, number])


def _start_of(situation: Situation) -> Playout:
    """Set a game up with all the unseen tiles in the bag."""
    state = np.zeros(1, STATE)
    state["scores"][0, ME] = situation.lead
    state["racks"][0, ME] = situation.rack
    state["bag"] = len(situation.unseen)
    state["scoreless"], state["passes"] = situation.scoreless, situation.passes
    state["ending"] = PLAYING
    tiles = situation.board.copy(), situation.unseen.copy()
    return Playout(state, *tiles, np.zeros(1, MOVE), np.zeros(1, UNSEEN_TOTALS))


class Outlook(NamedTuple):
    """The candidates, best first."""

    places: Integers
    """Each one's place among those that were given."""
    wins: Floats
    spreads: Floats
    is_decided: bool


class _Race:
    """The candidates' running totals, and which of them are still in."""

    def __init__(self, size: int) -> None:
        self.running = np.arange(size)
        self.iterations = 0
        self._totals = np.zeros((size, 2))  # Of win and spread
        self._products = np.zeros((size, size))  # Of utilities, for the covariances
        self._dropped: list[tuple[Integers, int, Floats]] = []
        """Some candidates, the leader when they were dropped, and their means less the leader's."""

    def add(self, wins: Floats, spreads: Floats) -> None:
        """Take a row for each running candidate, with a column for each iteration."""
        self.iterations += wins.shape[1]
        self._totals[self.running] += np.column_stack([wins.sum(axis=1), spreads.sum(axis=1)])
        utilities = wins + WIN_PER_POINT * spreads
        self._products[np.ix_(self.running, self.running)] += np.inner(utilities, utilities)

    def drop_those_behind(self) -> None:
        """Compare each with the leader draw by draw, which cancels most of the luck."""
        running, count = self.running, self.iterations
        means = self._totals / count
        utilities = means @ [1, WIN_PER_POINT]
        leader = int(running[utilities[running].argmax()])
        behind = utilities[leader] - utilities[running]
        own_squares, with_the_leader = self._products.diagonal(), self._products[leader]
        squares = own_squares[leader] - 2 * with_the_leader[running] + own_squares[running]
        # A few draws may all agree by chance, so allow for one more that would not.
        allowance = means[leader, 0] * (1 - means[leader, 0])
        error = np.sqrt(np.maximum(squares - count * behind**2, 0) + allowance**2) / count
        is_out = behind > STANDARD_ERRORS_TO_DROP * error
        if is_out.any():
            self._dropped.append((running[is_out], leader, means[running[is_out]] - means[leader]))
            self.running = running[~is_out]

    def outlook(self) -> Outlook:
        means = self._totals / self.iterations
        # A dropped candidate saw only the first draws, whose luck would make its own mean unfair.
        for dropped, leader, differences in reversed(self._dropped):
            means[dropped] = means[leader] + differences
        wins = means[:, 0].clip(0, 1).round(WIN_DECIMALS)
        order = np.lexsort([-means[:, 1], -wins])
        return Outlook(order, wins[order], means[order, 1].round(1), len(self.running) == 1)


@dataclass(frozen=True)
class Simulator:
    player: Player
    """It plays both sides of a playout, by its own ranking."""
    chances: Chances
    workers: int | None

    def _outcomes(
        self, situation: Situation, candidates: Structs, seed: int, iterations: Integers
    ) -> Structs:
        player = self.player
        outcomes = np.empty((len(candidates), len(iterations)), OUTCOME)
        _play_each(
            player.game,
            player.notation.tiles.rules,
            player.ranking,
            _start_of(situation),
            candidates,
            np.uint64(seed),
            iterations,
            _start_of(situation),
            new_scratch(player.squares, top=1),
            outcomes,
        )
        return outcomes

    def playouts(
        self, situation: Situation, candidates: Structs, seed: int, iterations: Integers
    ) -> tuple[Floats, Floats]:
        """Return the chance of winning and the spread, by candidate and iteration."""
        shares = np.array_split(iterations, min(worker_count(self.workers), len(iterations)))
        work = partial(self._outcomes, situation, candidates, seed)
        outcomes = np.hstack([*in_order(work, shares, self.workers)])
        spreads = outcomes["spread"] / POINT
        # An unfinished playout stops with the rival to move.
        chances = 1 - self.chances.of_the_mover(-spreads, outcomes["bag"])
        results = np.where(outcomes["winner"] == TIE, 0.5, outcomes["winner"] == ME)
        return np.where(outcomes["bag"] > 0, chances, results), spreads

    def real_chances(self, situation: Situation, wins: Floats) -> Floats:
        """Turn the playouts' mean wins into chances to report. Their order stays the same."""
        has_begun = (situation.board != EMPTY).any()
        real = self.chances.against_a_chosen_rack(wins, situation.bag) if has_begun else wins
        return real.round(WIN_DECIMALS)

    def simulate(
        self, situation: Situation, candidates: Structs, seed: int, iterations: int | None
    ) -> Iterator[Outlook]:
        """Yield the outlook after each round, until more would change nothing."""
        # With an empty bag, every iteration draws the same.
        limit = (iterations or np.inf) if situation.bag else 1
        race = _Race(len(candidates))
        while race.iterations < limit:
            done, running = race.iterations, race.running
            size = max(min(done // 2, PLAYOUTS_PER_ROUND // len(running)), MIN_ROUND)
            draws = np.arange(done, min(done + size, limit), dtype=np.int64)
            race.add(*self.playouts(situation, candidates[running], seed, draws))
            race.drop_those_behind()
            yield race.outlook()
            if len(race.running) == 1 and not iterations:
                limit = min(limit, ITERATIONS_ONCE_DECIDED)
