"""Simulation against plain playouts; its chances against real games; and the player."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from anagramadas import AnagramadasError, collect_messages, find_moves, play_games
from anagramadas.advice.options import MoveOptions
from anagramadas.games.lookahead import chances, simulation, situation
from anagramadas.games.selfplay import Match
from anagramadas.moves.generator.rack import Ranking
from anagramadas.moves.leaves.files import leaves_for
from anagramadas.moves.player import Player
from anagramadas.moves.vocabulary import vocabulary_for
from tests.games.positions import ENDGAME, RISKY
from tests.games.test_selfplay import MOVE, Setting
from tests.moves.test_generator import WORDS
from tests.support import ROOT, tiles_of


def possible_spreads(table, move, bag, value_of, moves_of, leaves=(0,)):
    """Play out a move of player 1, with each way to break a tie. Draws are from the bag's start."""
    count = len(tiles_of(move[3]))
    after, bag = table.after(move, bag[:count]), bag[count:]
    leaves = (*leaves, table.leave_value(move[4], value_of))
    if after.mover == table.mover:
        first, second, _ = after.result()
        return {first - second}
    if len(leaves) > 3 and bag:
        return {after.scores[1] - after.scores[2] + leaves[-1] - leaves[-2]}
    equities = {each: each[2] + after.leave_value(each[4], value_of) for each in moves_of(after)}
    best = [each for each in equities if equities[each] > max(equities.values()) - 1e-6]
    return set().union(
        *(possible_spreads(after, each, bag, value_of, moves_of, leaves) for each in best)
    )


@pytest.mark.parametrize(
    ("seed", "unseen"), [(0, 30), (1, 9), pytest.param(2, 12, marks=pytest.mark.slow)]
)
def test_each_candidate_is_played_out_with_the_same_draws(corpus_of, monkeypatch, seed, unseen):
    """All the unseen tiles but one are alike, so a draw is just that one's place in the bag."""
    monkeypatch.setattr(chances, "GAMES", chances.GAMES_PER_TASK)
    setting = Setting(seed, corpus_of(WORDS))
    turns = play_games(1, "run", players="score,score", **setting.options).turns().collect()
    setting.rules = setting.rules | {"exchange": 99}  # An exchange would shuffle the bag.
    rack = tiles_of(turns["rack"][2])
    table = setting.table_with(turns["position"][2], rack, ["L"] * (unseen - 1) + ["O"])
    known = {}

    def moves_of(at):
        key = frozenset(at.board.items()), at.in_order(at.racks[at.mover])
        return known.get(key) or known.setdefault(key, at.moves())

    @cache
    def spreads(place, move):
        bag = ["L"] * place + ["O"] + ["L"] * (unseen - 1 - place)
        dealt = replace(table, racks={1: rack, 2: bag[:7]})
        return possible_spreads(dealt, move, bag[7:], setting.players["weights.csv"], moves_of)

    options = {"leaves": "weights.csv", "top": 4, **setting.options}
    for draw in range(4):
        rows = find_moves(table.position(), rank="simulation", iterations=1, seed=draw, **options)
        assert rows.height == 4
        assert any(
            all(
                min(abs(spread - each) for each in spreads(place, move)) < 0.06
                for move, spread in zip(rows[MOVE].rows(), rows["spread"], strict=True)
            )
            for place in range(6, unseen)
        )


@pytest.fixture
def simulated(default_corpus):
    def simulate(position=f"{RISKY}/ 200/190", **options):
        options = {"iterations": 16} | options
        return find_moves(position, rank="simulation", corpus=default_corpus, **options)

    return simulate


def test_the_candidates_are_the_best_by_equity_and_go_by_their_chance(simulated, default_corpus):
    rows = simulated(iterations=200)
    by_equity = find_moves(rows["position"][0], rank="equity", corpus=default_corpus)
    assert set(rows.drop("win", "spread").rows()) == set(by_equity.rows())
    assert rows["win"].is_sorted(descending=True)
    assert rows["square"][0] != by_equity["square"][0]


def test_the_seed_and_the_iterations_decide_the_result(simulated):
    rows = simulated(iterations=40, workers=1)
    assert rows.equals(simulated(iterations=40, workers=3))
    assert rows.head(2).equals(simulated(iterations=40, top=2))
    assert not rows.equals(simulated(iterations=40, seed=1))
    assert not rows.equals(simulated(iterations=41))


def test_with_no_time_there_is_still_one_round(simulated):
    assert simulated(seconds=0, iterations=None).equals(simulated(iterations=simulation.MIN_ROUND))


def test_a_look_ahead_stops_at_the_first_step_past_its_time(monkeypatch):
    monkeypatch.setattr(situation, "time", SimpleNamespace(monotonic=lambda: clock[-1]))
    clock = []

    def steps():
        for now in (100, 101, 102, 103, 104):
            clock.append(now)
            yield now

    assert [*situation.within(2.5, steps())] == [100, 101, 102, 103]


def test_the_scores_count_and_the_rivals_rack_does_not(simulated):
    def best(rest):
        return simulated(f"{RISKY}/{rest}", iterations=8).select(pl.max("win", "spread")).row(0)

    behind, level, ahead = best(" 100/200"), best(" 150/150"), best(" 200/100")
    assert behind[0] + 0.1 < level[0] < ahead[0] - 0.1
    assert ahead[1] - behind[1] == pytest.approx(200, abs=0.11)
    assert best("AEINRST 150/150") == level


@pytest.mark.parametrize("scores", ["41/37", (41, 37)])
def test_a_grid_takes_its_scores(simulated, scores):
    rows = simulated(None, board=ROOT / "examples/board.txt", rack="sol", scores=scores, top=1)
    assert rows["position"][0].endswith(" SOL/ 41/37 0")


@pytest.mark.parametrize(
    ("position", "notice"),
    [
        (RISKY, "taken to be level"),
        (ENDGAME, "bag is empty"),
        (f"{RISKY[:-1]} 9/8", "should have seven"),
    ],
)
def test_notices_come_once(simulated, position, notice):
    with collect_messages() as messages:
        simulated([position] * 2, iterations=1)
    assert [notice in each for each in messages.notices] == [True]


def test_a_named_move_has_the_figures_that_it_has_in_the_list(simulated):
    best = simulated().row(0, named=True)
    named = simulated(play=f"{best['square']} {best['word']}").row(0, named=True)
    assert named == best | {"next": named["next"]}


def test_the_rival_may_answer_a_common_word_with_any(simulated):
    best = simulated(min_frequency=5, iterations=8).drop_nulls("word").row(0, named=True)
    named = simulated(play=f"{best['square']} {best['word']}", iterations=8)
    assert named["spread"].item() == pytest.approx(best["spread"], abs=0.11)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seconds": -1}, "seconds must be at least 0"),
        ({"iterations": 0}, "iterations must be at least 1"),
        ({"summary": True}, "summary counts scores alone"),
        ({"scores": "1/2"}, "scores is for board"),
        ({"scores": "1-2"}, "as in 41/37"),
        ({"scores": "41/37/12"}, "as in 41/37"),
        ({"scores": (41, 37, 12)}, "as in 41/37"),
        ({"position": f"{RISKY}// 41/37/12"}, "is for two players"),
    ],
)
def test_bad_options(simulated, options, message):
    with pytest.raises(AnagramadasError, match=message):
        simulated(**options)


def test_a_race_drops_only_those_clearly_behind_and_discounts_their_luck():
    random = np.random.default_rng(0)
    race = simulation._Race(3)
    for luck in (0.8, 0.2):
        edges = np.array([[0], [-0.001], [-0.1]])[race.running]
        noise = random.normal(0, 0.05, (len(edges), 50))
        wins = luck + random.normal(0, 0.2, 50) + edges + noise
        race.add(wins, 100 * wins)
        race.drop_those_behind()
        assert race.running.tolist() == [0, 1]
    outlook = race.outlook()
    assert outlook.places[-1] == 2
    assert outlook.wins[0] - outlook.wins[-1] == pytest.approx(0.1, abs=0.03)


def test_dropped_candidates_cost_no_more_playouts(simulated, monkeypatch):
    sizes = []
    playouts = simulation.Simulator.playouts

    def counting(self, at, candidates, seed, iterations):
        sizes.append(len(candidates) * len(iterations))
        return playouts(self, at, candidates, seed, iterations)

    monkeypatch.setattr(simulation.Simulator, "playouts", counting)
    assert simulated(iterations=300).height == 20
    assert 300 < sum(sizes) < 300 * 20 / 2


def test_a_rival_who_chose_a_rack_lowers_the_chances_by_a_usual_leave():
    fitted = chances.Chances(np.array([0.15, 0.02, 3.8, -0.2]), usual_leave=8)
    spreads, bags = np.array([-90.0, 0, 40]), np.full(3, 49)
    wins = fitted.of_the_mover(spreads, bags)
    assert fitted.against_a_chosen_rack(wins, 49) == pytest.approx(
        fitted.of_the_mover(spreads - 7, bags)
    )
    assert fitted.against_a_chosen_rack(wins, 0) == pytest.approx(wins)
    assert fitted.against_a_chosen_rack(np.array([0.0, 1.0]), 49).tolist() == [0, 1]


@pytest.mark.slow
def test_the_chances_come_true_in_other_games(default_corpus):
    notation = MoveOptions(corpus=default_corpus).notation
    table = leaves_for(None, notation.tiles)
    vocabulary = vocabulary_for(default_corpus, notation.tiles)
    player = Player(notation, vocabulary, ranking=Ranking(table, may_exchange=True))
    games = Match(player, (table, table), seed=1).play(range(0, 8_000, 2))
    turns = pl.concat(map(chances.samples_of, games)).filter(pl.col("bag") > 0)
    fitted = chances.chances_for(default_corpus, player, workers=None)
    predicted = fitted.of_the_mover(turns["spread"].to_numpy(), turns["bag"].to_numpy())
    tenths = turns.with_columns(predicted=predicted).group_by(
        pl.col("predicted").alias("tenth") // 0.1
    )
    errors = tenths.agg(error=(pl.col("predicted") - pl.col("result")).mean())["error"]
    assert len(errors) >= 10
    assert errors.abs().max() < 0.03


def test_the_player_makes_legal_moves_and_solves_its_endgames(default_corpus):
    options = {"players": "simulation,equity", "iterations": 20, "corpus": default_corpus}
    turns = play_games(2, "run", **options).turns().collect()
    listed = find_moves(turns["position"].unique(), rank="equity", top=20, corpus=default_corpus)
    listed = listed.with_columns(place=pl.int_range(pl.len()).over("position"))
    made = turns.filter(pl.col("bag") > 0).join(listed, on=listed.columns[:-1], nulls_equal=True)
    assert made.height == (turns["bag"] > 0).sum()
    assert made.filter(player=1)["place"].max() > 0 == made.filter(player=2)["place"].max()

    own = turns.filter(player=1, bag=0)
    solved = find_moves(own, rank="endgame", top=1, iterations=20, corpus=default_corpus)
    assert own.height
    assert solved[MOVE].equals(own[MOVE])


def test_a_run_is_the_same_in_any_shards_and_keeps_its_budget(default_corpus):
    options = {"players": "equity,simulation", "iterations": 1, "corpus": default_corpus}
    whole = play_games(3, "whole", workers=1, shard_size=3, **options)
    play_games(1, "parts", **options)
    assert play_games(3, "parts", **options).turns().collect().equals(whole.turns().collect())
    with pytest.raises(AnagramadasError, match="iterations is 1 there and 2 here"):
        play_games(4, "parts", **options | {"iterations": 2})
    with pytest.raises(AnagramadasError, match="iterations is for the player simulation"):
        play_games(1, "other", iterations=1, corpus=default_corpus)
    play_games(1, "other", corpus=default_corpus)
    with pytest.raises(AnagramadasError, match="players has other contents"):
        play_games(1, "other", **options)
