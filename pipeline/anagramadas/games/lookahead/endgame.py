"""Solve an endgame: find the best move, with its value and its line, and then the next best.

A few shallow searches give a best move so far, and a guess at its value. Then the search goes to
the end. At each depth, tests by the kernel close in on the value from both sides, as in MTD(f).
"""

from collections.abc import Generator, Iterator
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np

from anagramadas.games.lookahead.negamax import (
    DONE,
    INFINITY,
    OUT_OF_ROOM,
    TO_THE_END,
    follow_the_best,
    new_search,
    run_test,
)
from anagramadas.games.lookahead.situation import Situation
from anagramadas.moves.generator.codes import EMPTY, MOVE, NO_WORD, Bytes, Structs
from anagramadas.moves.generator.rack import RACK, value_of_leave
from anagramadas.moves.generator.scoring import AFTER_EVERY_WORD
from anagramadas.moves.generator.scratch import new_scratch
from anagramadas.moves.player import Player
from anagramadas.racks.tiles import Rules

Result = TypeVar("Result")
Pausing = Generator[None, None, Result]
"""Work that yields after each iteration, and returns its result."""

NODES_PER_ITERATION = 200
# Deeper ones cost about as much as going to the end.
DEPTHS_BEFORE_THE_END = (1, 2, 3, 4)
TABLE_ENTRIES = 2**20  # 40 MiB, of which a short search touches little
ROOM_FOR_MOVES = 2**14  # At first


class Solution(NamedTuple):
    """A line of play to the end of the game."""

    value: int
    """What the first mover gains on the rival."""
    is_exact: bool
    # By turn
    moves: Structs
    boards: Bytes
    racks: Bytes


class _Test(NamedTuple):
    value: int
    is_proven: bool
    move: Structs


def _middle(low: _Test, high: _Test) -> int:
    return (low.value + high.value + 1) // 2


def _shortened(passes: int, fewest: int, rules: Rules) -> int:
    """Cut the passes that end the game to the `fewest`, which changes no value.

    After a pass each, the same player has the same position. Any word that would be worth playing
    then was worth playing the first time, so two passes are as good as six.
    """
    spare = max(passes - fewest, 0)
    if rules.forfeit == rules.passes_to_end:
        spare -= spare % 2  # It matters who passes last.
    return passes - spare


def every_move(player: Player, situation: Situation) -> Structs:
    """List the words that a player can make in an endgame, and the pass."""
    moves = situation.best_moves(player, INFINITY)
    passing = np.zeros(1, MOVE)
    passing["word"] = NO_WORD
    passing["kept"] = 2 ** np.count_nonzero(situation.rack != EMPTY) - 1
    passing["order"] = AFTER_EVERY_WORD
    (totals,) = situation.totals(player)
    room = np.zeros(1, RACK)
    passing["equity"] = value_of_leave(player.game, player.ranking, situation.rack, totals, room)
    return np.concatenate([moves[moves["word"] != NO_WORD], passing], dtype=MOVE)


class _Solver:
    def __init__(self, player: Player, situation: Situation, moves: Structs) -> None:
        rules = player.notation.tiles.rules
        sizes = len(situation.board), len(player.squares), TABLE_ENTRIES, ROOM_FOR_MOVES
        self._game = player.game
        self._scratch = new_scratch(player.squares, top=0)
        limit = rules.passes_to_end
        search = new_search(_shortened(limit, 2, rules), limit == rules.forfeit, *sizes)
        self._search = search._replace(root_moves=moves)
        self._search.boards[0] = situation.board
        root = self._search.nodes[0]
        root["rack"] = situation.rack
        root["rival"] = EMPTY
        root["rival"][: len(situation.unseen)] = situation.unseen
        root["lead"] = situation.lead
        # One more than elsewhere, so that a pass as the first move has its exact value too.
        root["passes_left"] = _shortened(max(limit - situation.passes, 1), 3, rules)
        self._search.cursor["budget"] = NODES_PER_ITERATION
        self.found: list[Solution] = []
        """The moves that are solved. Until the first one is, it has the best line so far."""

    def _test(self, ply: int, beta: int, depth: int) -> Pausing[_Test]:
        node, cursor = self._search.nodes[ply], self._search.cursor[0]
        node["beta"], node["depth"], node["is_open"] = beta, depth, False
        cursor["base"] = cursor["ply"] = ply
        while (status := run_test(self._game, self._search, self._scratch)) != DONE:
            if status == OUT_OF_ROOM:
                moves = self._search.moves
                self._search = self._search._replace(moves=np.resize(moves, 2 * len(moves)))
            else:
                yield
                cursor["budget"] = NODES_PER_ITERATION
        return _Test(int(node["value"]), bool(node["is_proven"]), self._search.bests[ply].copy())

    def _best(self, ply: int, guess: int, depth: int) -> Pausing[_Test]:
        """Find a ply's value at one depth. Move the guess in growing steps, and then bisect."""
        low = _Test(-INFINITY, False, None)
        high = _Test(INFINITY, False, None)
        step = 1
        while low.value < high.value:
            test = yield from self._test(ply, guess, depth)
            if test.value >= guess:
                low = test
                guess = min(low.value + step, _middle(low, high))
            else:
                high = test
                guess = max(high.value - step + 1, _middle(low, high))
            step *= 2
        return low._replace(is_proven=low.is_proven and high.is_proven)

    def _line(self, first: _Test, depth: int) -> Pausing[Solution]:
        """Follow the best moves to the end. Past `depth`, they are the best by estimate."""
        search, best = self._search, first
        for ply in count():
            search.bests[ply] = best.move
            if not follow_the_best(self._game, search, ply, self._scratch.squares):
                break
            value = int(best.move["score"]) - best.value
            if first.is_proven:
                best = yield from self._test(ply + 1, value, TO_THE_END)
            else:
                best = yield from self._best(ply + 1, value, max(depth - ply - 1, 1))
        turns = ply + 1
        # The last move ended the game, so its value is no estimate.
        lead_before_it = int(search.nodes[ply]["lead"])
        final_lead = (-1) ** ply * (lead_before_it + best.value)
        value = final_lead - int(search.nodes[0]["lead"])
        by_turn = (search.bests, search.boards, search.nodes["rack"])
        return Solution(value, first.is_proven, *(array[:turns].copy() for array in by_turn))

    def solve(self, top: int) -> Pausing[None]:
        guess = 0
        for depth in DEPTHS_BEFORE_THE_END:
            best = yield from self._best(0, guess, depth)
            guess = best.value
            if best.is_proven:
                break
            self.found = [(yield from self._line(best, depth))]

        solved: list[Solution] = []
        for _ in range(min(top, len(self._search.root_moves))):
            best = yield from self._best(0, guess, TO_THE_END)
            guess = best.value
            solved = [*solved, (yield from self._line(best, TO_THE_END))]
            self.found = solved
            moves = self._search.root_moves
            others = moves[moves["order"] != best.move["order"]]
            self._search = self._search._replace(root_moves=others)


def solve(
    player: Player, situation: Situation, moves: Structs, top: int, iterations: int | None
) -> Iterator[list[Solution]]:
    """Yield, after each iteration, the best of `moves` that are solved, or else the best so far."""
    solver = _Solver(player, situation, moves)
    for done, _ in enumerate(solver.solve(top), 1):
        if solver.found:
            yield solver.found
            if iterations and done >= iterations:
                return
    yield solver.found
