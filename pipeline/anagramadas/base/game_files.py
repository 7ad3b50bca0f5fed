"""Built-in tile sets, layouts and dice, which a user may replace with their own files."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import as_file
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Generic, TypeVar

from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText, Text
from anagramadas.base.messages import named

Data = TypeVar("Data")


@dataclass(frozen=True)
class GameFiles(Generic[Data]):
    """The files that an `option` can name. `read` takes a file, its name and its encoding."""

    folder: Traversable
    ending: str
    option: str
    read: Callable[[PathOrText, str, str | None], Data]
    _loaded: dict[str, Data] = field(default_factory=dict)

    @cached_property
    def names(self) -> list[str]:
        files = (file.name for file in self.folder.iterdir())
        return sorted(
            name.removesuffix(self.ending) for name in files if name.endswith(self.ending)
        )

    def name_in(self, choice: PathOrText) -> str | None:
        """Return the built-in's name, if that is what was given."""
        name = choice.content if isinstance(choice, Text) else choice
        return str(name) if name in self.names else None

    def _built_in(self, name: str) -> Data:
        if name not in self._loaded:
            with as_file(self.folder / f"{name}{self.ending}") as path:
                self._loaded[name] = self.read(path, name, "utf-8")
        return self._loaded[name]

    def load(self, choice: PathOrText, encoding: str | None = None) -> Data:
        """Load a built-in by its name, or else a user's file."""
        if name := self.name_in(choice):
            return self._built_in(name)
        # Path.exists raises if the name is too long, as a file's whole text would be.
        if not isinstance(choice, Text) and not os.path.exists(choice):  # noqa: PTH110
            raise input_error(
                "{choice} is neither a file nor built in. The built-in ones are {names}.",
                choice=named(self.option, choice),
                names=", ".join(self.names),
            )
        return self.read(choice, Path(str(choice)).name, encoding)
