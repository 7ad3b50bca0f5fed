"""A game against the computer. The client keeps it, and sends it with each turn."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from anagramadas.games import opponent
from anagramadas.racks.tiles import MAX_IN_A_RULE
from anagramadas.web.answers import Fields, answer, rows_of
from anagramadas.web.jobs import OpenCorpus
from anagramadas.web.routes.moves import BoardText, Play, Tiles

MAX_SCORE = 10**9
Rack = Annotated[str, Field(max_length=100)]
Score = Annotated[int, Field(ge=-MAX_SCORE, le=MAX_SCORE)]
InARow = Annotated[int, Field(ge=0, le=MAX_IN_A_RULE)]

router = APIRouter(prefix="/api/games", tags=["games"])


class Start(Fields):
    tiles: Tiles | None = None
    seed: Annotated[int, Field(description="It decides the draws, so change it each turn.")] = 0
    mover: Annotated[int, Field(description="0 or 1, a place in racks and scores")] = 0
    level: Annotated[str | None, Field(examples=[*opponent.LEVELS])] = None


class Turn(Start):
    board: Annotated[BoardText, Field(description="CGP")]
    racks: tuple[Rack, Rack]
    scores: tuple[Score, Score]
    scoreless: Annotated[InARow, Field(description="Turns in a row with no word")] = 0
    passes: Annotated[InARow, Field(description="Passes in a row")] = 0
    play: Play = None
    exchange: Annotated[Rack | None, Field(description="The tiles thrown; none is a pass")] = None


@router.post("/start", responses=rows_of(opponent.GAME))
def start_game(asked: Start, corpus: OpenCorpus) -> Response:
    """Deal two racks."""
    options = opponent.StartOptions(corpus=corpus, **asked.model_dump())
    return answer(lambda: opponent.start_game(options))


@router.post("/turn", responses=rows_of(opponent.TURN))
def take_turn(asked: Turn, corpus: OpenCorpus) -> Response:
    """The mover's `play` or `exchange`, or the computer's move at a `level`; and the game after."""
    options = opponent.TurnOptions(corpus=corpus, **asked.model_dump())
    return answer(lambda: opponent.take_turn(options))
