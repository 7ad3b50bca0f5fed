"""The benchmarks' inputs, made once under data/processed/bench/."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from random import Random

import polars as pl

from anagramadas import build_corpus, draw_racks, generate_clues, open_corpus
from anagramadas.corpus.store import commonest_first
from benchmarks.harness import Skip

FOLDER = Path("data/processed/bench").resolve()
YARDSTICKS = Path(__file__).parent / "yardsticks"
CREA_ROWS = 737_799
CREA_HEADER = "     Orden\tFrec.absoluta \t Frec.normalizada \n"
CREA_MILLIONS_OF_WORDS = 152.6


def made(name: str, make: Callable[[Path], object]) -> Path:
    """Return a file's path, calling `make` with it if it isn't there."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    if not (FOLDER / name).exists():
        make(FOLDER / name)
    return FOLDER / name


def fresh(name: str) -> Path:
    """Return a folder's path, after removing it."""
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    return FOLDER / name


def reference(name: str) -> Path:
    if "ANAGRAMADAS_TEST_DATA" not in os.environ:
        raise Skip(f"{name} (set ANAGRAMADAS_TEST_DATA)")
    return Path(os.environ["ANAGRAMADAS_TEST_DATA"], name)


def program(name: str) -> str:
    if found := shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games"):
        return found
    raise Skip(f"{name} is not installed")


def default_corpus() -> Path:
    return made("default", lambda path: build_corpus(corpus=path))


def english_corpus() -> Path:
    return made("enable", lambda path: build_corpus(reference("enable2k.txt"), corpus=path))


def english_list() -> Path:
    """Return ENABLE2K with plain line ends, as the peers need it."""
    return made("enable.txt", lambda path: path.write_text(reference("enable2k.txt").read_text()))


def _crea_words() -> pl.DataFrame:
    """Return the default corpus's commonest forms, of those that the yardstick folds as we do."""
    words = open_corpus(default_corpus()).words()
    plain = words.filter(pl.col("word").str.contains("^[a-záéíóúüñ]+$"))
    # Shuffled, so that the words of no known frequency are of every length.
    return commonest_first(plain.sample(fraction=1, shuffle=True, seed=0)).head(CREA_ROWS)


def crea_file() -> Path:
    def make(path: Path) -> None:
        rows = _crea_words().select("word", pl.col("per_million").fill_null(0.01)).iter_rows()
        lines = [CREA_HEADER]
        for rank, (word, rate) in enumerate(rows, 1):
            count = round(rate * CREA_MILLIONS_OF_WORDS)
            lines.append(f"{rank:6}.\t{word}\t{count:9,}\t{rate:9.2f}\n")
        path.write_text("".join(lines), "latin-1")

    return made("CREA_total.TXT", make)


def crea_corpus() -> Path:
    return made("crea", lambda path: build_corpus(crea_file(), corpus=path, source_only=True))


def queries(millions: int) -> Path:
    """Return a million shuffled words, repeated."""

    def make(path: Path) -> None:
        random = Random(0)
        words = random.choices(_crea_words()["word"].to_list(), k=10**6)
        shuffled = ["".join(random.sample(word, len(word))) + "\n" for word in words]
        path.write_text("".join(shuffled) * millions, "utf-8")

    return made(f"queries-{millions}.txt", make)


def queries_workbook(count: int) -> Path:
    def make(path: Path) -> None:
        words = queries(1).read_text("utf-8").split()[:count]
        pl.DataFrame({"query": words}).write_excel(path)

    return made(f"queries-{count}.xlsx", make)


def clues(days: int) -> Path:
    """Return generated days with each third hint hidden in a definition, to have every kind."""
    hint = pl.col("hint")
    is_hidden = pl.col("number") == 3
    sentence = "Dicen que {} anda confuso, pero nadie sabe muy bien por qué"
    hiding = pl.format(sentence, hint.str.to_lowercase())
    letters = hint.str.replace_all(" ", "").str.len_chars().cast(pl.String)

    def make(path: Path) -> None:
        generated = generate_clues(days, seed=1, corpus=default_corpus()).drop("answer")
        generated.with_columns(
            definition=pl.when(is_hidden)
            .then(hiding)
            .otherwise(pl.lit("Una definición cualquiera")),
            hint=pl.when(is_hidden).then(letters).otherwise(hint),
        ).write_csv(path)

    return made(f"clues-{days}.csv", make)


def racks(count: int, blanks: bool) -> Path:
    def make(path: Path) -> None:
        draw_racks(count, no_blanks=not blanks).write_csv(path, include_header=False)

    return made(f"racks-{count}-{blanks}.txt", make)


def c_yardstick(side: int) -> Path:
    def make(path: Path) -> None:
        flags = ["-O3", "-march=native", f"-DSIDE={side}"]
        subprocess.run([program("cc"), *flags, YARDSTICKS / "boggle_dfs.c", "-o", path], check=True)

    return made(f"boggle_dfs{side}", make)
