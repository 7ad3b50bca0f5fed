"""The corpus, anagrams, clues, racks and phrases."""

import importlib.util
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import polars as pl

from benchmarks import inputs
from benchmarks.harness import OURS, Skip, Timing, agree, in_turn, ours, report, timed
from benchmarks.inputs import FOLDER

OUR_RESULT = FOLDER / "ours.csv"
THEIR_RESULT = FOLDER / "theirs.csv"
PLAIN = "plain Python"
READ_WITH_OPENPYXL = """
import openpyxl, sys
print(sum(1 for _ in openpyxl.load_workbook(sys.argv[1], read_only=True).active.values))
"""


def plain_python(job: str, *files: Path) -> Timing:
    script = inputs.YARDSTICKS / "plain_python.py"
    return timed(sys.executable, script, job, inputs.crea_file(), *files)


def _agree_in_columns(what: str, places: list[int]) -> None:
    our_table = pl.read_csv(OUR_RESULT, infer_schema=False)
    their_table = pl.read_csv(THEIR_RESULT, infer_schema=False, has_header=False)
    our_rows = our_table.select(pl.nth(places)).sort(pl.all()).rows()
    their_rows = their_table.select(pl.nth(places)).sort(pl.all()).rows()
    agree(what, our_rows, their_rows)


def one_query() -> Timing:
    return ours("anagrams", "piromántico", "--corpus", inputs.default_corpus())


def _anagrams_of(file: Path) -> Timing:
    return ours("anagrams", "-i", file, "-o", OUR_RESULT, "--corpus", inputs.crea_corpus())


def anagrams() -> None:
    one, bare = in_turn(one_query, lambda: timed(sys.executable, "-c", "import polars"), repeats=9)
    report("one `anagrams` query", one, bare, "`import polars`", at_most=2.5)

    million, plain = in_turn(
        lambda: _anagrams_of(inputs.queries(1)),
        lambda: plain_python("anagrams", inputs.queries(1), THEIR_RESULT),
    )
    _agree_in_columns("anagrams", [0, 1])
    report("1,000,000 anagram queries to CSV", million, plain, PLAIN, at_least=3)

    ten_million = _anagrams_of(inputs.queries(10))
    report("10,000,000 anagram queries", ten_million, million, "1,000,000", at_most=10, memory=2048)


def lookups() -> None:
    default = ["--corpus", inputs.default_corpus()]
    jobs: dict[str, list[object]] = {
        "`words check` of one word": ["words", "check", "guay"],
        "`words find 'des*ado'`": ["words", "find", "des*ado"],
        "`words find --lemma ser`": ["words", "find", "--lemma", "ser"],
        "`anagrams carteo --blanks 3`": ["anagrams", "carteo", "--blanks", 3],
    }
    runs = [partial(ours, *command, *default) for command in jobs.values()]
    one, *timings = in_turn(one_query, *runs, repeats=5)
    for job, timing in zip(jobs, timings, strict=True):
        report(job, timing, one, "one `anagrams` query")


def workbook() -> None:
    if not importlib.util.find_spec("openpyxl"):
        raise Skip("openpyxl is not installed")
    file = inputs.queries_workbook(200_000)
    solved, read = in_turn(
        lambda: _anagrams_of(file),
        lambda: timed(sys.executable, "-c", READ_WITH_OPENPYXL, file),
    )
    agree("rows", int(read.output), 200_001)
    report("200,000 anagram queries from xlsx", solved, read, "openpyxl only reading it")


def _solve_clues(file: Path, *settings: str) -> Timing:
    arguments = ["clues", "solve", file, "-o", OUR_RESULT, "--corpus", inputs.default_corpus()]
    return timed("env", *settings, *OURS, *arguments)


def _clues_beside_release_2(job: str, file: Path, at_least: float, repeats: int) -> None:
    measure = partial(_solve_clues, file)
    release_2 = partial(measure, f"PYTHONPATH={inputs.release(2)}")
    now, then = in_turn(measure, release_2, repeats=repeats)
    report(job, now, then, f"release 2, in {then.mebibytes:.0f} MiB", at_least=at_least)


def clues() -> None:
    one, year = in_turn(one_query, partial(_solve_clues, inputs.clues(365)), repeats=9)
    report("a year of clues (1,460)", year, one, "one query", at_most=3)
    _clues_beside_release_2("the same", inputs.clues(365), at_least=1, repeats=9)
    for count, at_least in ((3, 2), (2, 5)):  # Each ratio stands for 10 s on two cores.
        job = f"10,000 clues, with {count} answers a day in no list"
        _clues_beside_release_2(job, inputs.unlisted_clues(2_500, count), at_least, repeats=1)

    some, many = in_turn(*(partial(_solve_clues, inputs.clues(days)) for days in (2_500, 25_000)))
    # Rounded, since the sentence that hides a hint may happen to spell its answer outright.
    agree("clues solved", round(pl.read_csv(OUR_RESULT)["solution"].count(), -2), 100_000)
    report("100,000 clues", many, some, "10,000", at_most=10, memory=1024)


def _best_plays(count: int, blanks: bool) -> Timing:
    options = ["--top", 1, "--all-forms", "--corpus", inputs.crea_corpus()]
    return ours("rack", "-i", inputs.racks(count, blanks), "-o", OUR_RESULT, *options)


def racks() -> None:
    with_blanks, without, plain = in_turn(
        lambda: _best_plays(200_000, blanks=True),
        lambda: _best_plays(200_000, blanks=False),
        lambda: plain_python("racks", inputs.racks(200_000, blanks=False), THEIR_RESULT),
    )
    _agree_in_columns("best scores", [0, 2])
    report("200,000 racks, `--top 1 --all-forms`", without, plain, PLAIN, at_least=6)
    report("the same from the real bag, with blanks", with_blanks, without, "no blanks", at_most=3)

    many = _best_plays(2_000_000, blanks=True)
    report("2,000,000 racks, with blanks", many, with_blanks, "200,000", at_most=10, memory=2048)


def _in_any_order(found: Iterable[str]) -> list[list[str]]:
    return sorted(sorted(phrase.lower().split()) for phrase in found)


def phrases() -> None:
    text = "radio listeners club"
    peer = [inputs.program("wordplay"), text.replace(" ", ""), "-siavd3"]
    options = ["--max-words", 3, "--limit", 0, "--corpus", inputs.english_corpus()]
    listed, wordplay = in_turn(
        lambda: ours("phrases", text, "-o", OUR_RESULT, *options),
        lambda: timed(*peer, "-f", inputs.english_list(), stdout=THEIR_RESULT),
    )
    our_phrases = _in_any_order(pl.read_csv(OUR_RESULT)["phrase"])
    agree("phrases", our_phrases, _in_any_order(THEIR_RESULT.read_text().splitlines()))
    report(f"all 637,345 phrases of `{text}`", listed, wordplay, "wordplay", at_least=5)
