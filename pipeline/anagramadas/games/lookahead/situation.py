"""What a player knows at their turn, and how long they may think."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self, TypeVar

import numpy as np

from anagramadas.games.state import rack_points
from anagramadas.moves.generator.codes import BLANK, RACK_SIZE, UNSEEN_TOTALS, Bytes, Structs
from anagramadas.moves.generator.search import top_moves
from anagramadas.moves.player import Player
from anagramadas.moves.position import Notation, count_tiles

Step = TypeVar("Step")


class Situation(NamedTuple):
    """It holds nothing that is hidden from the mover, so no look-ahead can cheat."""

    board: Bytes
    rack: Bytes
    unseen: Bytes
    """Sorted. They are on the rival's rack or in the bag."""
    lead: int
    scoreless: int
    """Turns in a row with no word."""
    passes: int

    @classmethod
    def of(cls, notation: Notation, board: Bytes, rack: Bytes, lead: int) -> Self:
        (counts,) = count_tiles(board[None], rack[None])
        codes = np.arange(BLANK + 1, dtype=np.uint8)
        unseen = np.repeat(codes, np.maximum(notation.tile_counts - counts, 0))
        return cls(board.copy(), rack.copy(), unseen, lead, scoreless=0, passes=0)

    @classmethod
    def in_a_game(cls, notation: Notation, board: Bytes, state: Structs) -> Self:
        mover = state["mover"]
        lead = int(state["scores"][mover] - state["scores"][1 - mover])
        situation = cls.of(notation, board, state["racks"][mover], lead)
        return situation._replace(scoreless=int(state["scoreless"]), passes=int(state["passes"]))

    @property
    def bag(self) -> int:
        return max(len(self.unseen) - RACK_SIZE, 0)

    def totals(self, player: Player) -> Structs:
        """Sum up the unseen tiles for the generator, in an array of one."""
        points = rack_points(player.game.points, self.unseen)
        return np.array([(self.bag, points)], UNSEEN_TOTALS)

    def best_moves(self, player: Player, count: int) -> Structs:
        """List the mover's top moves, by a player's ranking."""
        position = self.board[None], self.rack[None]
        totals = self.totals(player)
        (moves,) = top_moves(player.game, player.squares, *position, count, player.ranking, totals)
        return moves


def within(seconds: float | None, steps: Iterable[Step]) -> Iterator[Step]:
    """Pass on a look-ahead's steps until its time is up. There is always a first one.

    The clock starts after that, since it may have had to compile.
    """
    start = None
    for step in steps:
        start = start or time.monotonic()
        yield step
        if seconds is not None and time.monotonic() - start >= seconds:
            return


def last_of(steps: Iterable[Step], until: Callable[[Step], bool] = lambda _step: False) -> Step:
    """Run a look-ahead to its end, or to the step that meets a condition."""
    for step in steps:
        if until(step):
            break
    return step
