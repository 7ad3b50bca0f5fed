"""A plain game on top of the plain solver: the bag, equity, the endings, and a minimax."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import combinations

from tests.moves.plain import ACROSS, DOWN, Game, cgp, written
from tests.support import tiles_of

UNACCENTED = str.maketrans("áéíóúüÁÉÍÓÚÜ", "aeiouuAEIOUU")


def by_weights(weights, leave):
    """Add up the weights of the features that a leave has."""
    vowels = sum(tile in ("A", "E", "I", "O", "U") for tile in leave)
    blanks = leave.count("?")
    balance = f"vowels={vowels} consonants={len(leave) - vowels - blanks} blanks={blanks}"
    held = [
        name for name in weights if "=" not in name and not Counter(tiles_of(name)) - Counter(leave)
    ]
    return sum(weights.get(name, 0) for name in [*held, balance])


@dataclass
class Table:
    """A game under way. The players are 1 and 2, and the bag is whatever is nowhere else."""

    game: Game
    tiles: Counter
    rules: dict
    racks: dict
    mover: int
    board: dict = field(default_factory=dict)
    scores: dict = field(default_factory=lambda: {1: 0, 2: 0})
    history: list = field(default_factory=list)

    @property
    def rival(self):
        return 3 - self.mover

    @property
    def bag(self):
        on_board = ["?" if tile.islower() else tile for tile in self.board.values()]
        seen = Counter([*on_board, *self.racks[1], *self.racks[2]])
        assert seen <= self.tiles
        return self.tiles - seen

    def in_order(self, tiles):
        return written(sorted(tiles, key=[*self.game.points, "?"].index))

    def points(self, tiles):
        return sum(self.game.points.get(tile, 0) for tile in tiles)

    def in_a_row(self, *kinds):
        others = [place for place, kind in enumerate(self.history[::-1]) if kind not in kinds]
        return min(others, default=len(self.history))

    def position(self):
        size = len(self.game.layout), len(self.game.layout[0])
        board = cgp(self.board, [], *size)
        racks = "/".join(self.in_order(self.racks[each]) for each in (self.mover, self.rival))
        scores = f"{self.scores[self.mover]}/{self.scores[self.rival]}"
        return f"{board}{racks} {scores} {self.in_a_row('exchange', 'pass')}"

    def moves(self):
        """Return every move and exchange, or else a pass, as `moves` writes them."""
        rack, bag = self.racks[self.mover], self.bag.total()
        moves = self.game.moves(self.board, rack)
        sizes = range(1, min(len(rack), bag) + 1) if bag >= self.rules["exchange"] else []
        for thrown in {tuple(sorted(some)) for size in sizes for some in combinations(rack, size)}:
            kept = (Counter(rack) - Counter(thrown)).elements()
            moves.append(("exchange", None, 0, self.in_order(thrown), self.in_order(kept), ""))
        return moves or [("pass", None, 0, "", self.in_order(rack), "")]

    def leave_value(self, leave, value_of):
        kept = tiles_of(leave)
        if self.bag:
            return value_of(kept) if 0 < len(kept) < 7 else 0
        return -2 * self.points(kept) - 10 if kept else 2 * self.points(self.racks[self.rival])

    def _lay(self, square, word, played):
        row, column = int(square.strip("ABCDEFGHIJKLMNO")) - 1, ord(square.strip("0123456789")) - 65
        down, across = ACROSS if square[0].isdigit() else DOWN
        for tile in played:
            while (row, column) in self.board:
                word = word[len(self.board[row, column]) :]
                row, column = row + down, column + across
            if tile == "?":
                faces = [face for face in self.game.points if word.upper().startswith(face)]
                tile = max(faces, key=len).lower()
            self.board[row, column] = tile

    def make(self, square, word, score, played, leave):
        """Make a move, short of drawing. Return the tiles to draw from, and how many to draw."""
        bag = self.bag
        if word:
            self._lay(square, word.translate(UNACCENTED), tiles_of(played))
        self.racks[self.mover] = tiles_of(leave)
        self.scores[self.mover] += score
        self.history.append("word" if word else square)
        return bag, min(len(tiles_of(played)), bag.total())

    def ending(self):
        """Return how the mover's turn has ended the game, if it has."""
        passes = self.in_a_row("pass")
        endings = {
            "out": not self.racks[self.mover],
            "forfeit": passes and passes == self.rules["forfeit"],
            "passes": passes and passes == self.rules["passes"],
            "scoreless": self.in_a_row("exchange", "pass") == self.rules["scoreless"],
        }
        return next((name for name, has_ended in endings.items() if has_ended), None)

    def result(self):
        """Return the two final scores, and the winner or 0."""
        scores = {each: self.scores[each] - self.points(self.racks[each]) for each in (1, 2)}
        if self.ending() == "out":
            scores[self.mover] += self.points(self.racks[self.rival])
        winner = 0 if scores[1] == scores[2] else max(scores, key=scores.get)
        return scores[1], scores[2], self.rival if self.ending() == "forfeit" else winner

    def after(self, move, drawn=()):
        """Return a copy after a move and its draw. The mover changes, unless the game is over."""
        parts = {
            name: getattr(self, name).copy() for name in ("racks", "board", "scores", "history")
        }
        table = replace(self, **parts)
        table.make(*move[:5])
        table.racks[self.mover] += drawn
        return table if table.ending() else replace(table, mover=self.rival)


def final_lead(table):
    """Return the last mover's lead in a game that is over. A forfeit loses by a point at least."""
    scores = dict(enumerate(table.result()[:2], 1))
    lead = scores[table.mover] - scores[table.rival]
    return min(lead, -1) if table.ending() == "forfeit" else lead


class Minimax:
    """Tries every move and every pass to the end. `words_of` lists a table's words."""

    def __init__(self, words_of):
        self.words_of = words_of
        self.words = {}
        self.leads = {}

    def moves(self, table):
        rack = table.in_order(table.racks[table.mover])
        key = frozenset(table.board.items()), rack
        if key not in self.words:
            self.words[key] = self.words_of(table)
        return [*self.words[key], ("pass", None, 0, "", rack, "")]

    def lead_after(self, table, move):
        after = table.after(move)
        if after.mover == table.mover:
            return final_lead(after)
        key = after.position()
        if key not in self.leads:
            self.leads[key] = max(self.lead_after(after, reply) for reply in self.moves(after))
        return -self.leads[key]

    def values(self, table):
        """Map each move to what it gains on the rival."""
        lead = table.scores[table.mover] - table.scores[table.rival]
        return {move: self.lead_after(table, move) - lead for move in self.moves(table)}


def table_of(position, game, tiles, rules):
    """Read CGP that has both racks, the scores and the passes."""
    rows, racks, scores, passes = position.split()
    board = {}
    for row, text in enumerate(rows.split("/")):
        spelled = re.sub(r"\d+", lambda gap: "." * int(gap[0]), text)
        board |= {(row, at): tile for at, tile in enumerate(tiles_of(spelled)) if tile != "."}
    racks = dict(enumerate(map(tiles_of, racks.split("/")), 1))
    scores = dict(enumerate(map(int, scores.split("/")), 1))
    return Table(game, tiles, rules, racks, 1, board, scores, ["pass"] * int(passes))
