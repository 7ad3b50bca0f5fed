"""Sets of dice: the built-in ones, each a file in `dice_sets/`, or a user's file."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from math import ceil, isqrt

import numpy as np
from numpy.typing import NDArray

from anagramadas.base import limits
from anagramadas.base.errors import input_error
from anagramadas.base.files import PathOrText
from anagramadas.base.game_files import GameFiles
from anagramadas.base.messages import at_line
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
    def shortest_faces_first(self) -> list[str]:
        """Return the faces that some die has, but for the blank one."""
        shown = sorted({face for die in self.dice for face in die if face})
        return sorted(shown, key=len)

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
        raise input_error(
            "{place}: {text!r} is not a face. Write a letter, up to {limit} letters as [qu], or . "
            "for a hole.",
            place=place,
            text=text,
            limit=limits.TILE_LETTERS,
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
        raise input_error(
            "{place}: a die has from 1 to {limit:,} faces, not {count:,}. Put one die on a line.",
            place=place,
            limit=MAX_SIDES,
            count=len(die),
        )
    if "[" not in text and _looks_like_words(die):
        raise input_error(
            "{place}: {text!r} looks like a title or several dice. "
            "Put one die on a line, and # before a comment.",
            place=place,
            text=text,
        )
    return die


def _read_dice(path: PathOrText, name: str, encoding: str | None) -> Dice:
    dice: list[Die] = []
    with open_document(path, encoding=encoding, multiline=False) as document:
        for line, whole_line in document.lines():
            text = whole_line.partition("#")[0].strip(" \t,;\xa0")
            is_heading = not dice and HEADING.match(text[:200])
            if text and not is_heading:
                dice.append(_die(text, at_line(document.name, line)))
            if len(dice) > MAX_DICE:
                raise input_error(
                    "{file} is past the limit of {limit:,} dice. Remove some.",
                    file=document.name,
                    limit=MAX_DICE,
                )
    if not dice:
        raise input_error("{file} holds no dice. Write one a line, such as: a a e e g n", file=path)
    return Dice(name, tuple(dice))


DICE_SETS = GameFiles(files(__package__) / "dice_sets", ".txt", option="dice", read=_read_dice)


def _own_dice(language: str, shape: Shape) -> Dice:
    """Return the language's own set, repeated if the board needs more."""
    small_set, large_set = rules_for(language)["dice"]
    dice = DICE_SETS.load(large_set if shape.cells > CLASSIC_CELLS else small_set)
    copies = ceil(shape.cells / len(dice.dice))
    return Dice(dice.name, dice.dice * copies)


def dice_and_shape(
    choice: PathOrText | None, size: str | None, language: str, encoding: str | None = None
) -> tuple[Dice, Shape]:
    """Choose dice and shape: a square set gives the shape, and a size picks the default set."""
    if choice is None:
        shape = parse_size(size or CLASSIC_SIZE)
        return _own_dice(language, shape), shape
    dice = DICE_SETS.load(choice, encoding)
    count = len(dice.dice)
    side = isqrt(count)
    if size is None and side**2 != count:
        raise input_error(
            "{choice} has {count} dice, which make no square. Check the file, or give {--size}.",
            choice=choice,
            count=count,
        )
    shape = parse_size(size or str(side))
    if count < shape.cells:
        raise input_error(
            "{choice} has {count} dice, and a {shape} board needs {cells}. "
            "Change {--size} or {--dice}.",
            choice=choice,
            count=count,
            shape=shape,
            cells=shape.cells,
        )
    return dice, shape
