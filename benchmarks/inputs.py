"""The benchmarks' inputs, made once under data/processed/bench/."""

import gzip
import importlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from types import ModuleType

import numpy as np
import polars as pl

from anagramadas import build_corpus, draw_racks, generate_clues, open_corpus
from anagramadas.corpus.words import commonest_first
from anagramadas.lexicon.sources import open_frequencies
from benchmarks.harness import Skip

RELEASE_COMMITS = {1: "bb0778f", 2: "feebf7c"}
FOLDER = Path("data/processed/bench").resolve()
YARDSTICKS = Path(__file__).parent / "yardsticks"
CREA_ROWS = 737_799
CREA_HEADER = "     Orden\tFrec.absoluta \t Frec.normalizada \n"
CREA_MILLIONS_OF_WORDS = 152.6
BOOKS = 100
WORDS_PER_BOOK = 345_000
AFTER_A_WORD = {" ": 0.8, "\n": 0.07, ", ": 0.07, ". ": 0.04, "? ¿": 0.01, " —": 0.01}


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


def long_table(rows: int) -> Path:
    """Return a list in CREA's layout of any length: its words, then the same with prefixes."""

    def make(path: Path) -> None:
        prefixes = pl.Series("prefix", ["", *(f"{a}{b}" for a in "bdgpt" for b in "aeiou")])
        forms = prefixes.to_frame().join(_crea_words(), how="cross", maintain_order="left_right")
        forms = forms.filter(pl.col("word").str.len_chars() < 20)  # Some jajaja… would be rejected.
        distinct = forms.select(form=pl.col("prefix") + pl.col("word")).unique(maintain_order=True)
        count = pl.lit(10**8) // pl.col("rank")
        table = distinct.head(rows).with_row_index("rank", 1)
        lines = table.select(
            pl.format("{}.\t{}\t{}\t{}", "rank", "form", count, (count / 1700).round(2))
        )
        path.write_text(CREA_HEADER + "\n".join(lines.to_series()) + "\n", "latin-1")

    return made(f"table-{rows}.TXT", make)


def books() -> Path:
    """Return 100 files of 2 MB, of words drawn at their rates in Spanish, with punctuation.

    One real book repeated would flatter us, since the work grows with the distinct words.
    """

    def make(folder: Path) -> None:
        folder.mkdir()
        random = np.random.default_rng(0)
        # The yardstick splits a word at a soft hyphen, and we do not.
        words = open_frequencies("es").filter(~pl.col("word").str.contains("\xad"))
        rates = words["per_million"].to_numpy()
        for number in range(BOOKS):
            drawn = words["word"].gather(
                random.choice(len(rates), WORDS_PER_BOOK, p=rates / rates.sum())
            )
            after = pl.Series(
                random.choice(list(AFTER_A_WORD), len(drawn), p=list(AFTER_A_WORD.values()))
            )
            starts_a_sentence = after.shift(1).str.contains("[.?]").fill_null(True)
            text = drawn.str.to_titlecase().zip_with(starts_a_sentence, drawn) + after
            (folder / f"{number}.txt").write_text(text.str.join("").item(), "utf-8")

    return made("books", make)


def many_books(times: int) -> Path:
    def make(folder: Path) -> None:
        folder.mkdir()
        for copy in range(times):
            for book in books().iterdir():
                shutil.copy(book, folder / f"{copy}-{book.name}")

    return made(f"books-{times}", make)


def data_set(ending: str, times: int = 1) -> Path:
    """Return the books as one `jsonl` or `parquet` file, with an id and a line in each row."""

    def make(path: Path) -> None:
        lines = pl.scan_lines(sorted(books().iterdir()) * times, name="text")
        rows = lines.with_row_index("id")
        (rows.sink_ndjson if ending == "jsonl" else rows.sink_parquet)(path)

    return made(f"rows-{times}.{ending}", make)


def gzipped(source: Path) -> Path:
    def make(path: Path) -> None:
        with source.open("rb") as plain, gzip.open(path, "wb", compresslevel=6) as packed:
            shutil.copyfileobj(plain, packed)

    return made(f"{source.name}.gz", make)


def one_line(times: int) -> Path:
    """Return all the books, repeated, as one file with no line end."""

    def make(path: Path) -> None:
        with path.open("wb") as file:
            for book in sorted(books().iterdir()) * times:
                file.write(book.read_bytes().replace(b"\n", b" "))

    return made(f"line-{times}.txt", make)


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


def unlisted_clues(days: int, per_day: int) -> Path:
    """Return those days with three letters added to some hints of each, so that few words fit."""
    random = Random(0)
    numbers = ["1", "2", "3"][-per_day:]

    def unlisted(clue: dict[str, str]) -> dict[str, str]:
        extra = "".join(random.choices("abcdefgilmnoprstu", k=3))
        if not clue["hint"].isdigit():
            return clue | {"hint": f"{clue['hint']} {extra}"}
        definition = clue["definition"].replace(" anda confuso", f" {extra} anda confuso")
        return clue | {"definition": definition, "hint": str(int(clue["hint"]) + len(extra))}

    def make(path: Path) -> None:
        rows = pl.read_csv(clues(days), infer_schema=False).to_dicts()
        changed = [unlisted(row) if row["number"] in numbers else row for row in rows]
        pl.DataFrame(changed).write_csv(path)

    return made(f"clues-{days}-unlisted-{per_day}.csv", make)


def racks(count: int, blanks: bool) -> Path:
    def make(path: Path) -> None:
        draw_racks(count, no_blanks=not blanks).write_csv(path, include_header=False)

    return made(f"racks-{count}-{blanks}.txt", make)


def release(number: int) -> Path:
    """Return a folder that holds an earlier release's package."""
    commit = RELEASE_COMMITS[number]

    def make(folder: Path) -> None:
        archive = subprocess.run(["git", "archive", commit, "pipeline"], capture_output=True)
        if archive.returncode:
            raise Skip(f"commit {commit} is not in this clone")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")

    return made(f"release-{number}", make) / "pipeline"


def release_1_module(name: str) -> ModuleType:
    """Import a module of release 1 beside today's, from a renamed copy of the package."""

    def make(folder: Path) -> None:
        shutil.copytree(release(1) / "anagramadas", folder / "release_1")
        for file in folder.rglob("*.py"):
            code = file.read_text("utf-8").replace("from anagramadas", "from release_1")
            file.write_text(code, "utf-8")

    sys.path.append(str(made("release-1-renamed", make)))
    return importlib.import_module(f"release_1.{name}")


def c_yardstick(name: str, *defines: str) -> Path:
    def make(path: Path) -> None:
        flags = ["-O3", "-march=native", *(f"-D{define}" for define in defines)]
        subprocess.run([program("cc"), *flags, YARDSTICKS / f"{name}.c", "-o", path], check=True)

    return made("-".join([name, *defines]), make)
