"""Imports run one way, as docs/architecture.md says."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

PACKAGE = ROOT / "pipeline" / "anagramadas"
# Each part may import from itself, and from the layers before its own.
LAYERS = [
    {"base"},
    {"letters"},
    {"tables", "shards", "reports"},
    {"lexicon"},
    {"corpus"},
    {"anagrams", "clues", "racks", "boggle", "words"},
    {"moves"},
    {"games"},
    {"advice"},
    {"web"},
    {"api", "commands"},
    {"__init__", "__main__"},
]
LAYER_OF = {part: place for place, parts in enumerate(LAYERS) for part in parts}
FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def names_imported(module):
    """Yield every dotted name that a module imports, inside its functions too."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def module_holding(name):
    parts = name.split(".")[1:]
    prefixes = [".".join(parts[:length]) for length in range(len(parts), 0, -1)]
    possible = [module for prefix in prefixes for module in (prefix, f"{prefix}.__init__")]
    return next((module for module in possible if module in FILES), "__init__")


def our_imports(module):
    ours = [name for name in names_imported(module) if name.split(".")[0] == "anagramadas"]
    return set(map(module_holding, ours))


def test_a_module_imports_only_its_own_part_and_lower_layers():
    upward = []
    for module in FILES:
        part = module.split(".")[0]
        for imported in our_imports(module):
            other = imported.split(".")[0]
            if other != part and LAYER_OF[other] >= LAYER_OF[part]:
                upward.append(f"{module} imports {imported}")
    assert upward == []


def test_there_is_no_cycle():
    graph = {module: our_imports(module) for module in FILES}
    assert "corpus.store" in graph["corpus.build.pipeline"]
    assert len(list(TopologicalSorter(graph).static_order())) == len(FILES)


def test_no_folder_has_more_than_a_dozen_modules():
    modules = Counter(path.parent for path in FILES.values() if path.name != "__init__.py")
    assert [folder.name for folder, count in modules.items() if count > 12] == []


def test_only_the_commands_use_typer():
    users = [name for name in FILES if any("typer" in each for each in names_imported(name))]
    assert {module.split(".")[0] for module in users} == {"commands"}


@pytest.mark.parametrize(
    ("program", "needless"),
    [
        ("import anagramadas.commands.main", {"polars", "numpy"}),
        ("from anagramadas import *", {"pandas", "numba", "matplotlib", "distributed", "chardet"}),
    ],
)
def test_slow_libraries_wait_until_they_are_needed(program, needless):
    command = [sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert needless.isdisjoint(loaded)
