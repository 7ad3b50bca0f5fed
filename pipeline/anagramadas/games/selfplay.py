"""The kernel that plays whole games. A player takes the top move of its ranking, or looks ahead."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from anagramadas.base.jit import kernel, kernel_part
from anagramadas.base.splitmix import stream_of
from anagramadas.games.state import PLAYING, STATE, deal, end_turn, full_bag, rack_points
from anagramadas.moves.generator.codes import (
    EMPTY,
    MOVE,
    RACK_SIZE,
    UNSEEN_TOTALS,
    Bytes,
    Integers,
    Structs,
)
from anagramadas.moves.generator.rack import Ranking
from anagramadas.moves.generator.scratch import Scratch, new_scratch
from anagramadas.moves.generator.search import search
from anagramadas.moves.generator.squares import Game, follow_board, lay
from anagramadas.moves.player import Player
from anagramadas.racks.tiles import Rules

# About two seconds of play, so that a run stops soon when it is told to
TURNS_PER_BATCH = 50_000
FIELDS_BY_GAME = 3

Chooser = Callable[[Bytes, Structs], Structs]
"""Takes a board and a state, and returns a move in an array of one."""


class Played(NamedTuple):
    """Some whole games."""

    # By game
    ids: Integers
    turns: Integers
    ends: Structs
    """The last state."""
    # By turn, as things stood before its move
    states: Structs
    boards: Bytes
    upcoming: Bytes
    """The next rackful in the bag, if it has one."""
    unseen: Structs
    moves: Structs


@kernel_part
def _record(
    game: Game, state: Structs, board: Bytes, bag: Bytes, turn: int, played: Played
) -> None:
    played.states[turn] = state
    for cell in range(len(board)):
        played.boards[turn, cell] = board[cell]
    for place in range(min(RACK_SIZE, state.bag)):
        played.upcoming[turn, place] = bag[state.bag - 1 - place]
    played.unseen[turn].bag = state.bag
    played.unseen[turn].points = rack_points(game.points, state.racks[1 - state.mover])


@kernel
def _play(
    game: Game,
    rules: Rules,
    rankings: tuple[Ranking, Ranking],
    pauses: tuple[bool, bool],
    tiles: Bytes,
    seed: np.uint64,
    min_turns: int,
    scratch: Scratch,
    board: Bytes,
    bag: Bytes,
    played: Played,
    number: int,
    turn: int,
    is_paused: bool,
) -> tuple[int, int, bool]:
    """Play the games of `played.ids`, or enough for `min_turns`.

    It pauses before making the move of a player who is marked in `pauses`, so that the caller can
    change it. Return where it is, as the last three arguments with which to go on.
    """
    while number < len(played.ids) and (is_paused or turn < min_turns):
        state = played.ends[number]
        if not is_paused:
            state.random = stream_of(seed, played.ids[number] // 2)
            bag[:] = tiles
            deal(played.ids[number] % 2, state, bag)
            board[:] = EMPTY
        while state.ending == PLAYING:
            heap = played.moves[turn : turn + 1]
            if not is_paused:
                _record(game, state, board, bag, turn, played)
                ranking, rack = rankings[state.mover], state.racks[state.mover]
                has_tiles = follow_board(game, board, scratch.squares)
                search(game, ranking, rack, played.unseen[turn], not has_tiles, scratch, heap)
                if pauses[state.mover]:
                    return number, turn, True
            is_paused = False
            heap[0].position = turn
            lay(game, heap[0], scratch.squares, board)
            end_turn(rules, game.points, heap[0], state, bag)
            played.turns[number] += 1
            turn += 1
        number += 1
    return number, turn, False


@dataclass(frozen=True)
class Match:
    """Two players and a seed. Games 2k and 2k + 1 share a bag, and each player starts one."""

    player: Player
    """Finds the moves of both."""
    tables: tuple[Integers, Integers]
    """Each one's leave values, or none, to play by score."""
    seed: int
    choosers: tuple[Chooser | None, Chooser | None] = (None, None)
    """Each one's way to choose a move, if it is not to take the top one."""

    def _batch(self, ids: range) -> Played:
        """Play the first of these games, and as many more as make a batch."""
        tiles, layout = self.player.notation.tiles, self.player.notation.layout
        bag = full_bag(tiles)
        cells = layout.height * layout.width
        # Looking ahead is slow, so a batch is then one game.
        min_turns = 1 if any(self.choosers) else TURNS_PER_BATCH
        # Each word takes a tile at least, and too many turns without one end the game.
        room = min_turns + len(bag) * (tiles.rules.scoreless + 1)
        some_ids = np.array(ids[:min_turns])
        played = Played(
            ids=some_ids,
            turns=np.zeros(len(some_ids), np.int64),
            ends=np.zeros(len(some_ids), STATE),
            states=np.empty(room, STATE),
            boards=np.empty((room, cells), np.uint8),
            upcoming=np.full((room, RACK_SIZE), EMPTY, np.uint8),
            unseen=np.empty(room, UNSEEN_TOTALS),
            moves=np.empty(room, MOVE),
        )
        first, second = (Ranking(table, may_exchange=True) for table in self.tables)
        go_on = partial(
            _play,
            self.player.game,
            tiles.rules,
            (first, second),
            (self.choosers[0] is not None, self.choosers[1] is not None),
            bag,
            np.uint64(self.seed),
            min_turns,
            new_scratch(self.player.squares, top=1),
            np.empty(cells, np.uint8),
            np.empty_like(bag),
            played,
        )
        games, turns, is_paused = go_on(0, 0, False)
        while is_paused:
            state = played.states[turns]
            choose = self.choosers[state["mover"]]
            assert choose
            played.moves[turns : turns + 1] = choose(played.boards[turns], state)
            games, turns, is_paused = go_on(games, turns, is_paused)
        by_game = [array[:games] for array in played[:FIELDS_BY_GAME]]
        by_turn = [array[:turns] for array in played[FIELDS_BY_GAME:]]
        return Played._make(by_game + by_turn)

    def play(self, ids: range) -> Iterator[Played]:
        while ids:
            played = self._batch(ids)
            yield played
            ids = ids[len(played.ids) :]
