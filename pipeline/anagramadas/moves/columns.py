"""The columns of a move, in a list of moves and in a stored game."""

import polars as pl

MOVES = pl.Schema(
    {
        "position": pl.String,
        "square": pl.String,
        "word": pl.String,
        "score": pl.Int64,
        "tiles": pl.String,
        "leave": pl.String,
        "crosses": pl.String,
    }
)
EQUITY_COLUMNS = pl.Schema({"leave_value": pl.Float64, "equity": pl.Float64})
