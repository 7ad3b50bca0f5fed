"""Choosing between the two engines."""

from collections.abc import Callable

from anagramadas.boggle.boards import Boards
from anagramadas.boggle.engine import joins
from anagramadas.boggle.engine.result import Detail, Found
from anagramadas.boggle.engine.vocabulary import Vocabulary

Engine = Callable[[Boards, Vocabulary, Detail], Found]
ENGINES = ("kernel", "joins")


def engine_named(name: str) -> Engine:
    if name == "joins":
        return joins.find
    from anagramadas.boggle.engine import kernel  # Only this one needs numba, which loads slowly.

    return kernel.find
