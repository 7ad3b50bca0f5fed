"""The compiled game and the ranking by equity, against the plain game."""

import os
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations, combinations_with_replacement, pairwise, product
from random import Random

import polars as pl
import pytest

from anagramadas import find_moves, open_games, play_games
from tests.games.plain import Table, by_weights, table_of
from tests.moves.plain import Game, written
from tests.moves.test_generator import POINTS, WORDS, spelled
from tests.support import finished, tiles_of, write

pytestmark = pytest.mark.filterwarnings("error")
SEEDS = range(10)
KINDS = [*POINTS, "?"]
ENDINGS = [
    {"exchange": 7, "scoreless": 6, "passes": 0, "forfeit": 0},
    {"exchange": 1, "scoreless": 12, "passes": 4, "forfeit": 0},
    {"exchange": 1, "scoreless": 12, "passes": 0, "forfeit": 3},
]
MOVE = ["square", "word", "score", "tiles", "leave", "crosses"]


def random_weights(random):
    pairs = [written(pair) for pair in combinations(KINDS, 2)]
    copies = [written([tile] * count) for tile, count in product(KINDS, (1, 2, 3))]
    balances = [f"vowels={v} consonants={c} blanks={b}" for v, c, b in product(range(3), repeat=3)]
    return {name: round(random.uniform(-6, 6), 2) for name in [*pairs, *copies, *balances[1:]]}


class Setting:
    """A small random game, with its files, and three players who have their plain valuations."""

    def __init__(self, seed, corpus, blanks=None, words=WORDS):
        random = Random(seed)
        layout = ["".join(random.choices("......dtDT", k=7)) for _ in range(random.choice([5, 8]))]
        self.game = Game({*map(spelled, words)}, POINTS, random.choice([0, 50]), layout)
        self.rules = ENDINGS[seed % 3]
        self.tiles = Counter({tile: random.randint(0, 3) for tile in POINTS})
        self.tiles += Counter({"A": 6, "O": 5, "L": 4, "?": blanks or random.randint(0, 2)})
        self._write_tiles()
        write("layout.txt", "\n".join(layout))
        self.options = {"tiles": "tiles.csv", "layout": "layout.txt", "corpus": corpus}

        weights = random_weights(random)
        write(
            "weights.csv", "\n".join(["feature,weight", *(f"{k},{v}" for k, v in weights.items())])
        )
        leaves = [each for n in range(1, 7) for each in combinations_with_replacement(KINDS, n)]
        table = {leave: round(random.gauss(0, 15), 3) for leave in leaves}
        write("table.csv", "\n".join(f"{written(leave)},{table[leave]}" for leave in table))
        self.players = {
            "weights.csv": partial(by_weights, weights),
            "table.csv": lambda leave: table[tuple(leave)],
            "score": None,
        }

    def _write_tiles(self):
        rows = [f"{tile},{self.tiles[tile]},{POINTS.get(tile, 0)}" for tile in KINDS]
        rows += [f"{rule},,{n}" for rule, n in (self.rules | {"bonus": self.game.bonus}).items()]
        write("tiles.csv", "\n".join(["tile,count,points", *rows]))

    def table_with(self, position, rack, unseen):
        """Take a position's board and scores, and leave the set only these tiles besides."""
        table = table_of(position, self.game, None, self.rules)
        on_board = ["?" if tile.islower() else tile for tile in table.board.values()]
        self.tiles = Counter([*on_board, *rack, *unseen])
        self._write_tiles()
        return replace(table, tiles=self.tiles, racks={1: rack, 2: unseen[:7]}, history=[])

    def check(self, game, turns, players):
        """Follow a stored game in the plain one. Yield each position, with its moves' equities."""
        first, other = (tiles_of(rack) for rack in turns[0]["position"].split()[1].split("/"))
        assert len(first) == len(other) == 7
        racks = {game["first"]: first, 3 - game["first"]: other}
        table = Table(self.game, self.tiles, self.rules, racks, game["first"])
        for number, (turn, following) in enumerate(pairwise([*turns, None]), 1):
            assert (turn["turn"], turn["player"]) == (number, table.mover)
            assert (turn["position"], turn["bag"]) == (table.position(), table.bag.total())
            assert turn["rack"] == table.in_order(table.racks[table.mover])
            value_of = self.players[players[table.mover - 1]]
            equities = {
                move: move[2] + (table.leave_value(move[4], value_of) if value_of else 0)
                for move in table.moves()
            }
            made = tuple(turn[column] for column in MOVE)
            assert equities[made] == pytest.approx(max(equities.values()))
            assert equities[made] == pytest.approx(turn["equity"])
            yield turn["position"], players[table.mover - 1], equities

            bag, count = table.make(*made[:5])
            if following is None:
                table.racks[table.mover] += self.last_draw(table, bag, count, game)
                break
            rack = tiles_of(following["position"].split()[1].split("/")[1])
            drawn = Counter(rack) - Counter(table.racks[table.mover])
            assert drawn <= bag
            assert drawn.total() == count == len(rack) - len(table.racks[table.mover])
            table.racks[table.mover] = rack
            assert table.ending() is None
            table.mover = table.rival
        assert (game["turns"], game["ending"]) == (len(turns), table.ending())
        assert (game["score_1"], game["score_2"], game["winner"]) == table.result()

    @staticmethod
    def last_draw(table, bag, count, game):
        """No turn shows what an exchange that ends a game drew, so find tiles that fit."""
        kept = table.points(table.racks[table.mover])
        lost = table.scores[table.mover] - game[f"score_{table.mover}"] - kept
        draws = combinations(bag.elements(), count)
        return [*next(draw for draw in draws if not draw or table.points(draw) == lost)]

    def check_run(self, run, players):
        turns = run.turns().collect().partition_by("game_id")
        for game, own in zip(run.games().collect().rows(named=True), turns, strict=True):
            yield from self.check(game, own.rows(named=True), players)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_turn_and_every_ranking(corpus_of, seed):
    setting = Setting(seed, corpus_of(WORDS))
    players = Random(seed).sample([*setting.players], 2)
    run = play_games(2, "run", players=players, seed=seed, **setting.options)
    seen = [*setting.check_run(run, players)]

    for leaves in set(players) - {"score"}:
        plain = {position: moves for position, player, moves in seen if player == leaves}
        ranked = partial(find_moves, [*plain], rank="equity", leaves=leaves, **setting.options)
        every = ranked(top=0)
        for (position,), moves in every.group_by("position"):
            assert dict(zip(moves[MOVE].rows(), moves["equity"], strict=True)) == pytest.approx(
                plain[position]
            )
            assert moves.height == len(plain[position])
            assert moves["equity"].is_sorted(descending=True)
        assert every["position"].n_unique() == len(plain)
        assert (every["equity"] - every["score"] - every["leave_value"]).abs().max() < 1e-9
        for top in (1, 3):
            assert ranked(top=top).equals(every.group_by("position", maintain_order=True).head(top))


@pytest.mark.parametrize(
    ("seed", "ending"), [(0, "out"), (0, "scoreless"), (1, "passes"), (2, "forfeit")]
)
def test_each_ending(corpus_of, seed, ending):
    setting = Setting(seed, corpus_of(WORDS))
    players = ["score", "weights.csv"]
    run = play_games(200, "run", players=players, **setting.options)
    game = run.games().filter(ending=ending).collect().row(0, named=True)
    turns = run.turns().filter(game_id=game["game_id"]).collect()
    assert len([*setting.check(game, turns.rows(named=True), players)]) == game["turns"]


def test_a_named_move_has_the_equity_that_it_has_in_the_list(corpus_of):
    setting = Setting(1, corpus_of(WORDS))
    turns = play_games(1, "run", players="table.csv,table.csv", **setting.options).turns().collect()
    words = turns.filter(pl.col("word").str.contains("^[A-ZÑ]+$"))
    assert {0} < set(words["bag"])
    for turn in words.rows(named=True):
        play = f"{turn['square']} {turn['word']}"
        named = find_moves(
            turn["position"], play=play, rank="equity", leaves="table.csv", **setting.options
        )
        assert named["leave_value", "equity"].row(0) == (turn["leave_value"], turn["equity"])


@pytest.mark.slow
def test_many_blanks_with_every_index_checked(corpus_of, tmp_path):
    corpus = corpus_of(WORDS)
    Setting(0, corpus, blanks=12)
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path / "compiled")}
    flags = [
        "--games",
        40,
        "--tiles",
        "tiles.csv",
        "--layout",
        "layout.txt",
        "--corpus",
        corpus.path,
    ]
    for command in ("train -o own.csv", "play --players own.csv,score -o run"):
        code, _, err = finished("games", *command.split(), *flags, env=checked)
        assert code == 0, err
    turns = open_games("run").turns().collect()
    assert turns["rack"].str.count_matches("?", literal=True).max() > 3
    words = turns.drop_nulls("word")
    assert words["tiles"].str.count_matches("?", literal=True).max() == 3


@pytest.mark.slow
def test_english_self_play_has_magpies_scores_and_length(data, enable):
    """MAGPIE averages 421 points and 23.3 turns with this table."""
    table = data / "moves/leaves-en.csv.gz"
    summary = play_games(2_000, "run", players=[table, table], corpus=enable).summary()
    assert summary["score"].mean() == pytest.approx(421, abs=5)
    assert summary["turns"][0] == pytest.approx(23.3, abs=0.3)


@pytest.mark.parametrize("tiles", ["apalabrados", "scrabble-es", "scrabble-en"])
def test_the_shipped_weights_beat_the_score(request, tiles):
    corpus = request.getfixturevalue("enable" if tiles == "scrabble-en" else "default_corpus")
    run = play_games(600, "run", players="equity,score", tiles=tiles, seed=1, corpus=corpus)
    assert run.summary()["wins"][0] > 0.6
