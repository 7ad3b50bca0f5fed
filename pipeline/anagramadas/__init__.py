"""Spanish word puzzles in bulk: anagrams, radio clues, racks, moves and Boggle.

The names in `api` are the whole public API. They load on first use, so the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from anagramadas.base.version import VERSION

__version__ = VERSION

if TYPE_CHECKING:
    from anagramadas.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        api = import_module("anagramadas.api")
        if name not in ("__all__", *api.__all__):
            raise AttributeError(f"module 'anagramadas' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*import_module("anagramadas.api").__all__, "__version__"]
