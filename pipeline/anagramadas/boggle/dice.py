"""Sets of dice: the built-in ones in `dice_sets/`, or a user's file of one die a line."""

import re
from dataclasses import dataclass
from importlib.resources import as_file, files
from math import isqrt
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from anagramadas import limits
from anagramadas.boggle.boards import PLAIN_FACES, Shape, parse_size
from anagramadas.errors import InputError, quoted
from anagramadas.files import StrPath
from anagramadas.letters.folding import fold, stray
from anagramadas.letters.languages import rules_for
from anagramadas.tables.documents import cell_lines, open_document

BUILT_IN = ("es-4x4", "es-5x5", "en-classic", "en-new", "en-big")
MOST_DICE, MOST_SIDES = 1_000, 1_000
HEADING = (
    r"(?i)^(sep=.?$|(\W*(dic?e|dados?|faces?|caras?|sides?|lados?|letters|letras)[ _]?\d*\b)+\W*$)"
)
Die = tuple[str, ...]


@dataclass(frozen=True)
class Dice:
    name: str
    dice: tuple[Die, ...]

    @property
    def faces(self) -> tuple[str, ...]:
        """Return the faces that `codes` refers to."""
        return (*PLAIN_FACES, *sorted({face for die in self.dice for face in die if len(face) > 1}))

    def codes(self) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
        """Return each die's faces as tile codes, and its number of sides."""
        sides, faces = np.array([len(die) for die in self.dice], np.int64), self.faces
        table = np.zeros((len(self.dice), sides.max()), np.uint16)
        for row, die in zip(table, self.dice, strict=True):
            row[: len(die)] = [faces.index(face) for face in die]
        return table, sides


def _die(text: str, place: str) -> Die:
    """Read `h i m n qu u`, `himn[qu]u` or `HIMNQuU`."""
    parts = [part for part in re.split(r'[\s,;|"]+', text) if part]
    if len(parts) == 1:
        capitals = sum(map(str.isupper, text)) > max(1, sum(map(str.islower, text)))
        marked = (
            re.sub("([A-ZÑ][a-zñ]+)", r"[\1]", parts[0])
            if capitals and "[" not in text
            else parts[0]
        )
        parts = re.findall(r"\[[^\[\]]+\]|.", fold(marked, keep="[].?*"))
    faces = [fold(re.sub(r"^\[(.+)\]$", r"\1", part), keep="[].?*") for part in parts]
    for part, face in zip(parts, faces, strict=True):
        if face != "." and (not face or stray(face) or len(face) > limits.TILE_LETTERS):
            raise InputError(
                f"{place}: {quoted(part)} is not a face. Write a letter, up to {limits.TILE_LETTERS} letters as [qu], "
                "or . for a hole."
            )
    if not 1 <= len(faces) <= MOST_SIDES:
        raise InputError(
            f"{place}: a die has from 1 to {MOST_SIDES:,} faces, not {len(faces):,}. Put one die on a line."
        )
    return tuple(face.strip(".") for face in faces)


def read_dice(path: StrPath, name: str) -> Dice:
    dice: list[Die] = []
    with open_document(path, multiline=False) as document:
        for line, text in cell_lines(document):
            text = text.partition("#")[0].strip(" \t,;\xa0")
            if text and (dice or not re.match(HEADING, text[:200])):
                dice.append(_die(text, f"{document.name}, line {line}"))
                if (
                    sum(len(face) > 1 for face in dice[-1]) > max(2, len(dice[-1]) / 2)
                    and "[" not in text
                    and (max(map(len, dice[-1])) > 3)
                ):
                    raise InputError(
                        f"{document.name}, line {line}: {quoted(text)} looks like a title or several dice. "
                        "Put one die on a line, and # before a comment."
                    )
            if len(dice) > MOST_DICE:
                raise InputError(
                    f"{document.name} is past the limit of {MOST_DICE:,} dice. Remove some."
                )
    if not dice:
        raise InputError(f"{path} holds no dice. Write one a line, such as: a a e e g n")
    return Dice(name, tuple(dice))


def load_dice(choice: StrPath) -> Dice:
    """Load a built-in set by name, or a file."""
    if choice in BUILT_IN:
        with as_file(files("anagramadas.boggle") / "dice_sets" / f"{choice}.txt") as path:
            return read_dice(path, str(choice))
    if not Path(choice).exists():
        raise InputError(
            f"--dice {choice} is neither a file nor a built-in set. The sets are {', '.join(BUILT_IN)}."
        )
    return read_dice(choice, Path(choice).name)


def dice_and_shape(choice: StrPath | None, size: str | None, language: str) -> tuple[Dice, Shape]:
    """Settle the two together: a square set gives the size, and the language's own set is repeated to fill any."""
    if choice is None:
        shape = parse_size(size or "4x4")
        dice = load_dice(rules_for(language)["dice"][shape.cells > 16])
        copies = -(-shape.cells // len(dice.dice))
        return Dice(dice.name, dice.dice * copies), shape
    dice = load_dice(choice)
    count, side = len(dice.dice), isqrt(len(dice.dice))
    if size is None and side**2 != count:
        raise InputError(
            f"{choice} has {count} dice, which make no square. Check the file, or give --size."
        )
    shape = parse_size(size or str(side))
    if count < shape.cells:
        raise InputError(
            f"{choice} has {count} dice, and a {shape} board needs {shape.cells}. Change --size or --dice."
        )
    return dice, shape
