"""Notices of positions with more of a tile than the game has, which are likely mistyped."""

import logging

import numpy as np

from anagramadas.moves.generator.codes import BLANK, EMPTY
from anagramadas.moves.position import Positions
from anagramadas.racks.tiles import TileSet

log = logging.getLogger(__name__)

MOST_NOTICES = 10
LOWER_CASE = " On a board, lower case is a blank."


class Surplus:
    """Tells of the first few such positions. `place` is where rows come from, as in `Problems`."""

    def __init__(self, tiles: TileSet, place: str) -> None:
        self._tiles = tiles
        self._place = place
        self._in_game = np.zeros(BLANK + 1, np.int64)
        self._in_game[: len(tiles.counts)] = tiles.counts
        self._in_game[BLANK] = tiles.blanks
        self._found = 0

    def _tell(self, line: int, tile: int, count: int) -> None:
        where = f"{self._place} {line}: the" if self._place else "The"
        what = "blanks" if tile == BLANK else f"{self._tiles.written[tile].upper()} tiles"
        log.warning(
            "%s board and rack have %d %s, and %s has %d.%s",
            *(where, count, what, self._tiles.name, self._in_game[tile]),
            LOWER_CASE if tile == BLANK else "",
        )

    def check(self, positions: Positions) -> None:
        codes = np.hstack([positions.boards, positions.racks])
        places = np.flatnonzero(codes != EMPTY)
        kinds = len(self._in_game)
        bins = places // codes.shape[1] * kinds + np.minimum(codes.ravel()[places], BLANK)
        counts = np.bincount(bins, minlength=len(codes) * kinds).reshape(-1, kinds)
        is_over = counts > self._in_game
        rows = np.flatnonzero(is_over.any(axis=1)).tolist()
        for row in rows[: max(MOST_NOTICES - self._found, 0)]:
            for tile in np.flatnonzero(is_over[row]).tolist():
                self._tell(positions.rows["line"][row], tile, counts[row, tile])
        self._found += len(rows)

    def sum_up(self) -> None:
        if self._found > MOST_NOTICES:
            notice = "In all, %s positions have more of some tile than %s has."
            log.warning(notice, f"{self._found:,}", self._tiles.name)
