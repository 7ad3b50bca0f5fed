"""Boggle: the kernel, whole runs, the cluster, the report and the designer."""

import contextlib
import importlib
import importlib.util
import io
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl

from anagramadas import open_run, solve_boards
from anagramadas.boggle.boards import Boards, Shape
from anagramadas.boggle.dice import DICE_SETS, Dice
from anagramadas.boggle.engine.interface import Engine, engine_named
from anagramadas.boggle.engine.vocabulary import VocabularyOptions
from anagramadas.boggle.runs.shard import roll
from benchmarks import inputs
from benchmarks.harness import Skip, Timing, agree, clocked, in_turn, ours, report, timed
from benchmarks.inputs import FOLDER

YARDSTICK = "C yardstick"
DICE = "dice-no-qu.txt"
RUN_BOARDS = 2_000_000
WARM_UP_BOARDS = 5_000
BOARDS_PER_TURN = 10_000
SEARCHES = [
    "--word tears --top 10",
    "--min-words 30 --max-words 40 --min-frequency 1 --clean --top 25",
    "--min-frequency 1",
    "--clean",
]
SECONDS_ON_A_CLUSTER = 80


def _boards(side: int, count: int) -> Boards:
    """Roll the benchmark's dice, two sets of them for 5x5."""
    dice = DICE_SETS.load(inputs.reference(DICE)).dice
    sets = 2 if side > 4 else 1
    return roll(Dice("", dice * sets), Shape(side, side), seed=0, start=0, stop=count)


def _board_file(boards: Boards) -> Path:
    def make(path: Path) -> None:
        boards.texts().str.replace_all("/", "").to_frame().write_csv(path, include_header=False)

    return inputs.made(f"boards-{boards.shape.rows}-{len(boards)}.txt", make)


def _yardstick(boards: Boards) -> Timing:
    """Return the yardstick's search time, with its total score as the output."""
    program = inputs.c_yardstick("boggle_dfs", f"SIDE={boards.shape.rows}")
    score, seconds = timed(program, inputs.english_list(), _board_file(boards)).output.split()
    return Timing(float(seconds), output=int(score))


def _engine_beside_yardstick(
    title: str, engine: str, boards: Boards, at_least: float | None = None
) -> None:
    find = engine_named(engine)
    vocabulary = VocabularyOptions(corpus=inputs.english_corpus()).open_vocabulary()
    find(boards[:10], vocabulary, "summary")  # So that compiling is not timed
    found, plain = in_turn(
        lambda: clocked(lambda: find(boards, vocabulary, "summary").score.sum()),
        lambda: _yardstick(boards),
        repeats=5,
    )
    agree("total score", found.output, plain.output)
    job = f"{title}, {len(boards):,} {boards.shape} boards"
    report(job, found, plain, YARDSTICK, at_least=at_least)


def _kernel_beside_release_1(language: str, corpus: Path, boards: Boards) -> None:
    """Give both kernels the same trie. They take turns on a few boards, to share any busy spell."""
    old_find = inputs.release_1_module("boggle.kernels").find
    old_shape = inputs.release_1_module("boggle.boards").parse_size(str(boards.shape))
    vocabulary = VocabularyOptions(corpus=corpus).open_vocabulary()

    def turn(find: Engine, some: Boards) -> Timing:
        return clocked(lambda: find(some, vocabulary, "summary").summary[:, 1].sum())

    turns = []
    for start in range(0, len(boards), BOARDS_PER_TURN):
        some = boards[start : start + BOARDS_PER_TURN]
        new = turn(engine_named("kernel"), some)
        old = turn(old_find, replace(some, shape=old_shape))
        agree("total score", new.output, old.output)
        turns.append((new.seconds, old.seconds))
    after_compiling = turns[1:]
    now, then = (Timing(sum(seconds)) for seconds in zip(*after_compiling, strict=True))
    job = f"kernel on one core, {len(after_compiling) * BOARDS_PER_TURN:,} {language} boards"
    report(job, now, then, "release 1's", at_least=1.2)


def kernel_engine() -> None:
    _engine_beside_yardstick("kernel on one core", "kernel", _boards(4, 100_000), at_least=6)
    _engine_beside_yardstick("kernel on one core", "kernel", _boards(5, 50_000), at_least=6)
    count = 1_000_000 + BOARDS_PER_TURN
    spanish_boards = roll(DICE_SETS.load("es-4x4"), Shape(4, 4), seed=0, start=0, stop=count)
    _kernel_beside_release_1("English", inputs.english_corpus(), _boards(4, count))
    _kernel_beside_release_1("Spanish", inputs.default_corpus(), spanish_boards)


def polars_engine() -> None:
    _engine_beside_yardstick("`joins` engine on all cores", "joins", _boards(4, 10_000))


def _sample(boards: int, *flags: object, folder: str = "run") -> Timing:
    output = inputs.fresh(folder)
    return ours("boggle", "sample", "--boards", boards, "-o", output, "--workers", 2, *flags)


def _english() -> list[object]:
    return ["--corpus", inputs.english_corpus(), "--dice", inputs.reference(DICE)]


def _run_title(flags: list[str]) -> str:
    return "`--no-words`" if flags else "with words"


def _size_of_run() -> str:
    size = sum(path.stat().st_size for path in (FOLDER / "run").glob("*/*.parquet"))
    return f"{size / RUN_BOARDS:.0f} bytes a board"


def _total(table: pl.LazyFrame, column: str) -> int:
    total = table.select(pl.col(column).cast(pl.Int64).sum())
    return int(total.collect(engine="streaming").item())


def _run_score(folder: str = "run") -> int:
    return _total(open_run(FOLDER / folder).boards(), "score")


def _run_at_two_sizes(flags: list[str], plain: Timing, at_least: float, larger: int) -> None:
    title = _run_title(flags)
    (usual,) = in_turn(lambda: _sample(RUN_BOARDS, *_english(), *flags))
    agree("total score", _run_score(), plain.output)
    job = f"{RUN_BOARDS:,} boards, {title} ({_size_of_run()})"
    report(job, usual, plain, YARDSTICK, at_least=at_least)

    large = _sample(larger, *_english(), *flags)
    job = f"{larger:,} boards, {title}"
    report(job, large, usual, f"{RUN_BOARDS:,}", at_most=larger / RUN_BOARDS, memory=1024)


def _solve_file(file: Path, plain: Timing, summary: bool) -> None:
    result = FOLDER / "solved.parquet"
    flags = ["--corpus", inputs.english_corpus(), *(["--summary"] if summary else [])]
    solved = ours("boggle", "solve", "-i", file, "-o", result, *flags)
    score = _total(pl.scan_parquet(result), "score" if summary else "points")
    agree("total score", score, plain.output)
    result.unlink()
    title = "`--summary`" if summary else "every word and path"
    job = f"`boggle solve -i`, {RUN_BOARDS:,} boards, {title}"
    report(job, solved, plain, YARDSTICK, at_least=None if summary else 1.2, memory=1024)


def _report_and_find() -> None:
    """Time the commands that read the last run."""
    reported = ours("boggle", "report", FOLDER / "run", "-o", FOLDER / "report.html")
    report("`boggle report` on that run", reported, memory=2048)
    result = FOLDER / "found.csv"
    for flags in SEARCHES:
        corpus = ["--corpus", inputs.english_corpus()] if "--clean" in flags else []
        found = ours("boggle", "find", FOLDER / "run", *flags.split(), *corpus, "-o", result)
        rows = pl.scan_csv(result).select(pl.len()).collect().item()
        job = f"`boggle find {flags}` on it: {rows:,} boards"
        report(job, found, reported, "the report", at_least=1, memory=1024)


def runs() -> None:
    _sample(WARM_UP_BOARDS, *_english())
    # So that the rude words are staged
    ours("boggle", "find", FOLDER / "run", "--clean", "--corpus", inputs.english_corpus())
    boards = _boards(4, RUN_BOARDS)
    plain = _yardstick(boards)
    _run_at_two_sizes(["--no-words"], plain, at_least=8, larger=20_000_000)
    _run_at_two_sizes([], plain, at_least=4, larger=5_000_000)
    _report_and_find()
    inputs.fresh("run")
    _solve_file(_board_file(boards), plain, summary=True)
    _solve_file(_board_file(boards), plain, summary=False)


def spanish() -> None:
    corpus = ["--corpus", inputs.default_corpus()]
    _sample(WARM_UP_BOARDS, *corpus)
    for flags in (["--no-words"], []):
        run = _sample(RUN_BOARDS, *corpus, *flags)
        report(f"{RUN_BOARDS:,} Spanish boards, {_run_title(flags)} ({_size_of_run()})", run)
    inputs.fresh("run")


def cluster() -> None:
    if not importlib.util.find_spec("distributed"):
        raise Skip("Dask is not installed")
    from tests.support import local_cluster

    flags = [*_english(), "--no-words"]
    boards_per_second = RUN_BOARDS / _sample(RUN_BOARDS, *flags).seconds
    boards = int(round(boards_per_second * SECONDS_ON_A_CLUSTER, -6))
    with local_cluster(2) as (address, _):
        threads, dask = in_turn(
            lambda: _sample(boards, *flags),
            lambda: _sample(boards, *flags, "--scheduler", address, folder="dask"),
            repeats=2,
        )
    agree("total score", _run_score("dask"), _run_score())
    job = f"two Dask workers, {boards:,} boards, `--no-words`"
    report(job, dask, threads, "two threads", at_least=0.75)
    inputs.fresh("run")
    inputs.fresh("dask")


def _pyggle_words(boards: pl.Series) -> list[str]:
    peer = importlib.import_module("pyggle")
    words = inputs.english_list().read_text().split()
    found = []
    with contextlib.redirect_stdout(sys.stderr):
        for board in boards:
            found += peer.Boggle(board.replace("/", " "), words).get_words()
    return [word for word in found if len(word) >= 3]


def pyggle() -> None:
    if not importlib.util.find_spec("pyggle"):
        raise Skip("pyggle is not installed")
    boards = _boards(4, 10).texts()
    corpus = inputs.english_corpus()
    peer = clocked(lambda: _pyggle_words(boards))
    solve_boards(boards, corpus=corpus)  # So that compiling is not timed
    solved = clocked(lambda: solve_boards(boards, corpus=corpus))
    agree("words", sorted(solved.output["word"]), sorted(peer.output))
    report("`solve_boards` on 10 boards, opening the corpus included", solved, peer, "pyggle")


def _design(corpus: Path, size: str, seconds: int, seed: int = 0) -> Timing:
    """Return the time, with the row of the best board as the output."""
    flags = ["--size", size, "--seconds", seconds, "--seed", seed, "--workers", 2]
    run = ours("boggle", "design", *flags, "--corpus", corpus)
    best = pl.read_csv(io.StringIO(run.output)).row(0, named=True)
    return Timing(run.seconds, run.mebibytes, best)


def _design_english(size: str, seconds: int, best_known: int, seeds: int = 1) -> None:
    results = [_design(inputs.english_corpus(), size, seconds, seed) for seed in range(seeds)]
    scores = ", ".join(str(result.output["score"]) for result in results)
    report(f"`design` {size}, ENABLE2K: {scores}", results[0], against=f"best known: {best_known}")


def _design_spanish(size: str, seconds: int) -> None:
    run = _design(inputs.default_corpus(), size, seconds)
    report(f"`design` {size}, Spanish: `{run.output['board']}`, {run.output['score']}", run)


def design() -> None:
    _design_english("3x3", seconds=5, best_known=545)
    _design_english("3x4", seconds=10, best_known=1651)
    _design_english("4x4", seconds=55, best_known=3625, seeds=5)
    _design_english("5x5", seconds=295, best_known=10406)
    _design_spanish("4x4", seconds=55)
    _design_spanish("5x5", seconds=295)


def topic() -> None:
    """Design a class's set on a topic, beside planting the same words a board at a time."""
    animals = Path("examples/animals.txt")
    design = ["boggle", "design", "--children", "--corpus", inputs.default_corpus()]
    whole_set = [*design, "--topic", animals, "--topic-words", 4, "--count", 25]
    ours(*whole_set)  # So that compiling is not timed
    (together,) = in_turn(lambda: ours(*whole_set))
    hands = pl.read_csv(io.StringIO(together.output))["planted"]
    singly = clocked(lambda: [ours(*design, "--plant", hand, "--min-words", 1) for hand in hands])
    report(
        "`design --topic`, 25 boards of 4 animals", together, singly, "25 of `--plant`", under=30
    )
