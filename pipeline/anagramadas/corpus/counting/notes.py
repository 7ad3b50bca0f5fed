"""What a shard tells beside its counts. It is stored, so that a resumed count tells it too."""

from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from anagramadas.errors import InputError, SystemFailure
from anagramadas.tables.documents import reporting_damage
from anagramadas.tables.packing import ARCHIVE_ERRORS

NOTES = pl.Schema({"kind": pl.String, "file": pl.String, "text": pl.String})
UNUSABLE = "unusable"
"""The file's content can't be counted."""
UNREACHABLE = "unreachable"
"""The system would not give the file. It may the next time."""
BAD_ROW = "bad row"
NOTICE = "notice"
ENCODING = "encoding"


class Notes:
    def __init__(self) -> None:
        self._rows: list[tuple[str, str, str]] = []

    def add(self, kind: str, file: str, text: str) -> None:
        # A file's name may hold bytes that are no text.
        file, text = (each.encode(errors="replace").decode() for each in (file, text))
        self._rows.append((kind, file, text))

    def add_encoding(self, file: str, encoding: str) -> None:
        self.add(ENCODING, file, encoding)

    @contextmanager
    def going_on_without(self, file: str) -> Iterator[None]:
        """Note why a file can't be read, in place of raising."""
        try:
            with reporting_damage(file, ARCHIVE_ERRORS):
                yield
        except InputError as error:
            self.add(UNUSABLE, file, str(error))
        except OSError as error:
            cause = error.strerror or type(error).__name__
            fix = "Check the file's name and permissions"
            self.add(UNREACHABLE, file, f"{file} can't be read: {cause}. {fix}.")
        except SystemFailure as error:
            self.add(UNREACHABLE, file, str(error))

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(self._rows, NOTES, orient="row")
