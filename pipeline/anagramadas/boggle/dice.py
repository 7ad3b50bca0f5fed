"""Sets of dice: the built-in ones, each a file in `dice_sets/`, or a user's file."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from math import ceil, isqrt

import numpy as np
from numpy.typing import NDArray

from anagramadas.base import limits
from anagramadas.base.errors import InputError, quoted
from anagramadas.base.files import StrPath
from anagramadas.base.game_files import BuiltIns
from anagramadas.base.validation import named
from anagramadas.boggle.boards import (
    CLASSIC_CELLS,
    CLASSIC_SIZE,
    HOLE,
    PLAIN_FACES,
    Shape,
    Tiles,
    parse_size,
)
from anagramadas.letters.folding import fold, stray
from anagramadas.letters.languages import rules_for
from anagramadas.tables.read.documents import open_document

DICE_SETS = BuiltIns(
    folder=files(__package__) / "dice_sets", ending=".txt", option="dice", kind="set"
)
MAX_DICE = 1_000
MAX_SIDES = 1_000
HEADING = re.compile(
    r"(?i)^(sep=.?$|(\W*(dic?e|dados?|faces?|caras?|sides?|lados?|letters|letras)[ _]?\d*\b)+\W*$)"
)
KEPT_MARKS = "[].?*"  # Folding would drop them, and hide a mistake.

Die = tuple[str, ...]


@dataclass(frozen=True)
class Dice:
    name: str
    dice: tuple[Die, ...]

    @cached_property
    def faces(self) -> tuple[str, ...]:
        long_faces = {face for die in self.dice for face in die if len(face) > 1}
        return (*PLAIN_FACES, *sorted(long_faces))

    @cached_property
    def sides(self) -> NDArray[np.int64]:
        return np.array([len(die) for die in self.dice], np.int64)

    @cached_property
    def tiles(self) -> Tiles:
        """Return tiles[die, side], as indexes into `faces`."""
        table = np.zeros((len(self.dice), self.sides.max()), np.uint16)
        for row, die in zip(table, self.dice, strict=True):
            row[: len(die)] = [self.faces.index(face) for face in die]
        return table


def _split_run(text: str) -> list[str]:
    """Split `himn[qu]u` or `HIMNQuU` into faces."""
    capitals = sum(map(str.isupper, text))
    small_letters = sum(map(str.islower, text))
    if capitals > max(1, small_letters) and "[" not in text:
        text = re.sub("([A-ZÑ][a-zñ]+)", r"[\1]", text)
    return re.findall(r"\[[^\[\]]+\]|.", fold(text, keep=KEPT_MARKS))


def _face(text: str, place: str) -> str:
    face = fold(re.sub(r"^\[(.+)\]$", r"\1", text), keep=KEPT_MARKS)
    if face == ".":
        return HOLE
    if not face or stray(face) or len(face) > limits.TILE_LETTERS:
        raise InputError(
            f"{place}: {quoted(text)} is not a face. "
            f"Write a letter, up to {limits.TILE_LETTERS} letters as [qu], or . for a hole."
        )
    return face


def _looks_like_words(die: Die) -> bool:
    long_faces = sum(len(face) > 1 for face in die)
    return long_faces > max(2, len(die) / 2) and max(map(len, die)) > 3


def _die(text: str, place: str) -> Die:
    """Read `h i m n qu u`, `himn[qu]u` or `HIMNQuU`."""
    parts = [part for part in re.split(r'[\s,;|"]+', text) if part]
    if len(parts) == 1:
        parts = _split_run(parts[0])
    die = tuple(_face(part, place) for part in parts)
    if not 1 <= len(die) <= MAX_SIDES:
        raise InputError(
            f"{place}: a die has from 1 to {MAX_SIDES:,} faces, not {len(die):,}. "
            "Put one die on a line."
        )
    if "[" not in text and _looks_like_words(die):
        raise InputError(
            f"{place}: {quoted(text)} looks like a title or several dice. "
            "Put one die on a line, and # before a comment."
        )
    return die


def _read_dice(path: StrPath, name: str, encoding: str | None) -> Dice:
    dice: list[Die] = []
    with open_document(path, encoding=encoding, multiline=False) as document:
        for line, whole_line in document.lines():
            text = whole_line.partition("#")[0].strip(" \t,;\xa0")
            is_heading = not dice and HEADING.match(text[:200])
            if text and not is_heading:
                dice.append(_die(text, f"{document.name}, line {line}"))
            if len(dice) > MAX_DICE:
                raise InputError(
                    f"{document.name} is past the limit of {MAX_DICE:,} dice. Remove some."
                )
    if not dice:
        raise InputError(f"{path} holds no dice. Write one a line, such as: a a e e g n")
    return Dice(name, tuple(dice))


def load_dice(choice: StrPath, encoding: str | None = None) -> Dice:
    """Load a built-in set by name, or a file."""
    return DICE_SETS.load(choice, _read_dice, encoding)


def _own_dice(language: str, shape: Shape) -> Dice:
    """Return the language's own set, repeated if the board needs more."""
    small_set, large_set = rules_for(language)["dice"]
    dice = load_dice(large_set if shape.cells > CLASSIC_CELLS else small_set)
    copies = ceil(shape.cells / len(dice.dice))
    return Dice(dice.name, dice.dice * copies)


def dice_and_shape(
    choice: StrPath | None, size: str | None, language: str, encoding: str | None = None
) -> tuple[Dice, Shape]:
    """Settle the two together: a square set gives the size, and a size picks the default set."""
    if choice is None:
        shape = parse_size(size or CLASSIC_SIZE)
        return _own_dice(language, shape), shape
    dice = load_dice(choice, encoding)
    count = len(dice.dice)
    side = isqrt(count)
    if size is None and side**2 != count:
        raise InputError(
            f"{choice} has {count} dice, which make no square. "
            f"Check the file, or give {named('size')}."
        )
    shape = parse_size(size or str(side))
    if count < shape.cells:
        raise InputError(
            f"{choice} has {count} dice, and a {shape} board needs {shape.cells}. "
            f"Change {named('size')} or {named('dice')}."
        )
    return dice, shape
