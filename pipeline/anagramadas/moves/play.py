"""Judge one move that a person names, such as `8H casa`: score it, or say why it is illegal."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from math import prod
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import N_, named, ngettext, quoted
from anagramadas.letters.folding import fold
from anagramadas.moves.board import (
    SQUARE,
    Board,
    Line,
    Word,
    board_of,
    board_text,
    face_of,
    rack_text,
    word_through,
)
from anagramadas.moves.generator.codes import BLANK, EMPTY, MOVE, NO_WORD, RACK_SIZE, Bytes, Structs
from anagramadas.moves.grid import DOT
from anagramadas.moves.layout import Premium, square_in_words
from anagramadas.moves.notices import warn_of_unplayable
from anagramadas.moves.position import Notation, Positions
from anagramadas.moves.vocabulary import Vocabulary
from anagramadas.racks.parse import split_tiles
from anagramadas.racks.tiles import BLANK as BLANK_MARK
from anagramadas.racks.tiles import TileSet
from anagramadas.tables.batch import Problems

PLAY = re.compile(rf"\s*({SQUARE})\s+(\S+)\s*")


class Play(NamedTuple):
    """A move as it was typed, with one of its `pieces` for each square."""

    text: str
    line: Line
    pieces: list[str]
    tiles: list[int | None]
    """None is a dot, which stands for a tile on the board."""


def _pieces(word: str, tiles: TileSet) -> list[str]:
    """Cut a word into its tiles, the longest first, each with any ? that is before it."""
    long_faces = sorted((face for face in tiles.faces if len(face) > 1), key=len, reverse=True)
    without_brackets = re.sub(r"[\[\]()]", "", word)
    one_tile = "|".join([*long_faces, "."])
    return re.findall(rf"\??(?:{one_tile})", without_brackets, re.IGNORECASE)


def parse_play(text: str, tiles: TileSet) -> Play:
    where = f"{named('play')} {quoted(text)}"
    found = PLAY.fullmatch(unicodedata.normalize("NFC", text))
    if not found:
        raise input_error(
            "{place} must be a square and a word: 8H casa goes across, and H8 casa down.",
            place=where,
        )
    square, word = found.groups()
    pieces = _pieces(word, tiles)
    for piece in pieces:
        if piece != DOT and fold(piece) not in tiles.faces:
            raise input_error(
                "{place}: the tile {tile!r} is not in {tiles}. Correct it.",
                place=where,
                tile=piece,
                tiles=tiles.name,
            )
    codes = [None if piece == DOT else tiles.faces.index(fold(piece)) for piece in pieces]
    return Play(text, Line.named(square), pieces, codes)


def new_tiles_of(move: dict[str, Any], board: Board, notation: Notation) -> Board:
    """Read a row of results back as the codes that its move puts on the board."""
    if move["word"] is None:
        return {}
    line = Line.named(move["square"])
    coded = pl.select(notation.tiles.code_word(pl.lit(fold(move["word"])))).item()
    played = iter(split_tiles(move["tiles"]))
    new_tiles = {}
    for offset, symbol in enumerate(coded):
        if line.cell(offset) not in board:
            is_blank = next(played) == BLANK_MARK
            new_tiles[line.cell(offset)] = notation.tiles.symbols.index(symbol) + BLANK * is_blank
    return new_tiles


def coded_move(move: dict[str, Any], rack: Bytes, notation: Notation) -> Structs:
    """Turn a row into a MOVE, with its score and its leave, but no tiles to lay."""
    coded = np.zeros(1, MOVE)
    coded["score"] = move["score"]
    coded["word"] = NO_WORD if move["word"] is None else 0
    taken = Counter(split_tiles(move["tiles"]))
    for place, code in enumerate(rack[rack != EMPTY].tolist()):
        tile = rack_text([code], notation.tiles)
        taken[tile] -= 1
        coded["kept"] |= (taken[tile] < 0) << place
    return coded


def _words_made(board: Board, new: Board, play: Play) -> list[Word]:
    """Return the main word, and then the cross-words."""
    after = board | new
    crosses = [word_through(after, cell, play.line.step[::-1]) for cell in new]
    return [word_through(after, *play.line), *(word for word in crosses if len(word.codes) > 1)]


def _as_held(new: Board) -> Counter[int]:
    """Count tiles as a rack holds them, where all blanks are alike."""
    return Counter(min(code, BLANK) for code in new.values())


@dataclass(frozen=True)
class Referee:
    """Judges one `play` in any position. With `any_word`, a word need not be playable."""

    notation: Notation
    vocabulary: Vocabulary
    play: Play
    any_word: bool
    leave_value: Callable[[Positions, list[int]], float] | None = None
    """If it is given, a row has `leave_value` and `equity` too."""

    def _new_tiles(self, board: Board) -> Board:
        """Lay the word on the board, and return the tiles that it adds. None is a blank yet."""
        layout = self.notation.layout
        new = {}
        for offset, tile in enumerate(self.play.tiles):
            row, column = cell = self.play.line.cell(offset)
            if not (0 <= row < layout.height and column < layout.width):
                raise input_error("It runs off the board; check its square and its direction.")
            square = square_in_words(row, column)
            if cell not in board and tile is None:
                message = N_("A dot stands for a tile on the board, and {square} has none.")
                raise input_error(message, square=square)
            if cell in board and tile not in (None, board[cell] % BLANK):
                raise input_error(
                    "The board has {tile} at {square}; check the word, its square and its "
                    "direction.",
                    tile=face_of(board[cell], self.notation.tiles).upper(),
                    square=square,
                )
            if cell not in board and tile is not None:
                new[cell] = tile
        return new

    def _require_a_legal_place(self, board: Board, new: Board) -> None:
        if not new:
            raise input_error("It adds no tile to the board.")
        if len(new) > RACK_SIZE:
            message = N_("It adds {count} tiles, and a rack holds {limit}.")
            raise input_error(message, count=len(new), limit=RACK_SIZE)
        main, *crosses = _words_made(board, new, self.play)
        if len(main.codes) > len(self.play.tiles):
            raise input_error(
                "With the tiles next to it, the word is {word} at {square}; give the whole word.",
                word=main.text(self.notation.tiles).upper(),
                square=main.line.name,
            )
        if len(main.codes) < 2:
            raise input_error("A word has at least two tiles; give the whole word.")
        centre = self.notation.layout.centre
        if not board and centre not in new:
            message = N_("The first word must cover the centre, {square}.")
            raise input_error(message, square=square_in_words(*centre))
        if board and not crosses and len(new) == len(main.codes):
            raise input_error("It touches no tile on the board; check its square.")

    def _case_marks_blanks(self, board: Board, new: Board, blanks_held: int) -> bool:
        """Tell whether lower case means a blank, as it does in our results."""
        first, *others = self.play.pieces
        if not all(piece.islower() for piece in others):
            return any(piece.isupper() for piece in self.play.pieces)
        # The word is like casa or Casa. A phone may have added that capital, so the rest counts as
        # blanks only if the board and the rack allow it, as when our result is Es.
        cells = [self.play.line.cell(offset) for offset in range(1, len(others) + 1)]
        are_blanks_on_board = all(board[cell] >= BLANK for cell in cells if cell in board)
        return first.isupper() and are_blanks_on_board and len(new.keys() & cells) <= blanks_held

    def _with_marked_blanks(self, board: Board, new: Board, blanks_held: int) -> Board:
        by_case = self._case_marks_blanks(board, new, blanks_held)
        marked = {
            self.play.line.cell(offset)
            for offset, piece in enumerate(self.play.pieces)
            if piece.startswith(BLANK_MARK) or (by_case and piece.islower())
        }
        return {cell: tile + BLANK * (cell in marked) for cell, tile in new.items()}

    def _from_the_rack(self, board: Board, new: Board, rack: Counter[int]) -> Board:
        """Use blanks for the tiles that the rack lacks, where they cost the fewest points."""
        lacking = _as_held(new) - rack
        spare_blanks = rack[BLANK] - _as_held(new)[BLANK]
        if lacking.total() > max(spare_blanks, 0):
            message = N_("The rack lacks {tiles}; correct the word or the rack.")
            if lacking[BLANK] and BLANK_MARK not in self.play.text:
                message = N_("The rack lacks {tiles}; among capitals, lower case is a blank.")
            raise input_error(message, tiles=rack_text([*lacking.elements()], self.notation.tiles))
        tried = [
            new | {cell: new[cell] + BLANK for cell in cells}
            for cells in combinations(new, lacking.total())
            if Counter(new[cell] for cell in cells) == lacking
        ]
        return max(tried, key=lambda tiles: self._score(board, tiles))

    def _word_score(self, word: Word, new: Board) -> int:
        premiums = [
            self.notation.layout.premiums[row][column] if (row, column) in new else Premium()
            for row, column in word.cells
        ]
        points = [0 if code >= BLANK else self.notation.tiles.points[code] for code in word.codes]
        letters = sum(each * premium.letter for each, premium in zip(points, premiums, strict=True))
        return letters * prod(premium.word for premium in premiums)

    def _score(self, board: Board, new: Board) -> int:
        bonus = self.notation.tiles.bonus if len(new) == RACK_SIZE else 0
        words = _words_made(board, new, self.play)
        return bonus + sum(self._word_score(word, new) for word in words)

    def _require_playable(self, words: list[Word]) -> None:
        unplayable = self.vocabulary.unplayable(words)
        if self.any_word:
            warn_of_unplayable(unplayable, self.notation.tiles)
        elif unplayable:
            cause = ngettext(
                "It makes {words}, which is not playable; correct it, or give {--any-word}.",
                "It makes {words}, which are not playable; correct it, or give {--any-word}.",
                len(unplayable),
                words=", ".join(word.text(self.notation.tiles).upper() for word in unplayable),
            )
            raise InputError(cause)

    def _spelled(self, word: Word) -> str:
        """Write a word as the generator does: with its accents, and its blanks in lower case."""
        plain = word.text(self.notation.tiles)
        accented = self.vocabulary.spelling(word) or plain
        pairs = zip(accented, plain, strict=True)
        return "".join(letter.lower() if tile.islower() else letter for letter, tile in pairs)

    def judged(self, position: Positions) -> dict[str, Any]:
        """Return the move's row in a lone position, or raise. An empty rack may hold any tiles."""
        tiles = self.notation.tiles
        board = board_of(position.boards[0], self.notation.layout)
        rack = Counter(code for code in position.racks[0].tolist() if code != EMPTY)
        new = self._new_tiles(board)
        self._require_a_legal_place(board, new)
        new = self._with_marked_blanks(board, new, rack[BLANK])
        if rack:
            new = self._from_the_rack(board, new, rack)
        main, *crosses = words = _words_made(board, new, self.play)
        self._require_playable(words)
        score = self._score(board, new)
        leave = [*(rack - _as_held(new)).elements()]
        row: dict[str, Any] = {
            "square": main.line.name,
            "word": self._spelled(main),
            "score": score,
            "tiles": rack_text([*new.values()], tiles),
            "leave": rack_text(leave, tiles),
            "crosses": " ".join(map(self._spelled, crosses)),
            "next": board_text(board | new, tiles, self.notation.layout),
        }
        if self.leave_value:
            value = self.leave_value(position, leave)
            row |= {"leave_value": value, "equity": round(score + value, 3)}
        return row

    def rows(self, positions: Positions, problems: Problems) -> pl.DataFrame:
        """Return the move's row for each position. One where it is illegal is a bad row."""
        rows = []
        for place, given in enumerate(positions.rows.iter_rows(named=True)):
            try:
                rows.append(given | self.judged(positions[place : place + 1]))
            except InputError as illegal:
                problems.add(given["line"], self.play.text, str(illegal))
        return pl.DataFrame(rows)
