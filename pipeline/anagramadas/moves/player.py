"""From positions to result rows: run the generator, then sort its moves and spell them out."""

from functools import lru_cache

import numpy as np
import polars as pl

from anagramadas.moves.board import ACROSS, DOWN, Line, rack_text
from anagramadas.moves.generator.codes import BLANK, WALL, Bytes, Integers, Structs
from anagramadas.moves.generator.index import NO_WORD
from anagramadas.moves.generator.replay import Replay, replay_moves
from anagramadas.moves.generator.scoring import MOVE
from anagramadas.moves.generator.search import summarize, top_moves
from anagramadas.moves.generator.squares import Game, squares_of
from anagramadas.moves.layout import Layout
from anagramadas.moves.position import Notation, Positions
from anagramadas.moves.vocabulary import Vocabulary
from anagramadas.tables.coded import joined_lines

WORD = pl.col("word")
BLANKS = pl.col("blanks")


@lru_cache(maxsize=8)
def _squares(layout: Layout) -> tuple[Structs, pl.Series]:
    """Return the generator's squares, and the name of a move from each: 8D across, and D8 down."""
    premiums = np.array(layout.premiums)
    squares = squares_of(premiums[..., 0], premiums[..., 1], layout.centre)
    names = []
    for place, (cell, twin) in enumerate(squares[["cell", "twin"]].tolist()):
        names.append(Line(divmod(cell, layout.width), ACROSS if place < twin else DOWN).name)
    return squares, pl.Series(names)


def _lower_blanks(words: pl.Series, blank_letters: Integers) -> pl.Series:
    """Put in lower case the letters whose bits are set, one letter of each word at a time."""
    rows = np.flatnonzero(blank_letters)
    if not len(rows):
        return words
    bits = blank_letters[rows]
    place = BLANKS.bitwise_trailing_zeros()
    letter = WORD.str.slice(place, 1).str.to_lowercase()
    lowered = pl.DataFrame({"word": words.gather(rows), "blanks": bits}).select(
        WORD.str.head(place) + letter + WORD.str.slice(place + 1)
    )
    return words.scatter(rows, _lower_blanks(lowered.to_series(), bits & (bits - 1)))


class Player:
    """Finds the moves of one game. Several threads may use it at once."""

    def __init__(
        self, notation: Notation, vocabulary: Vocabulary, min_frequency: float | None
    ) -> None:
        tiles = notation.tiles
        is_common = np.ones(vocabulary.words.height, bool)
        if min_frequency:
            is_common &= vocabulary.words["per_million"].fill_null(0).to_numpy() >= min_frequency
        self.game = Game(
            lexicon=vocabulary.index,
            may_be_main=is_common,
            points=np.array(tiles.points, np.int64),
            bonus=tiles.bonus,
        )
        self._words = vocabulary.words
        self.squares, self._square_names = _squares(notation.layout)
        self._tile_letters = np.array([len(face) for face in tiles.faces], np.int64)
        texts = {code: rack_text([code], tiles) for code in (*range(len(tiles.faces)), BLANK)}
        texts[WALL] = "\n"
        self._tile_texts = [texts.get(code, "") for code in range(WALL + 1)]

    def summary(self, positions: Positions) -> pl.DataFrame:
        """Return `position, moves, best, total`."""
        figures = summarize(self.game, self.squares, positions.boards, positions.racks)
        return positions.rows.hstack(
            pl.DataFrame(figures, ["moves", "best", "total"], orient="row")
        )

    def _best_first(self, moves: Structs, top: int) -> Structs:
        keys = pl.DataFrame(
            {name: moves[name] for name in ("position", "score", "start", "blanks")}
        )
        ranked = keys.with_columns(self._words["rank"].gather(moves["word"])).with_row_index("row")
        in_order = ranked.sort("position", -pl.col("score"), "rank", "start", "blanks")
        # A move is among the top ones if the row that many above it is another position's.
        is_top = pl.col("position").shift(min(top, len(moves))).ne_missing(pl.col("position"))
        return moves[in_order.filter(is_top)["row"].to_numpy()]

    def _spelled(self, words: Integers, blank_letters: Integers) -> pl.Series:
        return _lower_blanks(self._words["word"].gather(words), blank_letters)

    def _tiles(self, codes: Bytes) -> pl.Series:
        line_ends = np.full((len(codes), 1), WALL, np.uint8)
        return joined_lines(self._tile_texts, np.hstack([codes, line_ends]))

    def _crosses(self, replay: Replay) -> pl.Series:
        words = replay.words[:, 1:]
        is_word = words != NO_WORD
        spelled = self._spelled(words[is_word], replay.blank_letters[:, 1:][is_word])
        crosses = pl.DataFrame({"move": np.nonzero(is_word)[0], "word": spelled}).set_sorted("move")
        joined = crosses.group_by("move").agg(WORD.str.join(" "))
        return pl.repeat("", len(words), eager=True).scatter(joined["move"], joined["word"])

    def moves(self, positions: Positions, top: int) -> pl.DataFrame:
        """Return `position, square, word, score, tiles, leave, crosses` for the top moves."""
        arrays = (self.squares, positions.boards, positions.racks)
        parts = [self._best_first(part, top) for part in top_moves(self.game, *arrays, top)]
        moves = np.concatenate(parts, dtype=MOVE)
        replay = replay_moves(self.game, *arrays, moves, self._tile_letters)
        rows: pl.DataFrame = positions.rows[moves["position"]]
        return rows.with_columns(
            square=self._square_names.gather(moves["start"]),
            word=self._spelled(replay.words[:, 0], replay.blank_letters[:, 0]),
            score=pl.Series(moves["score"]),
            tiles=self._tiles(replay.played),
            leave=self._tiles(replay.leave),
            crosses=self._crosses(replay),
        )
