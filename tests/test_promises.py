"""What every later release must keep: the contract, and the stored formats."""

import inspect
import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import polars as pl
import pytest

import anagramadas
from anagramadas import (
    find_anagrams,
    open_corpus,
    open_games,
    open_run,
    play_games,
    sample_boards,
    solve_boards,
)
from tests.support import ROOT, commands, write

FIXTURES = ROOT / "tests" / "fixtures"
CLUE_RESULTS = "kind,solution,source,alternatives,status,explanation"
SPANISH_RESULTS = "tipo,solución,origen,alternativas,estado,explicación"
MOVE = "position,square,word,score,tiles,leave,crosses"
POSITION = "/".join(["15"] * 15) + " OÑA"
COLUMNS = {
    "anagrams sol": "query,word,valid,per_million",
    "anagrams --classes": "query,word,valid,per_million",
    "anagrams so --blanks 1": "query,word,valid,per_million,blanks",
    "words check sol": "query,word,valid,playable,reason,lemma,per_million",
    "words find s.l": "word,lemma,per_million",
    "rack sol --details": "rack,word,score,blanks,leave,lemma,per_million",
    "permutations sol --words": "word",
    "phrases sol": "query,phrase",
    "phrases -i q.txt --count": "query,count",
    "rack sol": "rack,word,score,blanks,leave",
    "rack sol --hooks": "rack,word,score,blanks,leave,front_hooks,back_hooks",
    "moves -i p.txt": "position,square,word,score,tiles,leave,crosses",
    "moves -i p.txt --rank equity": f"{MOVE},leave_value,equity",
    "moves -i p.txt --rank simulation --iterations 1": f"{MOVE},leave_value,equity,win,spread",
    "games leaves s": "leave,value",
    "moves -i p.txt --summary": "position,moves,best,total",
    "moves -i p.txt --play '8H año'": "position,square,word,score,tiles,leave,crosses,next",
    f"bag unseen {POSITION}": "tile,count",
    "bag draw": "rack",
    "bag odds": "word,ways,chance,chance_without_blanks",
    "clues solve c.csv": f"hint,answer,{CLUE_RESULTS}",
    "clues solve c.csv --candidates": f"hint,answer,{CLUE_RESULTS}",
    "clues solve c.csv --details": f"hint,answer,{CLUE_RESULTS},probability",
    "clues score c.csv": "kind,clues,first,top_three,listed,misses",
    "clues score c.csv --details": "kind,clues,first,top_three,listed,misses,sure,sure_right",
    "clues solve --after sol": f"number,definition,hint,answer,{CLUE_RESULTS}",
    "clues solve c.csv --language es": f"hint,answer,{SPANISH_RESULTS}",
    "boggle check -i b.csv": "board,word,found",
    "boggle check -i b.csv --path": "board,word,found,path",
    "boggle solve sola": "board,word,points,path",
    "boggle solve sola --summary": "board,words,score",
    "boggle find v1/run": "board_id,board,words,score",
    "boggle design --seconds 0": "board,words,score",
}


def surface():
    """List everything that a program could be written against, a line each."""
    for name, command in commands().items():
        yield f"command {name}"
        for place, parameter in enumerate(command.params):
            for flag in parameter.opts:
                label = flag if flag.startswith("-") else f"argument {place}"
                yield f"command {name} {label} = {parameter.default}"
    for name in anagramadas.__all__:
        yield f"export {name}"
        value = getattr(anagramadas, name)
        if inspect.isfunction(value):
            for place, parameter in enumerate(inspect.signature(value).parameters.values()):
                where = "" if parameter.kind == parameter.KEYWORD_ONLY else f" at {place}"
                default = (
                    "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
                )
                yield f"export {name}({parameter.name}{where}{default})"
        else:
            members = {*vars(value), *vars(value).get("__annotations__", ())}
            yield from (f"export {name}.{member}" for member in sorted(members) if member[0] != "_")


def test_the_contract_is_kept_and_additions_are_pinned():
    pinned, present = (
        set((FIXTURES / "contract.txt").read_text().splitlines()),
        {line.replace("\\", "/") for line in surface()},
    )
    now_optional = {re.sub(r" = .*\)$", ")", line) for line in present}
    assert not pinned - present - now_optional, "A released name has gone or changed"
    assert not present - pinned, "Add these lines to contract.txt"


@pytest.mark.parametrize("command", COLUMNS)
def test_columns(cli, monkeypatch, stored, command):
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(stored / "corpus"))
    write("q.txt", "sol")
    write("c.csv", "hint,answer\nlos,sol")
    write("b.csv", "board,word\nsola,sol")
    write("p.txt", POSITION)
    assert cli(*shlex.split(command)).out.splitlines()[0] == COLUMNS[command]


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FIXTURES / "v1", tmp_path / "v1")


def test_a_version_1_corpus_opens_whole(stored):
    corpus = open_corpus(stored / "corpus")
    assert corpus.words().columns == [
        *[
            "word",
            "folded",
            "sig_lo",
            "sig_hi",
            "rank",
            "count",
            "per_million",
            "lemma",
            "valid",
            "playable",
        ],
        "length",
    ]
    assert corpus.words().height == corpus.manifest["rows_kept"] == 14
    assert find_anagrams(["oña", "trona", "dirdam"], corpus=corpus).drop("per_million").rows() == [
        ("oña", "año", True),
        ("trona", "ratón", True),
        ("dirdam", "madrid", False),
    ]


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("words check madrid", "madrid,madrid,false,false,name"),
        ("words check raton", "raton,ratón,true,true,,"),
        ("words find a.o --clean", "año"),
        ("words find --lemma año", "año"),
        ("anagrams ña --blanks 1", "ña,año"),
        ("rack oña --details --clean", "oña,año"),
        (f"moves {POSITION}", "8F,AÑO"),
        ("phrases oña --clean", "oña,año"),
        ("boggle solve añ/o. --clean", ",año,"),
        ("boggle design --size 2x2 --plant año --rounds 1 --clean", "ñ"),
        ("boggle print añ/o. --clean -o page.html", ""),
    ],
)
def test_a_version_1_corpus_serves_later_commands_with_one_notice(cli, stored, command, shown):
    result = cli(*command.split(), "--corpus", stored / "corpus")
    assert result.code == 0
    assert shown in result.out
    assert result.err.count("A rebuild gives better words") == 1


def test_a_release_2_corpus_opens_whole(caplog, monkeypatch):
    monkeypatch.setenv("ANAGRAMADAS_CACHE", "cache")
    corpus = open_corpus(FIXTURES / "release_2" / "corpus")
    words = corpus.words()
    assert words.columns == corpus.manifest["columns"]
    assert words.height == corpus.manifest["rows_kept"] == 16
    assert sorted(words.filter("rude")["word"]) == ["culo", "osa"]
    (notice,) = caplog.messages
    assert "The default word list has grown" in notice
    open_corpus(corpus.path)
    assert caplog.messages == [notice]


@pytest.mark.parametrize(
    "change",
    [
        {"lexicon_edition": 2},
        {"kind": "word list"},
        {"sources": [{"role": "lexicon"}]},
        {"options": {"language": "en"}},
    ],
    ids=str,
)
def test_nobody_is_told_of_words_that_a_rebuild_would_not_bring(caplog, monkeypatch, change):
    monkeypatch.setenv("ANAGRAMADAS_CACHE", "cache")
    manifest = Path(shutil.copytree(FIXTURES / "release_2" / "corpus", "stored")) / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text("utf-8")) | change), "utf-8")
    open_corpus("stored")
    assert caplog.messages == []


@pytest.mark.parametrize("staged", ["kept", "deleted"])
def test_what_release_2_stored_gives_what_release_2_gave(cli, monkeypatch, staged):
    """`results.txt` is release 2's own output for its corpus and run."""
    monkeypatch.chdir(shutil.copytree(FIXTURES / "release_2", "stored"))
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", "corpus")
    if staged == "deleted":
        shutil.rmtree("corpus/staged")
    transcript = Path("results.txt").read_text("utf-8")
    commands = re.findall(r"^\$ (.*)", transcript, re.MULTILINE)
    assert "".join(f"$ {line}\n{cli(*line.split()).out}" for line in commands) == transcript


@pytest.mark.parametrize("release", ["v1", "release_2"])
def test_a_stored_run_opens_whole_and_extends(cli, release):
    stored = shutil.copytree(FIXTURES / release, Path(release))
    run = open_run(stored / "run")
    boards = run.boards().collect()
    assert (run.finished, boards.height, boards.columns) == (
        True,
        60,
        ["board_id", "board", "words", "score", "longest"],
    )
    assert (
        run.words().collect().height
        == boards["words"].sum()
        == solve_boards(boards, corpus=stored / "corpus").height
        > 0
    )
    assert cli("boggle", "report", stored / "run", "-o", "report.html").code == 0
    longer, fresh = (
        sample_boards(100, folder, corpus=stored / "corpus", seed=1)
        for folder in (stored / "run", "fresh")
    )
    assert longer.boards().collect().equals(fresh.boards().collect())
    assert longer.words().collect().equals(fresh.words().collect())


def test_stored_games_open_whole_and_extend():
    stored = shutil.copytree(FIXTURES / "games_1", Path("stored"))
    games, turns = (pl.read_parquet(stored / "run" / table) for table in ("games", "turns"))
    assert games.columns == "game_id first score_1 score_2 turns winner ending".split()
    assert turns.columns[:6] == "game_id turn player rack bag position".split()
    run = open_games(stored / "run")
    assert run.finished
    assert run.games().collect().equals(games)
    assert run.turns().collect().equals(turns)

    # Played again from its manifest alone, it is the same, and then it goes on.
    shutil.rmtree(stored / "run/shards")
    players = ["equity", stored / "weights.csv"]
    longer = play_games(6, stored / "run", players=players, seed=1, corpus=stored / "corpus")
    assert longer.games_done == 6
    assert longer.games().head(4).collect().equals(games)
    assert longer.turns().head(turns.height).collect().equals(turns)


def test_the_version(cli):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert (
        cli("--version").out
        == f"anagramadas {version}\n"
        == f"anagramadas {anagramadas.__version__}\n"
    )
