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
from anagramadas.moves.generator.codes import MOVE, POINT, UNSEEN_TOTALS, Bytes, Integers, Structs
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
# Once one candidate is left, its `win` is only worth this many iterations.
ENOUGH_FOR_THE_LAST = 1_000
# So little that the spread decides only between moves that win equally often
WIN_PER_POINT = 1e-5
WIN_DECIMALS = 3
OUTCOME = np.dtype(
    [
        ("spread", np.int64),  # In thousandths, with the leaves if the game goes on
        ("bag", np.int64),  # 0 if it is over
        ("winner", np.int64),
    ]
)


class Room(NamedTuple):
    """A playout's working memory. Those that aren't bytes hold one item each."""

    state: Structs
    board: Bytes
    bag: Bytes
    move: Structs
    unseen: Structs


@kernel_part
def _play_out(
    game: Game, rules: Rules, ranking: Ranking, room: Room, scratch: Scratch, outcome: Structs
) -> None:
    """Play from the room's state, starting with the room's move."""
    state, move, unseen = room.state[0], room.move[0], room.unseen[0]
    last_leave = leave_before = 0
    turns = 0
    while True:
        leave_before, last_leave = last_leave, move.equity - POINT * move.score
        lay(game, move, scratch.squares, room.board)
        end_turn(rules, game.points, move, state, room.bag)
        if state.ending != PLAYING or (turns >= TURNS_AHEAD and state.bag):
            break
        turns += 1
        unseen.bag = state.bag
        unseen.points = rack_points(game.points, state.racks[1 - state.mover])
        has_tiles = follow_board(game, room.board, scratch.squares)
        search(game, ranking, state.racks[state.mover], unseen, not has_tiles, scratch, room.move)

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
    start: Room,
    candidates: Structs,
    seed: np.uint64,
    iterations: Integers,
    room: Room,
    scratch: Scratch,
    outcomes: Structs,
) -> None:
    for candidate in range(len(candidates)):
        for number, iteration in enumerate(iterations):
            room.state[0] = start.state[0]
            room.board[:] = start.board
            room.bag[:] = start.bag
            room.move[0] = candidates[candidate]
            state = room.state[0]
            state.random = stream_of(seed, iteration)
            shuffle_in(state.bag, state, room.bag)
            refill(0, state.racks[RIVAL], state, room.bag)
            _play_out(game, rules, ranking, room, scratch, outcomes[candidate, number])


def _room_for(situation: Situation) -> Room:
    """Set a game up with all the unseen tiles in the bag."""
    state = np.zeros(1, STATE)
    state["scores"][0, ME] = situation.lead
    state["racks"][0, ME] = situation.rack
    state["bag"] = len(situation.unseen)
    state["scoreless"], state["passes"] = situation.scoreless, situation.passes
    state["ending"] = PLAYING
    tiles = situation.board.copy(), situation.unseen.copy()
    return Room(state, *tiles, np.zeros(1, MOVE), np.zeros(1, UNSEEN_TOTALS))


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
        self._products = np.zeros((size, size))  # Of each two's worths, for their covariance
        self._dropped: list[tuple[Integers, int, Floats]] = []
        """Some candidates, the leader at the time, and how far their means were from its."""

    def add(self, wins: Floats, spreads: Floats) -> None:
        """Take a row for each running candidate, with a column for each iteration."""
        self.iterations += wins.shape[1]
        self._totals[self.running] += np.column_stack([wins.sum(axis=1), spreads.sum(axis=1)])
        worths = wins + WIN_PER_POINT * spreads
        self._products[np.ix_(self.running, self.running)] += np.inner(worths, worths)

    def drop_those_behind(self) -> None:
        """Compare each with the leader draw by draw, which cancels most of the luck."""
        running, count = self.running, self.iterations
        means = self._totals / count
        worths = means @ [1, WIN_PER_POINT]
        leader = int(running[worths[running].argmax()])
        behind = worths[leader] - worths[running]
        own_squares, with_the_leader = self._products.diagonal(), self._products[leader]
        squares = own_squares[leader] - 2 * with_the_leader[running] + own_squares[running]
        # A few draws may all agree by chance, so allow for one more that would not.
        surprise = means[leader, 0] * (1 - means[leader, 0])
        error = np.sqrt(np.maximum(squares - count * behind**2, 0) + surprise**2) / count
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
            _room_for(situation),
            candidates,
            np.uint64(seed),
            iterations,
            _room_for(situation),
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
            if len(race.running) == 1:
                limit = min(limit, ENOUGH_FOR_THE_LAST)
