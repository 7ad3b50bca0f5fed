"""Games: the speed and memory of self-play, the time to train, and how well the weights play."""

import secrets
import shutil
from pathlib import Path

import polars as pl

from anagramadas import open_games, play_games
from benchmarks import inputs
from benchmarks.harness import Timing, in_turn, one_core, ours, report, timed
from benchmarks.inputs import FOLDER
from benchmarks.moves import YARDSTICK

RUN = FOLDER / "games"
TIMED_GAMES = 20_000
YARDSTICK_REPEATS = 40
MATCH_GAMES = 20_000
TURNS = 100_000
"""Times are given for this many turns, or positions."""


def _play(games: int, *flags: object) -> Timing:
    """Run the command, and return the number of turns as the output."""
    english = ["--corpus", inputs.english_corpus()]
    timing = ours("games", "play", "--games", games, "-o", inputs.fresh(RUN.name), *english, *flags)
    turns = open_games(RUN).games().select(pl.sum("turns")).collect().item()
    shutil.rmtree(RUN)
    return Timing(timing.seconds, timing.mebibytes, turns)


def _yardstick() -> Timing:
    positions = pl.read_csv(inputs.reference("moves/scrabble-en.csv"))["position"].to_list()
    text = "\n".join(positions * YARDSTICK_REPEATS) + "\n"
    file = inputs.made("reference-positions.txt", lambda path: path.write_text(text))
    output = timed(inputs.c_yardstick("moves_trie"), inputs.english_list(), file).output
    return Timing(float(output.split()[-1]) * TURNS / (len(positions) * YARDSTICK_REPEATS))


def speed() -> None:
    def on_one_core(players: str) -> Timing:
        timing = _play(TIMED_GAMES, "--players", players, "--workers", 1)
        return Timing(timing.seconds * TURNS / timing.output, timing.mebibytes)

    _play(2)  # So that staging and compiling are not timed
    with one_core():
        alike, unlike, plain = in_turn(
            lambda: on_one_core("equity,equity"), lambda: on_one_core("equity,score"), _yardstick
        )
    for players, timing in (("equity,equity", alike), ("equity,score", unlike)):
        report(f"{TURNS:,} turns on one core, `{players}`", timing, plain, YARDSTICK, at_least=5)


def memory() -> None:
    _play(2)
    smaller, larger = (_play(games, "--workers", 2) for games in (100_000, 1_000_000))
    report("100,000 games", smaller, memory=1024)
    report("1,000,000 games", larger, smaller, "100,000", at_most=11, memory=1024)


def training() -> None:
    flags = ["-o", FOLDER / "weights.csv", "--corpus", inputs.default_corpus(), "--workers", 2]
    ours("games", "train", "--games", 1, *flags)
    report("training for Apalabrados", ours("games", "train", *flags), under=600)


def _match(tiles: str, players: list[str | Path], seed: int) -> pl.DataFrame:
    corpus = inputs.english_corpus() if tiles == "scrabble-en" else inputs.default_corpus()
    folder = inputs.fresh(RUN.name)
    run = play_games(MATCH_GAMES, folder, players=players, tiles=tiles, seed=seed, corpus=corpus)
    return run.summary()


def strength() -> None:
    """The seed is new each time, so that no weights can have been chosen for it."""
    table = inputs.reference("moves/leaves-en.csv.gz")
    matches: list[tuple[str, list[str | Path], float | None]] = [
        ("apalabrados", ["equity", "score"], 0.64),
        ("scrabble-es", ["equity", "score"], 0.64),
        ("scrabble-en", ["equity", "score"], 0.64),
        ("scrabble-en", ["equity", table], 0.49),
        ("scrabble-en", [table, table], None),
    ]
    seed = secrets.randbits(32)
    print(f"\n{MATCH_GAMES:,} games each, with seed {seed}\n")
    print("| tiles | players | wins | 95% interval | mean scores | turns | target |")
    print("|---" * 7 + "|")
    for tiles, players, target in matches:
        first, second = _match(tiles, players, seed).rows(named=True)
        verdict = (
            "" if target is None else f"{target:.0%}" + " **short**" * (first["wins"] < target)
        )
        cells = [
            f"`{tiles}`",
            f"{first['player']}, {second['player']}",
            f"{first['wins']:.1%}",
            f"{first['low']:.1%} to {first['high']:.1%}",
            f"{first['score']:.1f}, {second['score']:.1f}",
            f"{first['turns']:.1f}",
            verdict,
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
    shutil.rmtree(RUN)
