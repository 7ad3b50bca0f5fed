import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from anagramadas import AnagramadasError, build_corpus, open_corpus
from anagramadas.corpus.build.stages import publish
from tests.support import write

OLD, NEW = ["sol", "casa"], ["mar", "perro"]


def build(words):
    return build_corpus(write(f"{words[0]}.txt", "\n".join(words)), corpus="corpus")


def words():
    return open_corpus("corpus").words()["word"].to_list()


@pytest.mark.parametrize(
    "sabotage",
    [
        "publish.write_durably = lambda path, data: (path.write_bytes(data[:9]), os._exit(9))",
        "publish._swap_in = lambda *_: os._exit(9)",
        "publish._exchange = lambda _, old: (old.rename(publish.set_aside(old)), os._exit(9))",
    ],
)
def test_a_killed_build_leaves_the_last_corpus(sabotage):
    build(OLD)
    write("new.txt", "mar")
    script = "import os, anagramadas\nfrom anagramadas.corpus.build.stages import publish\n"
    script += f"{sabotage}\n"
    script += "anagramadas.build_corpus('new.txt', corpus='corpus')"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert words() == OLD
    build(NEW)
    assert words() == NEW
    assert [path.name for path in Path().iterdir() if path.is_dir()] == ["corpus"]


@pytest.mark.parametrize("one_step", [True, False])
def test_a_reader_gets_the_old_corpus_or_the_new(one_step, monkeypatch):
    if not one_step:
        monkeypatch.setattr(publish, "_exchange", lambda *_: False)
    held, seen = build(OLD), set()
    with ThreadPoolExecutor(1) as pool:
        rebuilds = pool.submit(lambda: [build(each) and None for each in [NEW, OLD] * 3 + [NEW]])
        while not rebuilds.done():
            seen.add(tuple(words()))
        rebuilds.result()
    assert seen == {tuple(OLD), tuple(NEW)}
    assert held.words()["word"].to_list() == OLD


@pytest.mark.parametrize("name", ["thesis.txt", "manifest.json", "words/mine.txt"])
def test_another_folder_is_never_replaced(name):
    Path("corpus/words").mkdir(parents=True)
    write(f"corpus/{name}", "{}")
    with pytest.raises(AnagramadasError, match="won't be replaced"):
        build(OLD)
    assert Path("corpus", name).read_text() == "{}"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: shutil.rmtree("corpus"), "no corpus"),
        (lambda: shutil.rmtree("corpus/words/length=4"), "is missing"),
        (lambda: next(Path("corpus/words/length=4").iterdir()).write_bytes(b"PAR1"), "has changed"),
        (lambda: write("corpus/manifest.json", "{"), "damaged"),
        (
            lambda: write("corpus/manifest.json", json.dumps({"format": "anagramadas corpus"})),
            "damaged",
        ),
        (
            lambda: write(
                "corpus/manifest.json",
                json.dumps({"format": "anagramadas corpus", "format_version": 2}),
            ),
            "newer",
        ),
    ],
)
def test_a_broken_corpus_names_the_command_that_repairs_it(cli, damage, cause):
    build(OLD)
    damage()
    result = cli("anagrams", "saca", "--corpus", "corpus")
    assert result.code == 2
    assert cause in result.err
    assert "anagramadas corpus build" in result.err
    assert build(OLD).words().height == 2


def test_a_query_reads_only_its_lengths(cli):
    build(OLD)
    next(Path("corpus/words/length=3").iterdir()).write_bytes(b"")
    assert cli("anagrams", "saca", "--corpus", "corpus").column("word") == ["casa"]
    checked = cli("corpus", "info", "--corpus", "corpus")
    assert checked.code == 2
    assert "is damaged: words/length=3/" in checked.err


def test_which_corpus_is_meant(monkeypatch):
    build_corpus(write("a.txt", "uno"), corpus="data/processed/corpus")
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(build(OLD).path))
    assert open_corpus().words().height == 2
    monkeypatch.delenv("ANAGRAMADAS_CORPUS")
    assert open_corpus().words().height == 1
