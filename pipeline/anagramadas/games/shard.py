"""One shard of a run: play some games, and write them and their turns as Parquet."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
import pyarrow as pa

from anagramadas.base.jit import kernel
from anagramadas.games.selfplay import Match, Played
from anagramadas.games.state import ENDINGS
from anagramadas.games.store import TABLES
from anagramadas.moves.board import square_text
from anagramadas.moves.generator.codes import EMPTY, Bytes
from anagramadas.moves.player import Player
from anagramadas.moves.position import Notation
from anagramadas.shards.folder import Folder
from anagramadas.shards.ledger import Shard
from anagramadas.shards.tables import Draft, parquet_writers
from anagramadas.tables.batch import Table
from anagramadas.tables.read.grids import scan_lines

ARROW_SCHEMAS = {
    table: pl.DataFrame(schema=schema).to_arrow(compat_level=pl.CompatLevel.oldest()).schema
    for table, schema in TABLES.items()
}
DICTIONARY_COLUMNS = ["ending", "turn", "player", "bag", "square", "score"]
SLASH, NEWLINE = b"/\n"


@kernel
def _write_boards(boards: Bytes, width: int, pieces: Bytes, text: Bytes) -> int:
    """Write a line for each board, and return the bytes written.

    `pieces` has the text of each code, and after EMPTY that of each gap, padded with zeros.
    """
    size = 0
    for board in boards:
        for row in range(0, len(board), width):
            cell = row
            while cell < row + width:
                gap = 0
                while cell + gap < row + width and board[cell + gap] == EMPTY:
                    gap += 1
                for byte in pieces[board[cell] + gap]:
                    text[size] = byte
                    size += byte != 0
                cell += max(gap, 1)
            text[size] = SLASH
            size += 1
        text[size - 1] = NEWLINE
    return size


def _board_texts(boards: Bytes, notation: Notation) -> pl.Series:
    """Write boards in CGP. In polars, this took a quarter of a run's time."""
    tiles, layout = notation.tiles, notation.layout
    texts = {code: square_text(code, tiles) for code in notation.codes.values() if code != EMPTY}
    texts |= {EMPTY + gap: str(gap) for gap in range(1, layout.width + 1)}
    padded = np.array([texts.get(code, "").encode() for code in range(max(texts) + 1)])
    pieces = padded.view(np.uint8).reshape(len(padded), -1)
    text = np.empty(boards.size * (padded.itemsize + 1), np.uint8)
    size = _write_boards(boards, layout.width, pieces, text)
    return scan_lines(text[:size].tobytes(), "board").collect().to_series()


def _games(played: Played) -> pl.DataFrame:
    """Players are numbered from 1, so a draw's winner is 0."""
    columns = {
        "game_id": played.ids,
        "first": played.ids % 2 + 1,
        "score_1": played.ends["scores"][:, 0],
        "score_2": played.ends["scores"][:, 1],
        "turns": played.turns,
        "winner": played.ends["winner"] + 1,
        "ending": pl.Series(ENDINGS).gather(played.ends["ending"]),
    }
    return pl.DataFrame(columns)


def _turns(played: Played, player: Player) -> pl.DataFrame:
    states = played.states
    every_turn = np.arange(len(states))
    mover = states["mover"]
    racks = states["racks"][every_turn, mover]
    columns = {
        "game_id": played.ids.repeat(played.turns),
        "turn": every_turn + 1 - (played.turns.cumsum() - played.turns).repeat(played.turns),
        "player": mover + 1,
        "bag": states["bag"],
        "board": _board_texts(played.boards, player.notation),
        "rack": player.notation.rack_texts(racks),
        "rival_rack": player.notation.rack_texts(states["racks"][every_turn, 1 - mover]),
        "own_score": states["scores"][every_turn, mover],
        "rival_score": states["scores"][every_turn, 1 - mover],
        "scoreless": states["scoreless"],
    }
    fields = ("board", "rack", "rival_rack", "own_score", "rival_score", "scoreless")
    before = pl.DataFrame(columns).with_columns(position=pl.format("{} {}/{} {}/{} {}", *fields))
    return before.hstack(player.spell(played.boards, racks, played.moves))


@dataclass(frozen=True)
class Playing:
    """A `shards.executors.Job`."""

    folder: Folder
    match: Match

    @property
    def tables(self) -> list[str]:
        return list(TABLES)

    def write(self, shard: Shard, drafts: Mapping[str, Draft]) -> Generator[None, None, None]:
        """Write a row group at a time, so that memory doesn't depend on the shard's size."""
        options = {"write_statistics": ["game_id"], "use_dictionary": DICTIONARY_COLUMNS}
        with parquet_writers(drafts, ARROW_SCHEMAS, **options) as writers:
            for played in self.match.play(range(shard.start, shard.stop)):
                frames = {"games": _games(played), "turns": _turns(played, self.match.player)}
                for table, frame in frames.items():
                    rows = Table(TABLES[table], [frame]).collect()
                    writers[table].write_table(pa.table(rows).cast(ARROW_SCHEMAS[table]))
                yield
