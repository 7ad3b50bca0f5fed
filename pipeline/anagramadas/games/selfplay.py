"""The kernel that plays whole games, each player taking the top move of its own ranking."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from anagramadas.base.jit import kernel, kernel_part
from anagramadas.base.splitmix import stream_of
from anagramadas.games.state import PLAYING, STATE, deal, end_turn, full_bag, rack_points
from anagramadas.moves.generator.codes import (
    BLANK,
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
from anagramadas.moves.generator.squares import Game, add_tile, has_tile, set_tiles
from anagramadas.moves.player import Player
from anagramadas.racks.tiles import Rules

# About two seconds of play, so that a run stops soon when it is told to
TURNS_PER_BATCH = 50_000
FIELDS_BY_GAME = 3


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
def _put_on_the_board(game: Game, move: Structs, squares: Structs, board: Bytes) -> None:
    blanks = move.blanks
    for offset in range(move.length):
        place = move.start + offset
        if not has_tile(squares[place]):
            code = game.lexicon.words[move.word].tiles[offset] + BLANK * (blanks & 1)
            board[squares[place].cell] = code
            add_tile(game, code, squares, place)
            blanks >>= 1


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
    tiles: Bytes,
    seed: np.uint64,
    min_turns: int,
    scratch: Scratch,
    board: Bytes,
    played: Played,
) -> tuple[int, int]:
    """Play the games of `played.ids`, or enough for `min_turns`. Return the games and the turns."""
    turn = 0
    for number, game_id in enumerate(played.ids):
        if turn >= min_turns:
            return number, turn
        state = played.ends[number]
        state.random = stream_of(seed, game_id // 2)
        bag = tiles.copy()
        deal(game_id % 2, state, bag)
        board[:] = EMPTY
        has_tiles = set_tiles(game, board, scratch.squares)
        while state.ending == PLAYING:
            _record(game, state, board, bag, turn, played)
            rack = state.racks[state.mover]
            heap = played.moves[turn : turn + 1]
            scratch.move[0].position = turn
            search(
                game, rankings[state.mover], rack, played.unseen[turn], not has_tiles, scratch, heap
            )
            _put_on_the_board(game, heap[0], scratch.squares, board)
            has_tiles |= heap[0].length > 0
            end_turn(rules, game.points, heap[0], state, bag)
            played.turns[number] += 1
            turn += 1
    return len(played.ids), turn


@dataclass(frozen=True)
class Match:
    """Two players and a seed. Games 2k and 2k + 1 share a bag, and each player starts one."""

    player: Player
    """Finds the moves of both."""
    tables: tuple[Integers, Integers]
    """Each one's leave values, or none, to play by score."""
    seed: int

    def _batch(self, ids: range) -> Played:
        """Play the first of these games, and as many more as make a batch."""
        tiles, layout = self.player.notation.tiles, self.player.notation.layout
        bag = full_bag(tiles)
        cells = layout.height * layout.width
        # Each word takes a tile at least, and too many turns without one end the game.
        room = TURNS_PER_BATCH + len(bag) * (tiles.rules.scoreless + 1)
        some_ids = np.array(ids[:TURNS_PER_BATCH])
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
        games, turns = _play(
            self.player.game,
            tiles.rules,
            (first, second),
            bag,
            np.uint64(self.seed),
            TURNS_PER_BATCH,
            new_scratch(self.player.squares, top=1),
            np.empty(cells, np.uint8),
            played,
        )
        by_game = [array[:games] for array in played[:FIELDS_BY_GAME]]
        by_turn = [array[:turns] for array in played[FIELDS_BY_GAME:]]
        return Played._make(by_game + by_turn)

    def play(self, ids: range) -> Iterator[Played]:
        while ids:
            played = self._batch(ids)
            yield played
            ids = ids[len(played.ids) :]
