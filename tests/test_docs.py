"""The manual's examples run, and give the output that it shows."""

import doctest
import re
import shlex
import shutil

import pytest

import anagramadas
from tests.support import ROOT, commands

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_examples(cli, default_corpus, monkeypatch, page):
    monkeypatch.setenv("ANAGRAMADAS_CORPUS", str(default_corpus.path))
    monkeypatch.setenv("COLUMNS", "100")
    if "export ANAGRAMADAS_LANGUAGE=es" in page.read_text("utf-8"):
        monkeypatch.setenv("ANAGRAMADAS_LANGUAGE", "es")
    shutil.copytree(ROOT / "examples", "examples")
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        for command, *shown in (
            example.splitlines() for example in block.split("$ anagramadas ")[1:]
        ):
            result = cli(*shlex.split(command), terminal=True)
            assert result.code == 0, result.err
            printed = iter((result.out + result.err).splitlines())
            assert all(line in printed for line in shown if line != "…"), result.out + result.err
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", commands())
def test_every_command_is_documented_and_its_help_has_an_example(cli, name):
    assert name in MANUAL
    example = cli(*name.split(), "--help").out.partition("Example:")[2]
    assert f"anagramadas {name}" in example
    flags = {flag for parameter in commands()[name].params for flag in parameter.opts}
    assert set(re.findall(r"--[\w-]+", example.split("|")[name == "boggle check"])) <= flags


def test_every_export_is_documented():
    assert [name for name in anagramadas.__all__ if f"`{name}" not in MANUAL] == []
