"""Read what a look-ahead needs from the rest of a position's CGP, and check that it can start."""

from collections import Counter

import numpy as np

from anagramadas.advice.options import ENDGAME, SIMULATION
from anagramadas.base.errors import input_error
from anagramadas.base.messages import N_, _, named, quoted
from anagramadas.games.lookahead.situation import Situation
from anagramadas.moves.board import rack_text
from anagramadas.moves.generator.codes import EMPTY, RACK_SIZE
from anagramadas.moves.position import LaterFields, Notation, Positions, scores_in
from anagramadas.racks.tiles import MAX_IN_A_RULE


def _lead(scores: str) -> int:
    if not scores:
        return 0
    if not (both := scores_in(scores)):
        message = N_("The scores are {scores}; write yours and then the rival's, as in 41/37.")
        raise input_error(message, scores=quoted(scores))
    return both[0] - both[1]


def _require_an_endgame(
    position: Positions, unseen: list[int], rival: str, notation: Notation
) -> None:
    tiles = notation.tiles
    surplus = (position.tile_counts()[0] - notation.tile_counts).clip(min=0)
    if surplus.any():
        raise input_error(
            "The tiles don't add up: beyond those of {tiles}, the board and the rack have "
            "{surplus}; correct them, or change {--tiles}.",
            tiles=tiles.name,
            surplus=rack_text(np.arange(len(surplus)).repeat(surplus).tolist(), tiles),
        )
    if len(unseen) > RACK_SIZE:
        raise input_error(
            "It is not an endgame: {count} tiles are unseen and the rival holds {limit} at most, "
            "so the bag is not empty; add any that you left out, or give {simulation}.",
            count=len(unseen),
            limit=RACK_SIZE,
            simulation=named("rank", SIMULATION),
        )
    if not rival:
        return
    (codes,) = notation.racks_of([rival], _("The rival's rack")).tolist()
    if Counter(code for code in codes if code != EMPTY) != Counter(unseen):
        raise input_error(
            "The tiles don't add up: the rival's rack is {given}, and the unseen tiles are "
            "{unseen}; correct the board or the racks.",
            given=rack_text(codes, tiles),
            unseen=rack_text(unseen, tiles),
        )


def situation_of(position: Positions, notation: Notation, rank: str) -> Situation:
    """Read a lone position, or raise. A simulation does not look at the rival's rack."""
    fields = LaterFields.of(position.rows["position"].item())
    scoreless = min(fields.scoreless, MAX_IN_A_RULE)
    board, rack = position.boards[0], position.racks[0]
    situation = Situation.of(notation, board, rack, _lead(fields.scores), scoreless, passes=0)
    if not len(situation.unseen):
        raise input_error(
            "No tile is left for the rival, so the game is over or the tiles don't add up; "
            "check the board and the rack."
        )
    if rank == ENDGAME:
        _require_an_endgame(position, situation.unseen.tolist(), fields.rival, notation)
    # CGP counts exchanges and passes together, and with an empty bag there are only passes.
    return situation if situation.bag else situation._replace(passes=scoreless)
