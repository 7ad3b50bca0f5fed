"""Notices about positions that no game could reach, which are probably mistyped."""

import numpy as np

from anagramadas.base.messages import N_, _
from anagramadas.base.notices import notify, warn
from anagramadas.moves.generator.codes import BLANK, EMPTY, Bytes
from anagramadas.moves.layout import Layout, square_in_words
from anagramadas.moves.position import Notation, Positions
from anagramadas.tables.batch import Problems

MAX_NOTICES = 10


def warn_of_strays(board: list[list[int]], layout: Layout, name: str) -> None:
    """Point out tiles that are not joined to the centre, as when a word is out of place."""
    strays = {(row, column) for row, column in np.argwhere(np.array(board) != EMPTY).tolist()}
    if strays and layout.centre not in strays:
        centre = square_in_words(*layout.centre)
        warn(
            "{file} has no tile on the centre, {square}. Check that the words are in their places.",
            file=name,
            square=centre,
        )
        return
    reached = [layout.centre]
    while reached:
        row, column = reached.pop()
        if (row, column) in strays:
            strays.remove((row, column))
            reached += [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    if strays:
        warn(
            "In {file}, the tile at {square} is not joined to the rest. "
            "Check that the words are in their places.",
            file=name,
            square=square_in_words(*min(strays)),
        )


class Notices:
    """Checks a batch as it streams past. `problems` knows where its rows come from."""

    def __init__(self, notation: Notation, problems: Problems) -> None:
        tiles = notation.tiles
        self._tiles = tiles
        self._layout = notation.layout
        self._problems = problems
        self._digraphs_to_watch = [
            face for face in tiles.faces if len(face) == 2 and set(face) <= set(tiles.faces)
        ]
        self._in_game = np.zeros(BLANK + 1, np.int64)
        self._in_game[: len(tiles.counts)] = tiles.counts
        self._in_game[BLANK] = tiles.blanks
        self._found = 0

    def _warn_of_surplus(self, line: int, tile: int, count: int) -> None:
        values = {"count": count, "tiles": self._tiles.name, "limit": self._in_game[tile]}
        if tile == BLANK:
            notice = N_(
                "The board and rack have {count} blanks, and {tiles} has {limit}. "
                "On a board, lower case is a blank."
            )
        else:
            notice = N_("The board and rack have {count} {tile} tiles, and {tiles} has {limit}.")
            values["tile"] = self._tiles.written[tile].upper()
        notify(self._problems.located(line, _(notice, **values)))

    def _check_counts(self, positions: Positions) -> None:
        codes = np.hstack([positions.boards, positions.racks])
        places = np.flatnonzero(codes != EMPTY)
        kinds = len(self._in_game)
        bins = places // codes.shape[1] * kinds + np.minimum(codes.ravel()[places], BLANK)
        counts = np.bincount(bins, minlength=len(codes) * kinds).reshape(-1, kinds)
        is_over = counts > self._in_game
        rows = np.flatnonzero(is_over.any(axis=1)).tolist()
        for row in rows[: max(MAX_NOTICES - self._found, 0)]:
            for tile in np.flatnonzero(is_over[row]).tolist():
                self._warn_of_surplus(positions.rows["line"][row], tile, counts[row, tile])
        self._found += len(rows)

    def _check_digraph(self, positions: Positions, tiles: Bytes, face: str) -> None:
        """Warn, once, of a digraph's letters on two squares. No word can be made through them."""
        first, second = (tiles == self._tiles.faces.index(letter) for letter in face)
        across = first[:, :, :-1] & second[:, :, 1:]
        down = first[:, :-1] & second[:, 1:]
        places = np.argwhere(across if across.any() else down)
        if not len(places):
            return
        position, row, column = places[0].tolist()
        self._digraphs_to_watch.remove(face)
        notice = _(
            "The board has {tile} as two tiles at {square}, and no word does. "
            "The one tile is typed [{tile}].",
            tile=face.upper(),
            square=square_in_words(row, column),
        )
        notify(self._problems.located(positions.rows["line"][position], notice))

    def check(self, positions: Positions) -> None:
        self._check_counts(positions)
        if not self._digraphs_to_watch:
            return
        shape = (len(positions), self._layout.height, self._layout.width)
        tiles = np.where(positions.boards == EMPTY, EMPTY, positions.boards % BLANK).reshape(shape)
        for face in [*self._digraphs_to_watch]:
            self._check_digraph(positions, tiles, face)

    def sum_up(self) -> None:
        if self._found > MAX_NOTICES:
            warn(
                "In all, {found:,} positions have more of some tile than {tiles} has.",
                found=self._found,
                tiles=self._tiles.name,
            )
