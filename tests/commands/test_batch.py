"""What all batch commands do with bad rows and with their output."""

import os
import re
import shutil
import stat
import subprocess
from pathlib import Path

import pytest

from anagramadas import build_corpus
from tests.support import finished, random_words, write

WORDS = "amor sol los"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes")


@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("anagrams -i", "r2\nd2\n"),
        ("anagrams -i", 'id,query\n1,r2\n2,"open\n'),
        ("phrases -i", "r2\nd2\n"),
        ("rack -i", "r2\nd2\n"),
        ("boggle solve -i", "r2\nd2\n"),
        ("boggle print -o p.html -i", "r2\nd2\n"),
        ("boggle check -i", "board,word\nr2,sol\nso/la,d2\n"),
        ("clues solve", "hint\nr2\nd2\n"),
    ],
)
def test_a_batch_of_only_bad_rows_ends_by_saying_so(cli, corpus_of, monkeypatch, command, content):
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(corpus_of(WORDS).path))
    lines = cli(*command.split(), write("in.csv", content)).err.splitlines()
    assert [line.startswith("in.csv, line ") for line in lines[:2]] == [True, True]
    assert "Nothing was usable" in lines[-1]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("anagrams", 0),
        ("rack", 0),
        ("moves", 0),
        ("boggle solve", 0),
        ("boggle print -o p.html", 2),
    ],
)
def test_an_empty_file_is_named_once(cli, corpus_of, command, code):
    result = cli(*command.split(), "-i", write("in.csv", ""), corpus=corpus_of(WORDS))
    assert result.code == code
    assert result.err.count("in.csv holds no items.") == 1


def test_only_bad_arguments_are_an_error(cli, corpus_of):
    result = cli("anagrams", "r2", "d2", corpus=corpus_of(WORDS))
    assert result.code == 2
    assert result.err.splitlines()[-1].startswith("Error: Nothing was usable")


def test_one_good_row_is_not_nothing(cli, corpus_of):
    result = cli("anagrams", "-i", write("q.txt", "r2\nzzz\n"), corpus=corpus_of(WORDS))
    assert (result.code, result.err.splitlines()[-1]) == (0, "1 row could not be used.")


def mode_of(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet", "out.html"])
def test_an_overwritten_output_keeps_its_mode(cli, corpus_of, name, mode):
    write(name, "old").chmod(mode)
    assert cli("clues", "solve", "--hint", "ROMA", "-o", name, corpus=corpus_of(WORDS)).code == 0
    assert Path(name).read_bytes() != b"old"
    assert mode_of(name) == mode


@posix
def test_a_private_corpus_and_run_stay_private(cli):
    corpus = build_corpus(write("w.txt", "sol"), corpus="corpus")
    cli("boggle", "sample", "--boards", 1, "-o", "run", corpus=corpus)
    Path("corpus").chmod(0o700)
    Path("run/manifest.json").chmod(0o600)
    assert cli("boggle", "sample", "--boards", 2, "-o", "run", corpus=corpus).code == 0
    build_corpus("w.txt", corpus="corpus")
    assert (mode_of("corpus"), mode_of("run/manifest.json")) == (0o700, 0o600)


@pytest.mark.slow
@pytest.mark.parametrize("racks", [45_000, 90_000])
@pytest.mark.parametrize("full", ["output", "scratch"])
def test_a_workbook_on_a_full_disk(small_disk, tmp_path, racks, full):
    write(small_disk / "filler", b"x" * 500_000)
    output = (small_disk if full == "output" else tmp_path) / "racks.xlsx"
    scratch = small_disk if full == "scratch" else tmp_path
    options = {"env": os.environ | {"TMPDIR": str(scratch)}, "stdin": subprocess.DEVNULL}
    code, _, err = finished("bag", "draw", "--racks", racks, "-o", output, **options)
    if full == "scratch" and racks < 50_000:  # A small workbook needs no scratch files.
        assert (code, err, output.exists()) == (0, "", True)
        return
    assert (code, len(err.splitlines()), output.exists()) == (1, 1, False)
    assert "No space left on device" in err


@pytest.mark.parametrize("command", ["build a.txt --corpus", "count a.txt --work"])
@pytest.mark.parametrize("free", [0, 8_192, 16_384])
def test_a_full_disk_is_named(cli, small_disk, command, free):
    write("a.txt", "\n".join(random_words("aeioustr", 20_000, 9)))
    write(small_disk / "filler", b"x" * (shutil.disk_usage(small_disk).free - free))
    result = cli("corpus", *command.split(), small_disk / "out")
    assert result.code == 1
    assert re.search(f"Error: .*{small_disk}/out.*No space left", result.err)
