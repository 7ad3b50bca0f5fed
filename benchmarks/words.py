"""The corpus, anagrams, clues, racks and phrases."""

import sys

import polars as pl

from anagramadas import open_corpus
from anagramadas.clues.generate import generate
from anagramadas.racks.bag import draw
from anagramadas.racks.tiles import tiles_for
from benchmarks import inputs
from benchmarks.harness import agree, in_turn, ours, report, timed
from benchmarks.inputs import FOLDER

OURS_CSV, THEIRS_CSV = FOLDER / "ours.csv", FOLDER / "theirs.csv"


def plain_python(job, *files):
    return timed(
        sys.executable, inputs.YARDSTICKS / "plain_python.py", job, inputs.crea_file(), *files
    )


def _both(columns):
    """Read these columns of our result and the yardstick's, sorted."""
    tables = (
        pl.read_csv(OURS_CSV, infer_schema=False),
        pl.read_csv(THEIRS_CSV, has_header=False, infer_schema=False),
    )
    return [table.select(pl.nth(columns)).sort(pl.all()).rows() for table in tables]


def one_query():
    return ours("anagrams", "piromántico", "--corpus", inputs.default_corpus())


def corpus():
    source = inputs.crea_file()
    built, plain = in_turn(
        lambda: ours("corpus", "build", source, "--source-only", "--corpus", FOLDER / "built"),
        lambda: plain_python("build"),
        repeats=5,
    )
    agree("rows kept", open_corpus(FOLDER / "built").words().height, inputs.CREA_ROWS)
    report(
        "`corpus build --source-only`, 737,799 rows",
        built,
        plain.seconds,
        "plain Python",
        at_least=1,
        memory=1536,
    )


def anagrams():
    one, bare = in_turn(one_query, lambda: timed(sys.executable, "-c", "import polars"), repeats=9)
    report("one `anagrams` query", one, bare.seconds, "`import polars`", at_most=2.5)

    def run(millions):
        return ours(
            "anagrams",
            "-i",
            inputs.queries(millions),
            "-o",
            OURS_CSV,
            "--corpus",
            inputs.crea_corpus(),
        )

    million, plain = in_turn(
        lambda: run(1), lambda: plain_python("anagrams", inputs.queries(1), THEIRS_CSV)
    )
    agree("anagrams", *_both([0, 1]))
    report("1,000,000 anagram queries to CSV", million, plain.seconds, "plain Python", at_least=3)
    report(
        "10,000,000 anagram queries", run(10), million.seconds, "1,000,000", at_most=10, memory=2048
    )


def _clues(days):
    """Generate days, and hide each third hint in a definition so that there are clues of all three kinds."""

    def make(path):
        hint, hidden = pl.col("hint"), pl.col("number") == 3
        sentence = pl.format(
            "Dicen que {} anda confuso, pero nadie sabe muy bien por qué", hint.str.to_lowercase()
        )
        letters = hint.str.replace_all(" ", "").str.len_chars().cast(pl.String)
        generate(open_corpus(inputs.default_corpus()), days, seed=1).drop("answer").with_columns(
            definition=pl.when(hidden)
            .then(sentence)
            .otherwise(pl.lit("Una definición cualquiera")),
            hint=pl.when(hidden).then(letters).otherwise(hint),
        ).write_csv(path)

    return ours(
        "clues",
        "solve",
        inputs.made(f"clues-{days}.csv", make),
        "-o",
        OURS_CSV,
        "--corpus",
        inputs.default_corpus(),
    )


def clues():
    one, year, decade = in_turn(one_query, lambda: _clues(365), lambda: _clues(3650), repeats=5)
    agree("clues solved", pl.read_csv(OURS_CSV)["solution"].count(), 14_600)
    report("a year of clues (1,460)", year, one.seconds, "one query", at_most=3)
    report("ten years of clues", decade, year.seconds, "one year", at_most=10)


def _racks(count, blanks):
    def make(path):
        pl.concat(draw(tiles_for(None, "es"), count, 0, 7, blanks)).write_csv(
            path, include_header=False
        )

    return inputs.made(f"racks-{count}-{blanks}.txt", make)


def racks():
    def run(count, blanks):
        return ours(
            "rack",
            "-i",
            _racks(count, blanks),
            "--top",
            1,
            "--all-forms",
            "-o",
            OURS_CSV,
            "--corpus",
            inputs.crea_corpus(),
        )

    blanks, best, plain = in_turn(
        lambda: run(200_000, True),
        lambda: run(200_000, False),
        lambda: plain_python("racks", _racks(200_000, False), THEIRS_CSV),
    )
    agree("best scores", *_both([0, 2]))
    report("200,000 racks, `--top 1 --all-forms`", best, plain.seconds, "plain Python", at_least=6)
    report("the same from the real bag, with blanks", blanks, best.seconds, "no blanks", at_most=3)
    report(
        "2,000,000 racks, with blanks",
        run(2_000_000, True),
        blanks.seconds,
        "200,000",
        at_most=10,
        memory=2048,
    )


def phrases():
    peer = [
        inputs.program("wordplay"),
        "radiolistenersclub",
        "-siavd3",
        "-f",
        inputs.english_list(),
    ]
    options = ["--max-words", 3, "--limit", 0, "-o", OURS_CSV, "--corpus", inputs.english_corpus()]
    listed, wordplay = in_turn(
        lambda: ours("phrases", "radio listeners club", *options),
        lambda: timed(*peer, stdout=THEIRS_CSV),
    )
    found = pl.read_csv(OURS_CSV)["phrase"], THEIRS_CSV.read_text().lower().splitlines()
    agree("phrases", *(sorted(sorted(phrase.split()) for phrase in each) for each in found))
    report(
        "all 637,345 phrases of `radio listeners club`",
        listed,
        wordplay.seconds,
        "wordplay",
        at_least=5,
    )
