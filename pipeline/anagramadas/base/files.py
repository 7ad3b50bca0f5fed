"""Paths, `Text` that stands in for a file, and atomic writes."""

import glob
import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from anagramadas.base.errors import input_error
from anagramadas.base.messages import quoted

StrPath = str | os.PathLike[str]
DESKTOP_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep")


@dataclass(frozen=True, repr=False)
class Text:
    """What a file would hold, given in its place. Unlike a string, it is never taken for a path.

    Bytes are read as a file is, so they may be a workbook. `name` stands for the file's in
    messages, and its ending counts as a file's does.
    """

    content: str | bytes
    name: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.content, str | bytes):
            raise input_error("A Text holds a string or bytes, not {value!r}.", value=self.content)

    def __str__(self) -> str:
        return str(self.name or "<Text>")

    def __repr__(self) -> str:
        return f"Text({quoted(self.content, 30)})"


PathOrText = StrPath | Text


@dataclass(frozen=True)
class StandIn:
    """The temporary file of something that has none, such as a frame. Messages give its `name`."""

    path: Path
    name: str

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __str__(self) -> str:
        return self.name


def endings(name: StrPath) -> set[str]:
    """Return a file's endings in lower case: .csv and .gz for Words.CSV.gz."""
    return {suffix.lower() for suffix in Path(name).suffixes}


def is_url(path: StrPath) -> bool:
    return "://" in os.fspath(path)


def is_glob(path: StrPath) -> bool:
    return glob.escape(os.fspath(path)) != os.fspath(path) and not os.path.lexists(path)


def matches_of(pattern: StrPath) -> list[Path]:
    # pathlib's glob takes no absolute pattern.
    matches = glob.glob(os.path.expanduser(pattern), recursive=True)  # noqa: PTH111, PTH207
    return [Path(match) for match in sorted(matches)]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def keep_permissions(old: Path, new: Path) -> None:
    """Give a replacement the mode of what it replaces, if that exists and the disk has modes."""
    with suppress(OSError):
        shutil.copymode(old, new)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a temporary path, and give it the target's name if the block ends well."""
    target = target.resolve()
    if target.is_dir():
        raise input_error("{file} is a folder. Name a file to write.", file=target)
    if target.exists() and not target.is_file():
        yield target  # A device or a named pipe is written through, never replaced.
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:80]}.{secrets.token_hex(4)}.part")
    try:
        if target.exists():
            draft.touch(mode=0o600)  # The target may be private, so its draft is too.
        yield draft
        keep_permissions(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.errno is not None:  # The user knows the target's name, not the draft's.
            error.filename = str(target)
            error.filename2 = None
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def naming_the_folder(folder: StrPath) -> Iterator[None]:
    """Give the folder's name to a system error that has none, as that of a full disk."""
    try:
        yield
    except OSError as error:
        if error.errno is not None:
            error.filename = error.filename or os.fspath(folder)
        raise


def flush_to_disk(path: Path) -> None:
    """Wait until the disk has all of a file."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def write_durably(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    flush_to_disk(path)


def refuse_overwrite(output: StrPath | None, inputs: Iterable[StrPath | None]) -> None:
    """Refuse an output that is an input under any name, or lies inside an input folder."""
    if output is None:
        return
    target = Path(output).resolve()
    for source in (Path(path) for path in inputs if path is not None):
        if source.is_dir() and target.is_relative_to(source.resolve()):
            raise input_error(
                "{output} lies inside the input folder {source}. "
                "Choose another place for the output.",
                output=output,
                source=source,
            )
        if source.exists() and target.exists() and source.samefile(target):
            raise input_error(
                "{output} is also the input. Choose another name for the output.", output=output
            )
