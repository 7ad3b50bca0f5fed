"""Boggle: the kernel, whole runs, the cluster, the report and the designer."""

import contextlib
import importlib.util
import sys

import polars as pl

from anagramadas import open_corpus, open_run, solve_boards
from anagramadas.boggle.boards import parse_size
from anagramadas.boggle.dice import Dice, load_dice
from anagramadas.boggle.engine import joins
from anagramadas.boggle.engine import kernel as kernels
from anagramadas.boggle.engine.trie import open_vocabulary
from anagramadas.boggle.runs.rolling import roll
from benchmarks import inputs
from benchmarks.harness import Skip, Timing, agree, clocked, in_turn, ours, report, timed
from benchmarks.inputs import FOLDER

YARDSTICK = "C yardstick"


def _boards(side, count):
    """Roll the benchmark's dice, two sets of them for 5x5."""
    dice = load_dice(inputs.reference("dice-no-qu.txt")).dice
    return roll(Dice("", dice * (1 + (side > 4))), parse_size(str(side)), 0, 0, count)


def _yardstick(boards):
    """Return the yardstick's search time and its total score."""
    side, texts = boards.shape.rows, boards.texts().str.replace_all("/", "").to_frame()
    file = inputs.made(
        f"boards-{side}-{len(boards)}.txt", lambda path: texts.write_csv(path, include_header=False)
    )
    score, seconds = timed(inputs.c_yardstick(side), inputs.english_list(), file).output.split()
    return Timing(float(seconds), output=int(score))


def _engine_beside_yardstick(name, engine, boards, at_least=None):
    vocabulary = open_vocabulary(open_corpus(inputs.english_corpus()))
    engine.find(boards[:10], vocabulary, "summary")
    found, plain = in_turn(
        lambda: clocked(lambda: engine.find(boards, vocabulary, "summary").summary[:, 1].sum()),
        lambda: _yardstick(boards),
        repeats=5,
    )
    agree("total score", found.output, plain.output)
    report(
        f"{name}, {len(boards):,} {boards.shape} boards", found, plain.seconds, YARDSTICK, at_least
    )


def kernel():
    _engine_beside_yardstick("kernel on one core", kernels, _boards(4, 100_000), 6)
    _engine_beside_yardstick("kernel on one core", kernels, _boards(5, 50_000), 6)


def polars_engine():
    _engine_beside_yardstick("`joins` engine on all cores", joins, _boards(4, 10_000))


def _sample(boards, *flags, folder="run", spanish=False):
    words = (
        [inputs.default_corpus()]
        if spanish
        else [inputs.english_corpus(), "--dice", inputs.reference("dice-no-qu.txt")]
    )
    return ours(
        "boggle",
        "sample",
        "--boards",
        boards,
        "-o",
        inputs.fresh(folder),
        "--workers",
        2,
        "--corpus",
        *words,
        *flags,
    )


def _bytes_a_board(boards):
    return f"{sum(path.stat().st_size for path in (FOLDER / 'run').glob('*/*.parquet')) / boards:.0f} bytes a board"


def _total_score(folder="run"):
    return (
        open_run(FOLDER / folder)
        .boards()
        .select(pl.col("score").cast(pl.Int64).sum())
        .collect()
        .item()
    )


def runs():
    _sample(5_000)
    plain = _yardstick(_boards(4, 2_000_000))
    for flags, title, target, more in (
        (["--no-words"], "`--no-words`", 8, 20_000_000),
        ([], "with words", 4, 5_000_000),
    ):
        (run,) = in_turn(lambda flags=flags: _sample(2_000_000, *flags))
        agree("total score", _total_score(), plain.output)
        report(
            f"2,000,000 boards, {title} ({_bytes_a_board(2e6)})",
            run,
            plain.seconds,
            YARDSTICK,
            target,
        )
        report(
            f"{more:,} boards, {title}",
            _sample(more, *flags),
            run.seconds,
            "2,000,000",
            at_most=more / 2e6,
            memory=1024,
        )
    report(
        "`boggle report` on that run",
        ours("boggle", "report", FOLDER / "run", "-o", FOLDER / "r.html"),
        memory=2048,
    )
    given = FOLDER / "boards-4-2000000.txt"
    for flags, title in ((["--summary"], "`--summary`"), ([], "every word and path")):
        solved = ours(
            "boggle",
            "solve",
            "-i",
            given,
            *flags,
            "-o",
            FOLDER / "s.parquet",
            "--corpus",
            inputs.english_corpus(),
        )
        scores = pl.col("score" if flags else "points").cast(pl.Int64).sum()
        agree(
            "total score",
            pl.scan_parquet(FOLDER / "s.parquet").select(scores).collect(engine="streaming").item(),
            plain.output,
        )
        report(
            f"`boggle solve -i`, 2,000,000 boards, {title}",
            solved,
            plain.seconds,
            YARDSTICK,
            memory=1024,
        )
    (FOLDER / "s.parquet").unlink()
    inputs.fresh("run")


def spanish():
    _sample(5_000, spanish=True)
    for flags, title in ((["--no-words"], "`--no-words`"), ([], "with words")):
        run = _sample(2_000_000, *flags, spanish=True)
        report(f"2,000,000 Spanish boards, {title} ({_bytes_a_board(2e6)})", run)
    inputs.fresh("run")


def cluster():
    if not importlib.util.find_spec("distributed"):
        raise Skip("Dask is not installed")
    from tests.support import local_cluster

    boards = round(60 / _sample(2_000_000, "--no-words").seconds * 2.8) * 1_000_000
    with local_cluster(2) as (address, _):
        threads, dask = in_turn(
            lambda: _sample(boards, "--no-words"),
            lambda: _sample(boards, "--no-words", "--scheduler", address, folder="dask"),
            repeats=2,
        )
    agree("total score", _total_score("dask"), _total_score())
    report(
        f"two Dask workers, {boards:,} boards, `--no-words`",
        dask,
        threads.seconds,
        "two threads",
        at_least=0.75,
    )
    for folder in ("run", "dask"):
        inputs.fresh(folder)


def pyggle():
    if not importlib.util.find_spec("pyggle"):
        raise Skip("pyggle is not installed")
    from pyggle import Boggle

    texts, words = _boards(4, 10).texts(), inputs.english_list().read_text().split()
    with contextlib.redirect_stdout(sys.stderr):
        peer = clocked(
            lambda: [Boggle(text.replace("/", " "), words).get_words() for text in texts]
        )
    solve_boards(texts, corpus=inputs.english_corpus())
    mine = clocked(lambda: solve_boards(texts, corpus=inputs.english_corpus()))
    agree(
        "words",
        sorted(mine.output["word"]),
        sorted(word for each in peer.output for word in each if len(word) > 2),
    )
    report("`solve_boards` on 10 boards, opening the corpus included", mine, peer.seconds, "pyggle")


def _design(corpus, size, seconds, seed=0):
    run = ours(
        "boggle",
        "design",
        "--size",
        size,
        "--seconds",
        seconds,
        "--seed",
        seed,
        "--workers",
        2,
        "--corpus",
        corpus,
    )
    return run, *run.output.split()[1].split(",")[::2]


def design():
    for size, seconds, seeds, best in (
        ("3x3", 5, 1, 545),
        ("3x4", 10, 1, 1651),
        ("4x4", 55, 5, 3625),
        ("5x5", 295, 1, 10406),
    ):
        results = [_design(inputs.english_corpus(), size, seconds, seed) for seed in range(seeds)]
        report(
            f"`design` {size}, ENABLE2K: {', '.join(score for *_, score in results)}",
            results[0][0],
            against=f"best known: {best}",
        )
    for size, seconds in (("4x4", 55), ("5x5", 295)):
        run, board, score = _design(inputs.default_corpus(), size, seconds)
        report(f"`design` {size}, Spanish: `{board}`, {score}", run)
