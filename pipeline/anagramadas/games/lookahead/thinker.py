"""The player who looks ahead: `simulation` in self-play, and the page's strongest level."""

from dataclasses import dataclass

from anagramadas.games.lookahead.endgame import every_move, solve
from anagramadas.games.lookahead.simulation import USUAL_CANDIDATES, Simulator
from anagramadas.games.lookahead.situation import Situation, last_of, within
from anagramadas.moves.generator.codes import Bytes, Structs


@dataclass(frozen=True)
class Thinker:
    simulator: Simulator
    iterations: int
    seconds: float | None = None

    def _by_simulation(self, situation: Situation, seed: int) -> Structs:
        candidates = situation.best_moves(self.simulator.player, USUAL_CANDIDATES)
        rounds = self.simulator.simulate(situation, candidates, seed, self.iterations)
        outlook = last_of(within(self.seconds, rounds), until=lambda each: each.is_decided)
        return candidates[outlook.places[:1]]

    def _by_search(self, situation: Situation) -> Structs:
        player = self.simulator.player
        moves = every_move(player, situation)
        steps = solve(player, situation, moves, 1, self.iterations)
        (best,) = last_of(within(self.seconds, steps))
        # The search overwrites a move's equity, so take it from the list.
        return moves[moves["order"] == best.moves[0]["order"]]

    def choose(self, board: Bytes, state: Structs) -> Structs:
        """Return the mover's move, in an array of one."""
        situation = Situation.in_a_game(self.simulator.player.notation, board, state)
        if situation.bag:
            # The seed follows from the game's, but must not repeat the draws of its real bag.
            return self._by_simulation(situation, int(~state["random"]))
        return self._by_search(situation)
