"""The options of `moves`, and the columns that they ask for."""

from dataclasses import dataclass
from typing import Annotated

import polars as pl

from anagramadas.base import validation
from anagramadas.base.errors import input_error
from anagramadas.base.messages import named
from anagramadas.moves.columns import EQUITY_COLUMNS, MOVES
from anagramadas.moves.typed_board import PositionOptions

SCORE, EQUITY, SIMULATION, ENDGAME = "score", "equity", "simulation", "endgame"
LOOK_AHEADS = (SIMULATION, ENDGAME)
BEST_LINE = "best_line"
"""The working name of the column `line`, since a batch numbers its rows under that name."""
RANK_COLUMNS = {
    SCORE: pl.Schema(),
    EQUITY: EQUITY_COLUMNS,
    SIMULATION: pl.Schema({**EQUITY_COLUMNS, "win": pl.Float64(), "spread": pl.Float64()}),
    ENDGAME: pl.Schema({"value": pl.Int64, BEST_LINE: pl.String, "exact": pl.Boolean}),
}
NEXT = pl.Schema({"next": pl.String})
SUMMARY = pl.Schema({"position": pl.String, "moves": pl.Int64, "best": pl.Int64, "total": pl.Int64})
USUAL_TOP = 20
# For each position. An endgame is given longer, since it stops once it is solved.
USUAL_SECONDS = {SIMULATION: 3, ENDGAME: 15}


def as_published(rows: pl.DataFrame) -> pl.DataFrame:
    """Rename BEST_LINE to `line`. A kept column that is called `line` becomes `line_2`."""
    return rows.rename({BEST_LINE: "line", "line": "line_2"}, strict=False)


@dataclass(frozen=True, kw_only=True)
class MoveOptions(PositionOptions):
    top: validation.Count = USUAL_TOP
    rank: Annotated[str, validation.one_of(RANK_COLUMNS)] = SCORE
    leaves: validation.GameFile = None
    summary: bool = False
    play: validation.OptionalString = None
    any_word: bool = False
    min_frequency: validation.Frequency = None
    seconds: Annotated[float | None, validation.number(0)] = None
    iterations: validation.Positive = None
    seed: validation.Seed = 0
    workers: validation.Workers = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.play is not None and self.summary:
            raise input_error("Give {--play} or {--summary}, not both.")
        if self.play is None and self.any_word:
            raise input_error("{--any-word} is for the move that you give with {--play}.")
        if self.rank != SCORE and self.summary:
            raise input_error("{--summary} counts scores alone. Leave it out, or {--rank}.")
        if self.leaves is not None and not self.by_equity:
            raise input_error("{--leaves} is for {rank}. Add that.", rank=named("rank", EQUITY))
        for option in ("seconds", "iterations", "scores"):
            if getattr(self, option) is not None and not self.looks_ahead:
                raise input_error(
                    "{option} is for {simulation} or {endgame}. Add one of them.",
                    option=named(option),
                    simulation=named("rank", SIMULATION),
                    endgame=named("rank", ENDGAME),
                )

    @property
    def by_equity(self) -> bool:
        return self.rank in (EQUITY, SIMULATION)

    @property
    def looks_ahead(self) -> bool:
        return self.rank in LOOK_AHEADS

    @property
    def time_limit(self) -> float | None:
        """With only `iterations` there is none, so that the result is repeatable."""
        has_a_budget = self.seconds is not None or self.iterations is not None
        return self.seconds if has_a_budget else USUAL_SECONDS[self.rank]

    @property
    def schema(self) -> pl.Schema:
        if self.summary:
            return SUMMARY
        return pl.Schema(
            {**MOVES, **RANK_COLUMNS[self.rank], **({} if self.play is None else NEXT)}
        )

    @property
    def max_rows(self) -> int:
        """Return how many rows one position may give."""
        return 1 if self.summary else self.top or validation.MAX_WHOLE

    @property
    def needs_a_rack(self) -> bool:
        # A rival's move is made from a rack that we can't see.
        return self.play is None or self.rank != SCORE
