"""Fuzzing, limits and interruptions: any input gives a result or our own error."""

import gzip
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anagramadas.base import limits
from tests.support import finished, process, wait_until, write

WORDS = "amor roma sol los tela late casa saca rata"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
POSITION = "15/" * 7 + "5CAsA6" + "/15" * 7 + " SOL?/ 0/0 0"
GRID = [",".join(["."] * 15)] * 7
READERS = {
    "queries": ('query,n\nroma,1\n"la te",2\n', ["anagrams", "-i", "in.csv"]),
    "racks": ("cas?\nca[ll]e\n", ["rack", "--tiles", "scrabble-es", "-i", "in.csv"]),
    "tiles": (
        "tile,count,points\na,9,1\nc,2,3\ns,2,1\n?,2,0\nbonus,,40\n",
        ["rack", "cas?", "--tiles", "in.csv"],
    ),
    "positions": (f"{POSITION}\n" * 2, ["moves", "-i", "in.csv"]),
    "grid": (
        "\n".join([*GRID, ".,.,.,.,.,C,A,s,A,.,.,.,.,.,.", *GRID]),
        ["moves", "--board", "in.csv", "--rack", "sol"],
    ),
    "cells": (
        ",A,B,C,D,E,F,G,H,I,J,K,L,M,N,O\n1,S,O,L\n2,,,A\n",
        ["moves", "--board", "in.csv", "--rack", "sol"],
    ),
    "layout": (
        "  A B C\n1 T . d\n2 . D .\n3 t . 2L\n",
        ["moves", "3/3/3 SOL", "--layout", "in.csv"],
    ),
    "boards": ("so/l.\n[qu]eso\n", ["boggle", "solve", "-i", "in.csv"]),
    "checks": ("board,word\nso/la,sol\n", ["boggle", "check", "-i", "in.csv"]),
    "dice": ("a b\nQu s\no,l\n[ll]e\n", ["boggle", "design", "--seconds", 0, "--dice", "in.csv"]),
    "clues": (
        "fecha,nº,definición,pista,respuesta\n6/10/2018,1,Ya late,4,\n,2,x,ROMA,amor\n,3,y,,\n",
        ["clues", "solve", "in.csv"],
    ),
    "resultados": (
        "pista,respuesta,solución,origen,alternativas,estado\n"
        "MARO,?,amor,MARO,roma,dudosa\nOLZ,,,,,sin resolver\n"
        ",tela,tela,,,conocida\n,,saca,,,segura\n",
        ["clues", "solve", "in.csv", "--language", "es", "--candidates"],
    ),
    "posts": (
        "6 de octubre de 2018\n1) Ya late (anagrama: LATE)\n2) Roma (tiene 4 letras)\n3) Fin\n",
        ["clues", "solve", "in.csv", "-o", "o.html"],
    ),
    "source": (
        "Orden\tFrec\n1.\tde\t9,999\t 65.5\n2.\taño\t12\t 1.5\n",
        ["corpus", "build", "in.csv", "--source-only", "--language", "en"],
    ),
}
SHRAPNEL = [
    *"\",;\t\n\r[]()?./*-#'0 9ñİ\ufeff\ufffd\0{}\\²",
    "99999999999999999999",
    "1e999",
    "nan",
    "hint",
    "solution,status,alternatives",
    "1)",
    "\n\n",
]
pieces = st.sampled_from(SHRAPNEL).map(str.encode) | st.binary(max_size=3)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), pieces), min_size=1, max_size=5)
arguments = st.lists(
    st.sampled_from([s for s in SHRAPNEL if s != "\0"] + ["a", "sol", "[ch]", "\udcf1", "4x4"]),
    max_size=6,
).map("".join)


def assert_a_result_or_our_error(result):
    """An error is one sentence or more, on the last line or above a drawing."""
    assert result.code in (0, 2)
    if result.code:
        assert re.search(r"^Error: \S.* .*\S", result.err, re.MULTILINE)


def mutated(data, changes):
    for place, length, piece in changes:
        at = int(place * len(data))
        data = data[:at] + piece + data[at + length :]
    return data


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
@given(edits)
def test_fuzzed_text(cli, corpus_of, reader, changes):
    sample, command = READERS[reader]
    write("in.csv", mutated(sample.encode(), changes))
    result = (
        cli(*command, "--corpus", "built" if reader == "source" else corpus_of(WORDS).path)
        if reader != "checks"
        else cli(*command)
    )
    assert_a_result_or_our_error(result)


def packed(kind):
    buffer, text = io.BytesIO(), b"query\nroma\nsol\n"
    if kind == "xlsx":
        book = openpyxl.Workbook()
        book.active.append(["roma"])
        book.save(buffer)
    elif kind == "parquet":
        pl.DataFrame({"query": ["roma"]}).write_parquet(buffer)
    elif kind == "zip":
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(zipfile.ZipInfo("a.txt"), text)
    return (
        buffer.getvalue()
        or {
            "gzip": gzip.compress(text, mtime=0),
            "jsonl": b'{"query": "roma"}\n{"query": ["x"]}\n',
        }[kind]
    )


@pytest.mark.parametrize("kind", ["xlsx", "parquet", "zip", "gzip", "jsonl"])
@given(edits)
def test_fuzzed_containers(cli, corpus_of, kind, changes):
    same_size = [(place, len(piece), piece) for place, _, piece in changes]
    file = write("in", mutated(packed(kind), same_size))
    assert_a_result_or_our_error(cli("anagrams", "-i", file, corpus=corpus_of(WORDS)))


@pytest.mark.slow
@given(edits, st.booleans())
def test_fuzzed_hunspell(cli, changes, in_rules):
    rules, stems = (
        b"SET UTF-8\nSFX S Y 2\nSFX S 0 s [aeo]\nSFX S y ies/S [^a]y\nPFX p N 1\nPFX p 0 re .\n",
        b"2\ncity/Sp\nsea/S\n",
    )
    write("d.aff", mutated(rules, changes) if in_rules else rules)
    write("d.dic", stems if in_rules else mutated(stems, changes))
    options = ["--lexicon", "d.dic", "--language", "en", "--corpus", "built"]
    assert_a_result_or_our_error(cli("corpus", "build", write("s.txt", "sea"), *options))


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "anagrams",
        "permutations --count",
        "phrases",
        "rack",
        "rack casa --pattern",
        "moves",
        "phrases sol --include",
        "boggle solve",
        "clues solve --definition late --hint",
        "clues solve --language es --after sol --after",
        "boggle design --seconds 0 --size",
    ],
)
@given(arguments)
def test_fuzzed_arguments(cli, corpus_of, command, text):
    assert_a_result_or_our_error(cli(*command.split(), text, corpus=corpus_of(WORDS)))


def bomb(kind):
    """Write a few megabytes that unpack to just over the limit."""
    block = b"a\n" * 2**23
    if kind == "gzip":
        return write("bomb", gzip.compress(block, 9) * 65)
    with (
        zipfile.ZipFile("bomb", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.txt", "w") as member,
    ):
        for _ in range(limits.UNPACKED_BYTES // len(block) + 1):
            member.write(block)
    return "bomb"


@posix
@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "named"),
    [
        (lambda: ["permutations", "ab" * 50_000], "100000 letters and the limit is 1,000"),
        (
            lambda: ["anagrams", "--strict", "-i", write("q", "ab" * 5_000_000)],
            "10000000 letters and the limit is 1,000",
        ),
        (
            lambda: ["anagrams", "-i", write("q", "ab" * 20_000_000)],
            "line 1: the line is over the limit of 16 MiB",
        ),
        (
            lambda: [
                "clues",
                "solve",
                "--strict",
                write("c.csv", f"definition,hint\n{'a b ' * 500_000},9\n"),
            ],
            "characters and the limit is 2,000",
        ),
        (lambda: ["phrases", "a" * 61], "61 letters and the limit is 60"),
        (lambda: ["rack", "abcdefghijlmnopq"], "16 tiles and the limit is 15"),
        (lambda: ["rack", "????"], "4 blanks and the limit is 3"),
        (lambda: ["boggle", "solve", "a" * 10_000], "10000 cells and the limit is 64"),
        (
            lambda: ["boggle", "sample", "--boards", 1, "--size", "99999x99999", "-o", "run"],
            "A board has from 1 to 64",
        ),
        (lambda: ["corpus", "build", bomb("zip")], "bomb is over the limit of 1 GiB"),
        (lambda: ["corpus", "build", bomb("gzip")], "bomb is over the limit of 1 GiB"),
    ],
)
def test_limits_refuse_under_a_cap_on_memory_and_time(corpus_of, command, named):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    threads = os.environ | {"POLARS_MAX_THREADS": "2"}
    code, _, err = finished(
        *command(), "--corpus", corpus_of(WORDS).path, preexec_fn=cap, env=threads
    )
    assert code == 2
    assert named in err
    assert len(err) < 1_000


@pytest.mark.parametrize(
    "command",
    [
        "anagrams -i",
        "phrases -i",
        "rack -i",
        "rack a --tiles",
        "moves -i",
        "moves --rack a --board",
        "moves x --layout",
        "clues solve",
        "clues score",
        "boggle solve -i",
        "boggle check -i",
        "boggle design --deny",
        "boggle design --dice",
        "bag draw --tiles",
    ],
)
def test_no_command_overwrites_its_input(cli, command):
    write("in.csv", "mine")
    os.link("in.csv", "alias.csv")
    for output in ("in.csv", "./alias.csv"):
        result = cli(*command.split(), "in.csv", "-o", output)
        assert (result.code, Path("in.csv").read_text()) == (2, "mine")
        assert "also the input" in result.err


def test_common_slips_are_pointed_out(cli, corpus_of):
    corpus = corpus_of(WORDS)
    assert "-i before it" in cli("anagrams", write("words.txt", "sol"), corpus=corpus).err
    assert (
        "join them with /"
        in cli("boggle", "solve", "cosa", "rtie", "anld", "emos", corpus=corpus).err
    )
    assert cli("rack", "s", "o", "l", corpus=corpus).column("rack") == ["sol", "sol"]
    assert "is a pipe" in cli("corpus", "build", "-", "--corpus", "built").err


@pytest.mark.parametrize(
    "command",
    [
        "anagrams sol -o corpus/rejected.parquet",
        "boggle sample --boards 5 -o file://corpus/run",
        "boggle report run --tables run/words --table-format parquet",
    ],
)
def test_no_output_lands_in_the_corpus_or_a_run(cli, corpus_of, monkeypatch, command):
    shutil.copytree(corpus_of(WORDS).path, "corpus")
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", "corpus")
    cli("boggle", "sample", "--boards", 5, "-o", "run")
    result = cli(*command.split())
    assert result.code == 2
    assert "lies inside the input folder" in result.err


@posix
def test_a_closed_pipe_ends_quietly():
    with process("permutations", "abcdefghijklmnop") as child:
        assert child.stdout.readline() == "word\n"
        child.stdout.close()
        assert child.stderr.read() == ""
    assert child.returncode == 0


@posix
def test_ctrl_c_leaves_no_output(tmp_path):
    with process(
        "permutations",
        "abcdefghijklmnop",
        "-o",
        "all.csv",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as child:
        wait_until(lambda: any(path.stat().st_size for path in tmp_path.iterdir()))
        child.send_signal(signal.SIGINT)
        assert child.communicate()[1].strip() == ""
    assert (child.returncode, list(tmp_path.iterdir())) == (130, [])


@pytest.mark.parametrize(("dropped", "code"), [("KeyboardInterrupt", 130), ("KeyError", 1)])
def test_a_ctrl_c_that_a_library_drops_before_it_fails(dropped, code):
    program = f"""
from anagramadas.commands import main
class Dropping:
    def __del__(self):
        raise {dropped}
def fail(*arguments, **options):
    Dropping()
    raise TypeError
main.app = fail
main.main()
"""
    child = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (child.returncode, child.stderr == "") == (code, code == 130)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("flags", [[], ["--count"]])
def test_a_full_output_is_a_system_failure(flags):
    with Path("/dev/full").open("wb") as full:
        code, _, err = finished(
            "permutations", "abc", *flags, stdout=full, stdin=subprocess.DEVNULL
        )
    assert (code, err.count("No space left")) == (1, 1)
