"""Looking ahead: the speed of endgames and playouts, the wins, and whether `win` comes true."""

import secrets
import shutil
from pathlib import Path

import numpy as np
import polars as pl

from anagramadas import find_moves, open_corpus, play_games
from anagramadas.advice.options import MoveOptions
from anagramadas.base.threads import in_order
from anagramadas.games.lookahead.chances import chances_for, samples_of
from anagramadas.games.lookahead.simulation import Simulator
from anagramadas.games.lookahead.situation import Situation
from anagramadas.games.selfplay import Match, Played
from anagramadas.moves.generator.rack import Ranking
from anagramadas.moves.leaves.files import leaves_for
from anagramadas.moves.player import Player
from anagramadas.moves.vocabulary import vocabulary_for
from anagramadas.reports.intervals import Z
from benchmarks import inputs
from benchmarks.harness import Timing, agree, clocked, in_turn, one_core, ours, report
from benchmarks.inputs import FOLDER

MAGPIE = Timing(24.0)  # It is not part of the run, and was timed on another machine.
MATCHES = {"apalabrados": 500, "scrabble-es": 600, "scrabble-en": 600}
TARGET = 0.54
WHOLE_ENDGAMES = 30
CALIBRATION_GAMES = 10_000
CALIBRATION_ITERATIONS = 16


def _corpus(tiles: str) -> Path:
    return inputs.english_corpus() if tiles == "scrabble-en" else inputs.default_corpus()


def endgames() -> None:
    reference = inputs.reference("moves/endgames-en.csv")
    output = FOLDER / "endgames.csv"

    def solved(top: int) -> Timing:
        flags = ["--rank", "endgame", "--top", top, "--corpus", inputs.english_corpus()]
        timing = ours("moves", "-i", reference, *flags, "--seconds", 600, "-o", output)
        best = (
            pl.read_csv(output)
            .filter("exact")
            .unique("position", keep="first", maintain_order=True)
        )
        agree(
            "the endgames' values", best["position", "value"].rows(), pl.read_csv(reference).rows()
        )
        return timing

    solved(1)  # So that staging and compiling are not timed
    with one_core():
        best, twenty = in_turn(lambda: solved(1), lambda: solved(20))
    report("30 endgames on one core, `--top 1`", best, MAGPIE, "MAGPIE", at_least=1)
    report("the same, the top 20", twenty, best, "`--top 1`")

    # The first position of each endgame, which has up to 14 tiles
    corpus = open_corpus(inputs.default_corpus())
    turns = play_games(2 * WHOLE_ENDGAMES, inputs.fresh("games"), corpus=corpus).turns()
    whole = (
        turns.filter(pl.col("game_id") % 2 == 0, bag=0).collect().unique("game_id", keep="first")
    )
    timing = clocked(lambda: find_moves(whole, rank="endgame", top=1, corpus=corpus))
    exact = timing.output["exact"].sum()
    report(f"{whole.height} Apalabrados endgames from their start: {exact} solved in time", timing)


def simulation() -> None:
    corpus = open_corpus(inputs.default_corpus())
    turns = play_games(2, inputs.fresh("games"), corpus=corpus).turns()
    positions = turns.filter(pl.col("bag") > 0, game_id=0).collect()

    def simulated(workers: int, iterations: int = 300) -> Timing:
        options = {"iterations": iterations, "workers": workers, "corpus": corpus}
        return clocked(lambda: find_moves(positions, rank="simulation", **options))  # type: ignore[arg-type]

    simulated(2, iterations=1)
    one, two = in_turn(lambda: simulated(1), lambda: simulated(2))
    agree("the simulations", one.output.rows(), two.output.rows())
    job = f"a game's {positions.height} positions, 300 iterations, two threads"
    report(job, two, one, "one thread", at_least=1.5)


def _mean_and_interval(by_bag: pl.Series) -> tuple[float, float, float]:
    values = by_bag.to_numpy()
    mean, margin = values.mean(), Z * values.std(ddof=1) / len(values) ** 0.5
    return mean, mean - margin, mean + margin


def strength() -> None:
    """The two games of a bag are not independent, so each pair is one sample."""
    seed = secrets.randbits(32)
    print(f"\nsimulation against equity, with seed {seed}\n")
    results = "wins | 95% interval | lead | 95% interval | forfeits won, lost"
    print(f"| tiles | games | {results} | time a move | target |")
    print("|---" * 9 + "|")
    for tiles, games in MATCHES.items():
        folder = inputs.fresh("games")
        options = {"players": "simulation,equity", "tiles": tiles, "corpus": _corpus(tiles)}
        timing = clocked(lambda: play_games(games, folder, seed=seed, workers=2, **options))  # type: ignore[arg-type]  # noqa: B023
        result = pl.col("winner").replace_strict({1: 1.0, 0: 0.5, 2: 0.0})
        lead = pl.col("score_1") - pl.col("score_2")
        bags = timing.output.games().group_by(pl.col("game_id") // 2)
        by_bag = bags.agg(wins=result.mean(), lead=lead.mean()).collect()
        wins, leads = _mean_and_interval(by_bag["wins"]), _mean_and_interval(by_bag["lead"])
        moves = timing.output.turns().filter(player=1).select(pl.len()).collect().item()
        forfeits = timing.output.games().filter(ending="forfeit").collect()["winner"].to_list()
        cells = [
            f"`{tiles}`",
            f"{games:,}",
            "{:.1%} | {:.1%} to {:.1%}".format(*wins),
            "{:.1f} | {:.1f} to {:.1f}".format(*leads),
            f"{forfeits.count(1)}, {forfeits.count(2)}",
            f"{2 * timing.seconds / moves:.2f} s",
            f"{TARGET:.0%}" + " **short**" * bool(wins[0] < TARGET or wins[1] <= 0.5),
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
        shutil.rmtree(folder)


def _predictions(simulator: Simulator, played: Played) -> pl.DataFrame:
    """Simulate the move that was made at one random turn of each game, before the bag is empty."""
    turns = samples_of(played).with_row_index("turn").filter(pl.col("bag") > 0)
    chosen = turns.sample(fraction=1, shuffle=True, seed=0).unique("game", keep="first")
    wins = []
    for turn in chosen["turn"]:
        notation = simulator.player.notation
        situation = Situation.in_a_game(notation, played.boards[turn], played.states[turn])
        draws = np.arange(CALIBRATION_ITERATIONS)
        chances, _ = simulator.playouts(situation, played.moves[turn : turn + 1], turn, draws)
        wins.append(simulator.real_chances(situation, chances.mean(axis=1)).item())
    return chosen.select("result", win=pl.Series(wins))


def _by_tenths(tiles: str, seed: int) -> list[str]:
    options = MoveOptions(tiles=tiles, corpus=_corpus(tiles))
    corpus, notation = options.opened_corpus, options.notation
    table = leaves_for(None, notation.tiles)
    player = Player(notation, vocabulary_for(corpus, notation.tiles), ranking=Ranking(table, True))
    simulator = Simulator(player, chances_for(corpus, player, workers=None), workers=1)
    games = Match(player, (table, table), seed).play(range(0, 2 * CALIBRATION_GAMES, 2))
    rows = pl.concat(in_order(lambda played: _predictions(simulator, played), games, None))
    tenths = rows.group_by(tenth=(10 * pl.col("win")).floor().clip(0, 9))
    means = tenths.agg(pl.mean("win", "result"), pl.len()).sort("tenth").drop("tenth")
    return [f"{win:.1%}, {result:.1%} of {count:,}" for win, result, count in means.rows()]


def calibration() -> None:
    seed = secrets.randbits(32)
    print(f"\nThe mean `win`, and the share really won, with seed {seed}\n")
    print(f"| `win` | {' | '.join(f'`{tiles}`' for tiles in MATCHES)} |\n" + "|---" * 4 + "|")
    columns = [_by_tenths(tiles, seed) for tiles in MATCHES]
    for tenth, cells in enumerate(zip(*columns, strict=True)):
        print(f"| {tenth / 10:.1f} to {(tenth + 1) / 10:.1f} | {' | '.join(cells)} |")
