"""In Spanish a command gives the same result and exit code, and says nothing in English."""

import re
import shlex
from pathlib import Path

import pytest

from anagramadas.commands.main import USAGE_ERRORS
from tests.support import cases_in, write

ENGLISH = re.compile(
    r"(?<![-\w])(the|is|are|not|of|and|with|for|in|to|must|line|row|boards)\b", re.I
)
EMPTY_BOARD = "/".join(["15"] * 15)
FILES = {
    "words.txt": "ols\nr2\n",
    "counts.txt": "sol\t9\nr2\t5\nmar\t1\n",
    "clues.csv": "hint,answer\nLATE,\nR2,\n",
    "book.pdf": "%PDF-1.4",
    "grid.txt": "...\n",
}
# A command, and something that it must say
CASES = f"""
anagrams -i words.txt                              => words.txt, línea 2: 'r2'
anagrams -i words.txt --strict                     => Error:
anagrams -i none.txt                               => none.txt
anagrams so?                                       => --blanks 1
anagrams sol -o none.docx                          => none.docx
anagrams sol --corpus nowhere                      => No hay
rack sol --top 0                                   => --top debe ser
rack sol --tiles none                              => apalabrados
phrases sol --min-length 5 --max-length 2          => --max-length 2
moves --board grid.txt --rack sol                  => grid.txt
moves '{EMPTY_BOARD} SOL' r2 --workers 2           => argumento 2
clues solve clues.csv                              => Pistas: 1 segura
boggle solve so/la r2 --workers 2                  => argumento 2
boggle sample --boards 30 --shard-size 10 -o run   => 30 de 30 tableros
boggle find nowhere                                => nowhere
boggle design --size 2x2 --plant telar             => telar
corpus build counts.txt --source-only --corpus new => tabla de frecuencias
corpus count counts.txt book.pdf --workers 2       => book.pdf
"""
ROWS = cases_in(CASES)
USAGE = {
    "rack sol --tpo 1": "No such option: {name} (Possible options: {choices})",
    "rack sol --zzzzzz": "No such option: {name}",
    "rakc": "No such command {name}. Did you mean {choices}?",
    "zzzzzz": "No such command {name}.",
    "boggle --": "Missing command.",
    "permutations": "Missing argument {name}.",
    "boggle sample": "Missing option {name}.",
    "rack sol --top": "Option {name} requires an argument.",
    "rack sol --clean=1": "Option {name} does not take a value.",
    "permutations a b": "Got unexpected extra argument(s) ({text})",
    "rack sol --top x": "Invalid value for {name}: Input should be a valid integer",
    "rack sol --min-frequency x": "Invalid value for {name}: Input should be a valid number",
}


@pytest.fixture
def in_both(cli, corpus_of, tmp_path, monkeypatch):
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(corpus_of("sol los amor mora tela").path))

    def run(command, language):
        (tmp_path / language).mkdir()
        monkeypatch.chdir(tmp_path / language)
        monkeypatch.setenv("ANAGRAMADAS_LANGUAGE", language)
        for name, text in FILES.items():
            write(name, text)
        return cli(*shlex.split(command))

    return lambda command: (run(command, "en"), run(command, "es"))


def english_in(text):
    return ENGLISH.findall(text.replace(str(Path.cwd()), ""))


@pytest.mark.parametrize(("command", "said"), ROWS, ids=[command for command, _ in ROWS])
def test_only_the_messages_change(in_both, command, said):
    english, spanish = in_both(command)
    assert (spanish.code, spanish.out) == (english.code, english.out)
    assert said in spanish.err
    assert english_in(english.err)
    assert not english_in(spanish.err)


@pytest.mark.parametrize(("command", "message"), USAGE.items())
def test_a_wrong_command_line(in_both, command, message):
    """These are recognised by typer's own words, so this fails if typer rewords one."""
    english, spanish = in_both(command)
    assert english.code == spanish.code == 2
    assert re.match("Error: " + re.sub(r"\\{\w+\\}", ".*", re.escape(message)), english.err)
    assert spanish.err.splitlines()[0] != english.err.splitlines()[0]
    assert not english_in(spanish.err)


def test_every_usage_error_has_a_case():
    assert sorted(USAGE.values()) == sorted(USAGE_ERRORS)


def test_the_flag_of_clues_selects_spanish_for_that_command_alone(cli, corpus_of):
    write("clues.csv", FILES["clues.csv"])
    solve = ["clues", "solve", "clues.csv"]
    spanish = cli(*solve, "--language", "es", corpus=corpus_of("tela"))
    assert "clues.csv, línea 3" in spanish.err
    assert not english_in(spanish.err)
    assert "clues.csv, line 3" in cli(*solve, corpus=corpus_of("tela")).err


def test_an_unknown_language_gets_a_notice_and_english(cli, monkeypatch):
    monkeypatch.setenv("ANAGRAMADAS_LANGUAGE", "klingon")
    result = cli("permutations", "a")
    assert (result.code, result.column("word")) == (0, ["a"])
    assert "ANAGRAMADAS_LANGUAGE must be en or es" in result.err
