"""Choosing between the two engines."""

from collections.abc import Callable
from importlib import import_module
from typing import cast

from anagramadas.boggle.boards import Boards
from anagramadas.boggle.engine.result import Detail, Found
from anagramadas.boggle.engine.trie import Vocabulary
from anagramadas.errors import InputError, quoted

Engine = Callable[[Boards, Vocabulary, Detail], Found]
MODULES = {"kernel": "anagramadas.boggle.engine.kernel", "joins": "anagramadas.boggle.engine.joins"}


def engine_named(name: str) -> Engine:
    """Load an engine. Only `kernel` needs numba."""
    if name not in MODULES:
        raise InputError(f"There is no engine {quoted(name)}. Choose {' or '.join(MODULES)}.")
    return cast(Engine, import_module(MODULES[name]).find)
