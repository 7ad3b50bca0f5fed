"""From positions to result rows: run the generator, then spell its moves out."""

from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from anagramadas.moves.board import ACROSS, DOWN, EXCHANGE, PASS, Line
from anagramadas.moves.generator.codes import EMPTY, MOVE, NO_WORD, POINT, Bytes, Integers, Structs
from anagramadas.moves.generator.rack import BY_SCORE, RACK, Ranking, value_of_leave
from anagramadas.moves.generator.replay import Replay, replay_moves
from anagramadas.moves.generator.search import summarize, top_moves
from anagramadas.moves.generator.squares import Game, squares_of
from anagramadas.moves.layout import Layout
from anagramadas.moves.position import Notation, Positions
from anagramadas.moves.vocabulary import Vocabulary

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
    """Finds the moves of one game. Several threads may use it at once.

    `main_words` and `cross_words` tell which of the vocabulary's it may make. By default, all.
    """

    def __init__(
        self,
        notation: Notation,
        vocabulary: Vocabulary,
        main_words: NDArray[np.bool_] | None = None,
        cross_words: NDArray[np.bool_] | None = None,
        ranking: Ranking = BY_SCORE,
    ) -> None:
        tiles = notation.tiles
        every_word = vocabulary.common(None)
        self.notation = notation
        self.ranking = ranking
        self.game = Game(
            lexicon=vocabulary.index,
            may_be_main=every_word if main_words is None else main_words,
            may_be_cross=every_word if cross_words is None else cross_words,
            ranks=vocabulary.ranks,
            points=np.array(tiles.points, np.int64),
            bonus=tiles.bonus,
            min_bag_to_exchange=tiles.rules.exchange,
        )
        self._words = vocabulary.words
        self.squares, self._square_names = _squares(notation.layout)
        self._tile_letters = np.array([len(face) for face in tiles.faces], np.int64)

    def summary(self, positions: Positions) -> pl.DataFrame:
        """Return `position, moves, best, total`."""
        figures = summarize(self.game, self.squares, positions.boards, positions.racks)
        return positions.rows.hstack(
            pl.DataFrame(figures, ["moves", "best", "total"], orient="row")
        )

    def _spelled(self, words: Integers | pl.Series, blank_letters: Integers) -> pl.Series:
        return _lower_blanks(self._words["word"].gather(words), blank_letters)

    def _crosses(self, replay: Replay) -> pl.Series:
        words = replay.words[:, 1:]
        is_word = words != NO_WORD
        spelled = self._spelled(words[is_word], replay.blank_letters[:, 1:][is_word])
        crosses = pl.DataFrame({"move": np.nonzero(is_word)[0], "word": spelled}).set_sorted("move")
        joined = crosses.group_by("move").agg(WORD.str.join(" "))
        return pl.repeat("", len(words), eager=True).scatter(joined["move"], joined["word"])

    def leave_value(self, position: Positions, leave: list[int]) -> float:
        """Return the points that some of a lone position's tiles are worth if they are kept."""
        codes = np.array(sorted(leave), np.uint8)
        (unseen,) = self.notation.unseen(position)
        return value_of_leave(self.game, self.ranking, codes, unseen, np.zeros(1, RACK)) / POINT

    def spell(self, boards: Bytes, racks: Bytes, moves: Structs) -> pl.DataFrame:
        """Return `square, word, score, tiles, leave, crosses, leave_value, equity`."""
        replay = replay_moves(self.game, self.squares, boards, racks, moves, self._tile_letters)
        wordless = np.flatnonzero(moves["word"] == NO_WORD)
        is_pass = (replay.played[wordless] == EMPTY).all(axis=1)
        squares = self._square_names.gather(moves["start"])
        words = pl.Series(replay.words[:, 0]).scatter(wordless, None)
        columns = {
            "square": squares.scatter(wordless, pl.Series(np.where(is_pass, PASS, EXCHANGE))),
            "word": self._spelled(words, replay.blank_letters[:, 0]),
            "score": moves["score"],
            "tiles": self.notation.rack_texts(replay.played),
            "leave": self.notation.rack_texts(replay.leave),
            "crosses": self._crosses(replay),
            "leave_value": (moves["equity"] - POINT * moves["score"]) / POINT,
            "equity": moves["equity"] / POINT,
        }
        return pl.DataFrame(columns)

    def moves(self, positions: Positions, top: int) -> pl.DataFrame:
        """Return the top moves, each as `spell` gives it and with its `position`."""
        arrays = (positions.boards, positions.racks)
        unseen = self.notation.unseen(positions) if self.ranking.may_exchange else None
        parts = top_moves(self.game, self.squares, *arrays, top, self.ranking, unseen)
        moves = np.concatenate([*parts], dtype=MOVE)
        rows: pl.DataFrame = positions.rows[moves["position"]]
        return rows.hstack(self.spell(*arrays, moves))
