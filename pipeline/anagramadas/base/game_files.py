"""Game data that ships as files, in whose place a user may give a file of their own."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import as_file
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TypeVar

from anagramadas.base.errors import InputError
from anagramadas.base.files import StrPath
from anagramadas.base.validation import named, require_path

Data = TypeVar("Data")


@dataclass(frozen=True, kw_only=True)
class BuiltIns:
    """The files that an `option` can name. A message calls each one a `kind`."""

    folder: Traversable
    ending: str
    option: str
    kind: str

    @cached_property
    def names(self) -> list[str]:
        files = (file.name for file in self.folder.iterdir())
        return sorted(
            name.removesuffix(self.ending) for name in files if name.endswith(self.ending)
        )

    def load(
        self,
        choice: StrPath,
        read: Callable[[StrPath, str, str | None], Data],
        encoding: str | None,
    ) -> Data:
        """Call `read` with the path, the name and the encoding of a built-in, or of a file."""
        require_path(self.option, choice)
        if choice in self.names:
            with as_file(self.folder / f"{choice}{self.ending}") as path:
                return read(path, str(choice), "utf-8")
        # Path.exists raises if the name is too long, as a file's whole text would be.
        if not os.path.exists(choice):  # noqa: PTH110
            raise InputError(
                f"{named(self.option, choice)} is neither a file nor a built-in {self.kind}. "
                f"The {self.kind}s are {', '.join(self.names)}."
            )
        return read(choice, Path(choice).name, encoding)
