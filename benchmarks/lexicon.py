"""The lexicon's quality against the Spanish list in Debian's tanglet-data, and its cost."""

import gzip
from functools import cache, partial
from pathlib import Path

import polars as pl

from anagramadas import draw_racks, open_corpus, play_racks, sample_boards, score_clues
from anagramadas.corpus.store import Corpus
from anagramadas.letters.columns import fold_column
from benchmarks import inputs
from benchmarks.harness import OURS, Skip, Timing, in_turn, report, timed

TANGLET = Path("/usr/share/tanglet/gamedata/es/words")
GAMES = 2_000
COMMON_PER_MILLION = 0.3
# The list dates from 2001, so every newer word lowers precision. Its targets allow a point for the
# everyday words, and those of recall are what the open sources give alone.
TARGETS = {
    "precision, 3 to 7 letters": 0.9624,
    "recall, 3 to 7 letters": 0.877,
    "precision, 8 to 15 letters": 0.9584,
    "recall, 8 to 15 letters": 0.8722,
    "best plays that are in the list": 0.97,
    "words on boards that are in the list": 0.98,
}


@cache
def _reference() -> pl.Series:
    listed = gzip.decompress(TANGLET.read_bytes()).decode().split()
    return fold_column(pl.Series(listed)).unique()


def _share_among(words: pl.Series, others: pl.Series) -> float:
    return len(words.filter(words.is_in(others.implode()))) / len(words)


def _share_listed(words: pl.Series) -> float:
    return _share_among(fold_column(words), _reference())


def _precision_and_recall(corpus: Corpus, shortest: int, longest: int) -> tuple[float, float]:
    words = corpus.words(range(shortest, longest + 1), ["folded", "playable"])
    ours = words.filter("playable")["folded"].unique()
    listed = _reference().filter(_reference().str.len_chars().is_between(shortest, longest))
    return _share_among(ours, listed), _share_among(listed, ours)


def quality(corpus: Corpus, run_folder: Path) -> dict[str, float]:
    """Return each measure that TARGETS names."""
    best_plays = play_racks(draw_racks(GAMES, seed=5), top=1, min_length=3, corpus=corpus)
    run = sample_boards(GAMES, run_folder, seed=3, corpus=corpus)
    measures = [
        *_precision_and_recall(corpus, 3, 7),
        *_precision_and_recall(corpus, 8, 15),
        _share_listed(best_plays["word"].drop_nulls()),
        _share_listed(run.words().collect()["word"].cast(pl.String)),
    ]
    return dict(zip(TARGETS, measures, strict=True))


def common_misses(corpus: Corpus) -> int:
    """Count the list's words that are in common use, and are playable in no spelling."""
    words = corpus.words(None, ["folded", "playable", "per_million"])
    common = words.filter(pl.col("per_million") >= COMMON_PER_MILLION)["folded"]
    return len(set(common) & set(_reference()) - set(words.filter("playable")["folded"]))


def lexicon() -> None:
    if not TANGLET.exists():
        raise Skip("tanglet-data is not installed")
    corpus = open_corpus(inputs.default_corpus())
    print("\n| measure | playable words | target |\n|---|---|---|")
    for name, share in quality(corpus, inputs.fresh("lexicon-run")).items():
        verdict = "" if share >= TARGETS[name] else " **short**"
        print(f"| {name} | {share:.2%} | {TARGETS[name]:.2%}{verdict} |")
    print(f"| common words of the list that are refused | {common_misses(corpus)} | |")
    scores = score_clues(inputs.reference("clues/radio.csv"), details=True, corpus=corpus)
    totals = scores.select("first", "top_three", "listed").row(-1)
    print(f"| radio clues: first, top three, listed | {', '.join(map(str, totals))} | 39, 43, 44 |")
    right, sure = scores.select("sure_right", "sure").row(-1)
    print(f"| radio clues marked sure: right, wrong | {right}, {sure - right} | 33, 0 |")


def first_build() -> None:
    """Build the default corpus with nothing staged, beside release 1 doing the same."""

    def build(*settings: str) -> Timing:
        empty_cache = f"ANAGRAMADAS_CACHE={inputs.fresh('first-cache')}"
        command = [*OURS, "corpus", "build", "--corpus", inputs.fresh("first-corpus")]
        return timed("env", empty_cache, *settings, *command)

    release_1 = inputs.release(1)
    now, then = in_turn(build, partial(build, f"PYTHONPATH={release_1}"))
    report("the first `corpus build`", now, then, "release 1", at_most=1.5, memory=1536)
