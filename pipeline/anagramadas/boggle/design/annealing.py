"""One round of simulated annealing: chains of boards start at random and cool together.

At each step every chain proposes a small change to its board. A change that lowers the board's
energy is always taken. One that raises it is taken by chance, less often as the temperature falls,
so a chain roams at first and settles on a good board at the end.

The moves are in `chains.py`. The energy is `Rating.energy`, in `judge.py`: it falls as the aim
(`--maximize`) rises, and rises with each condition that the board fails.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from anagramadas.boggle.boards import CLASSIC_CELLS, Shape
from anagramadas.boggle.design.chains import Chains, start_chains
from anagramadas.boggle.design.finds import Finds
from anagramadas.boggle.design.judge import Judge
from anagramadas.boggle.design.options import DesignOptions
from anagramadas.boggle.dice import Dice
from anagramadas.letters.folding import fold

# Temperatures for a 4x4 board. Energy is in log score, so 0.02 often lets a score fall by 2%.
HOT = 0.085
COLD = 0.02
STEPS_PER_RESTART = 20
# If a word can't be planted, all that a round can give is a nearest miss to show.
STEPS_WHEN_HOPELESS = 100


@dataclass(frozen=True, kw_only=True)
class Annealer:
    options: DesignOptions
    judge: Judge
    dice: Dice
    shape: Shape

    def _cooling(self, steps: int) -> NDArray[np.float64]:
        # One move changes a larger board's score by less, so it is cooler throughout.
        return np.geomspace(HOT, COLD, steps) * min(1, CLASSIC_CELLS / self.shape.cells)

    def _start(self, number: int, random: np.random.Generator) -> Chains:
        words = [fold(word) for word in self.options.planted]
        layout_random = Random(f"{self.options.seed}/{number}")
        return start_chains(words, self.dice, self.shape, layout_random, random)

    def round(self, number: int, steps: int, time_is_up: Callable[[], bool]) -> Finds:
        """Anneal. The result depends only on the seed and the round's number, if time allows."""
        random = np.random.default_rng([self.options.seed, number])
        chains = self._start(number, random)
        unplanted_words = len(chains.layouts[0].left_out)  # The same in every chain
        if unplanted_words:
            steps = min(steps, STEPS_WHEN_HOPELESS)
        finds = Finds(self.options.count)

        for step, temperature in enumerate(self._cooling(steps), 1):
            proposal = chains.swap_or_reroll(random)
            boards = chains.boards(proposal)
            rating = self.judge.rate(boards, unplanted_words)
            chains.accept(proposal, rating.energy, temperature, random)
            finds.record(boards, rating, chains.layouts)

            if self.options.aim is None:
                # Any board that meets the conditions will do. A chain stops at its first, so that
                # the boards are unlike each other.
                chains = chains.only(rating.penalty > 0)
            elif step % STEPS_PER_RESTART == 0:
                chains.restart_worst(turn=step // STEPS_PER_RESTART)
            if not chains or time_is_up():
                break
        return finds
