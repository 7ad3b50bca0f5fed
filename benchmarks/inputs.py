"""The benchmarks' inputs, made once under data/processed/bench/."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import polars as pl

from anagramadas import build_corpus, open_corpus
from benchmarks.harness import Skip

FOLDER = Path("data/processed/bench").resolve()
YARDSTICKS = Path(__file__).parent / "yardsticks"
CREA_ROWS = 737_799


def made(name, make):
    """Return a file's path, calling `make` with it if it isn't there."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    if not (FOLDER / name).exists():
        make(FOLDER / name)
    return FOLDER / name


def fresh(name):
    shutil.rmtree(FOLDER / name, ignore_errors=True)
    return FOLDER / name


def reference(name):
    if "ANAGRAMADAS_TEST_DATA" not in os.environ:
        raise Skip(f"{name} (set ANAGRAMADAS_TEST_DATA)")
    return Path(os.environ["ANAGRAMADAS_TEST_DATA"], name)


def program(name):
    if found := shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games"):
        return found
    raise Skip(f"{name} is not installed")


def default_corpus():
    return made("default", lambda path: build_corpus(corpus=path))


def english_corpus():
    return made("enable", lambda path: build_corpus(reference("enable2k.txt"), corpus=path))


def english_list():
    return made("enable.txt", lambda path: path.write_text(reference("enable2k.txt").read_text()))


def _crea_words():
    """Return the default corpus's commonest forms, of those that the yardstick folds as we do."""
    words = (
        open_corpus(default_corpus()).words().filter(pl.col("word").str.contains("^[a-záéíóúüñ]+$"))
    )
    shuffled = words.sample(fraction=1, shuffle=True, seed=0)
    return shuffled.sort("per_million", descending=True, nulls_last=True, maintain_order=True).head(
        CREA_ROWS
    )


def crea_file():
    def make(path):
        rows = enumerate(
            _crea_words().select("word", pl.col("per_million").fill_null(0.01)).iter_rows(), 1
        )
        lines = (
            f"{rank:6}.\t{word}\t{round(use * 152.6):9,}\t{use:9.2f}\n"
            for rank, (word, use) in rows
        )
        path.write_text(
            "     Orden\tFrec.absoluta \t Frec.normalizada \n" + "".join(lines), "latin-1"
        )

    return made("CREA_total.TXT", make)


def crea_corpus():
    return made("crea", lambda path: build_corpus(crea_file(), corpus=path, source_only=True))


def queries(millions):
    def make(path):
        chance = random.Random(0)
        words = chance.choices(_crea_words()["word"].to_list(), k=10**6)
        path.write_text(
            "".join("".join(chance.sample(word, len(word))) + "\n" for word in words) * millions,
            "utf-8",
        )

    return made(f"queries-{millions}.txt", make)


def c_yardstick(side):
    flags = ["-O3", "-march=native", f"-DSIDE={side}", YARDSTICKS / "boggle_dfs.c"]
    return made(
        f"boggle_dfs{side}",
        lambda path: subprocess.run([program("cc"), *flags, "-o", path], check=True),
    )
