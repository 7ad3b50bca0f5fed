"""A run of games as it is stored, and opened for reading. docs/formats.md describes it."""

import polars as pl

from anagramadas.base.files import StrPath
from anagramadas.base.messages import N_, _, for_caller
from anagramadas.base.validation import a_path
from anagramadas.moves.columns import EQUITY_COLUMNS, MOVES
from anagramadas.reports.intervals import wilson
from anagramadas.shards.folder import folder_at
from anagramadas.shards.manifest import Manifest, RunFormat
from anagramadas.shards.tables import StoredTables

FORMAT = RunFormat(
    name="anagramadas games",
    version=1,
    items="games",
    recorded={
        "games": int,
        "names": {"players": list, "tiles": str, "layout": str, "corpus": str},
        "settings": {
            "seed": int,
            "tiles": dict,
            "layout": list,
            "players": list,
            "weights": dict,
            "words": str,
        },
    },
    other_kind=N_("{folder} holds something other than a run of games. Choose another folder."),
    too_few=N_(
        "{folder} already reaches {reached:,} games, more than {option}. "
        "Ask for at least that many, or choose another folder."
    ),
)
GAMES = pl.Schema(
    {
        "game_id": pl.Int64,
        "first": pl.Int32,
        "score_1": pl.Int64,
        "score_2": pl.Int64,
        "turns": pl.Int32,
        "winner": pl.Int32,
        "ending": pl.String,
    }
)
TURNS = pl.Schema(
    {
        "game_id": pl.Int64(),
        "turn": pl.Int32(),
        "player": pl.Int32(),
        "rack": pl.String(),
        "bag": pl.Int32(),
        **MOVES,
        **EQUITY_COLUMNS,
    }
)
TABLES = {"games": GAMES, "turns": TURNS}
SUMMARY = pl.Schema(
    {
        "player": pl.String,
        "games": pl.Int64,
        **dict.fromkeys(["wins", "low", "high", "score", "turns"], pl.Float64),
    }
)


def _how_to_repair() -> str:
    return for_caller(
        command=_("Run the `games play` command that made it again to repair it."),
        python=_("Repeat the call to play_games that made it to repair it."),
    )


class Games:
    """The games that a run had finished when it was opened. Every file read is checked."""

    location: str
    manifest: Manifest

    def __init__(self, location: StrPath) -> None:
        folder = folder_at(location)
        self.location = folder.location
        self.manifest = FORMAT.require_manifest(folder, location, maker="play_games")
        self._tables = StoredTables(folder, TABLES, _how_to_repair)

    @property
    def games_done(self) -> int:
        return self._tables.items

    @property
    def finished(self) -> bool:
        """Whether all the games that were asked for are there."""
        return bool(self.games_done >= self.manifest["games"])

    def games(self) -> pl.LazyFrame:
        """Return `game_id, first, score_1, score_2, turns, winner, ending`."""
        return self._tables.scan("games")

    def turns(self) -> pl.LazyFrame:
        """Return `game_id, turn, player, rack, bag`, and the move as `moves` gives it by equity."""
        return self._tables.scan("turns")

    def summary(self) -> pl.DataFrame:
        """Return `player, games, wins, low, high, score, turns`, with a row for each player.

        `wins` is a share, in which a draw is half a win, and `low` to `high` is its 95% interval.
        `score` is the player's mean, and `turns` the mean for both together.
        """
        count = self.games_done
        if not count:
            return pl.DataFrame(schema=SUMMARY)
        first_wins = pl.col("winner").replace_strict({1: 1.0, 0: 0.5, 2: 0.0})
        plan = self.games().select(first_wins, "score_1", "score_2", pl.col("turns").cast(pl.Int64))
        wins, *scores, turns = plan.sum().collect(engine="streaming").row(0)
        players = self.manifest["names"]["players"]
        rows = []
        for name, won, score in zip(players, (wins, count - wins), scores, strict=True):
            low, high = pl.select(wilson(pl.lit(won), count)).row(0)
            rows.append((name, count, won / count, low, high, score / count, turns / count))
        return pl.DataFrame(rows, SUMMARY, orient="row")

    def __repr__(self) -> str:
        return f"Games({self.location!r})"


def open_games(location: StrPath) -> Games:
    """Open the run of games in a folder or at an fsspec URL."""
    return Games(a_path("location", location))
