"""The options of a corpus build."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from anagramadas.base.files import StrPath
from anagramadas.base.validation import (
    paths_in,
    require_choice,
    require_path,
    require_text,
    require_whole,
)
from anagramadas.corpus.sources.columns import Choice
from anagramadas.letters.languages import LANGUAGES
from anagramadas.lexicon import hunspell
from anagramadas.tables.read.encoding import require_encoding

LIST_OPTIONS = ("lexicon", "allow", "deny", "rude")


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    source: StrPath | Iterable[StrPath] | None = None
    corpus: StrPath | None = None
    language: str | None = None
    limit: int | None = None
    source_only: bool = False
    form_column: str | None = None
    count_column: str | None = None
    lexicon: StrPath | None = None
    allow: StrPath | None = None
    deny: StrPath | None = None
    rude: StrPath | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        _ = self.sources  # What is no path is refused here.
        for option in LIST_OPTIONS:
            require_path(option, getattr(self, option))
        if self.language:
            require_choice("language", self.language, LANGUAGES)
        require_whole("limit", self.limit, 1)
        require_text("form_column", self.form_column)
        require_text("count_column", self.count_column)
        require_encoding(self.encoding)

    @cached_property
    def sources(self) -> list[StrPath]:
        return paths_in("source", self.source)

    @property
    def choice(self) -> Choice:
        return Choice(
            form_column=self.form_column,
            count_column=self.count_column,
            is_one_of_several=len(self.sources) > 1,
        )

    @property
    def lists(self) -> list[tuple[str, Path]]:
        """Return every file that the build reads beside its sources, with its role."""
        given = {option: getattr(self, option) for option in LIST_OPTIONS}
        paths = [(role, Path(path)) for role, path in given.items() if path is not None]
        return [(role, file) for role, path in paths for file in hunspell.files_of(path)]
