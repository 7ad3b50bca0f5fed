"""How a job that learns its own size tells of its progress."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Watch = Callable[[int], AbstractContextManager[Callable[[int], None]]]
"""Given how much there is to do, gives a function to call with how much is finished."""


def unwatched(total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda _: None)
