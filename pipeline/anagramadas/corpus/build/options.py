"""The options of a corpus build."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from anagramadas.base import validation
from anagramadas.base.files import StrPath
from anagramadas.corpus.sources.layout import SourceChoice
from anagramadas.letters.languages import CORPUS_LANGUAGES
from anagramadas.lexicon import hunspell

LIST_OPTIONS = ("lexicon", "allow", "deny", "rude")


def _language(option: str, value: str) -> object:
    return value and validation.one_of(CORPUS_LANGUAGES)(option, value)  # Empty means not given.


@dataclass(frozen=True, kw_only=True)
class BuildOptions(validation.Options):
    source: validation.Paths = ()
    corpus: StrPath | None = None
    language: Annotated[str | None, _language] = None
    limit: validation.Positive = None
    source_only: bool = False
    form_column: validation.ColumnName = None
    count_column: validation.ColumnName = None
    lexicon: validation.OptionalPath = None
    allow: validation.OptionalPath = None
    deny: validation.OptionalPath = None
    rude: validation.OptionalPath = None
    encoding: validation.Encoding = None

    @property
    def choice(self) -> SourceChoice:
        return SourceChoice(
            column=self.form_column,
            count_column=self.count_column,
            is_one_of_several=len(self.source) > 1,
        )

    @property
    def choice_in_lists(self) -> SourceChoice:
        return SourceChoice(column=self.form_column, needs_count=False, is_a_last_resort=True)

    @property
    def lists(self) -> list[tuple[str, Path]]:
        """Return every file that the build reads beside its sources, with its role."""
        given = {option: getattr(self, option) for option in LIST_OPTIONS}
        paths = [(role, Path(path)) for role, path in given.items() if path is not None]
        return [(role, file) for role, path in paths for file in hunspell.files_of(path)]
