"""Notices about positions that no game could reach, which are probably mistyped."""

import numpy as np

from anagramadas.base.messages import N_, _
from anagramadas.base.notices import notify, warn
from anagramadas.moves.board import Board, Word, board_of, words_on
from anagramadas.moves.generator.codes import BLANK, EMPTY, Bytes
from anagramadas.moves.layout import Layout, square_in_words
from anagramadas.moves.position import Notation, Positions
from anagramadas.moves.vocabulary import Vocabulary
from anagramadas.racks.tiles import TileSet
from anagramadas.tables.batch import Problems

MAX_NOTICES = 10


def _warn_of_strays(board: Board, layout: Layout) -> None:
    """Point out tiles that are not joined to the centre, as when a word is out of place."""
    strays = set(board)
    if strays and layout.centre not in strays:
        warn(
            "The board has no tile on the centre, {square}. "
            "Check that the words are in their places.",
            square=square_in_words(*layout.centre),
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
            "On the board, the tile at {square} is not joined to the rest. "
            "Check that the words are in their places.",
            square=square_in_words(*min(strays)),
        )


def warn_of_unplayable(words: list[Word], tiles: TileSet) -> None:
    for word in words:
        warn(
            "{word} at {name} is not playable. Check its letters and its place.",
            word=word.text(tiles).upper(),
            name=word.line.name,
        )


class Notices:
    """Checks a batch as it streams past. `problems` knows where its rows come from.

    A lone position was probably typed, so it is looked at more closely. Its words are checked only
    if there is a `vocabulary`.
    """

    def __init__(
        self, notation: Notation, problems: Problems, vocabulary: Vocabulary | None = None
    ) -> None:
        tiles = notation.tiles
        self._tiles = tiles
        self._layout = notation.layout
        self._problems = problems
        self._vocabulary = vocabulary
        self._digraphs_to_watch = [
            face for face in tiles.faces if len(face) == 2 and set(face) <= set(tiles.faces)
        ]
        self._in_game = notation.tile_counts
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
        counts = positions.tile_counts()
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

    def _check_typed(self, board: Board) -> None:
        _warn_of_strays(board, self._layout)
        if self._vocabulary:
            warn_of_unplayable(self._vocabulary.unplayable(words_on(board)), self._tiles)

    def check(self, positions: Positions) -> None:
        if self._problems.is_of_a_lone_item and len(positions):
            self._check_typed(board_of(positions.boards[0], self._layout))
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
