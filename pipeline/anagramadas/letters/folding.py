"""The one folding rule: NFC, lower case, accents off, spaces and punctuation out, ñ kept."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated

from anagramadas.base.validation import Words, comma_separated, wrong_value

ALPHABET = "abcdefghijklmnopqrstuvwxyzñ"
NOT_A_LETTER = f"[^{ALPHABET}]"
ACCENTED = "áéíóúü"
UNACCENTED = "aeiouu"
# Unicode files these as symbols or letters, but people type them as apostrophes.
APOSTROPHES = "´`ʼ"
# The Unicode categories of punctuation, spaces, combining marks and invisible formatting.
DROPPED_CATEGORIES = ("P", "Z", "M", "Cf")


@cache
def fold_character(character: str) -> str:
    """Fold one lower-case character. Digits, symbols and other scripts come back unchanged."""
    if character in ALPHABET:
        return character
    category = unicodedata.category(character)
    if character.isspace() or character in APOSTROPHES or category.startswith(DROPPED_CATEGORIES):
        return ""
    if category.startswith("L") and "LATIN" in unicodedata.name(character, ""):
        from unidecode import unidecode

        plain = unidecode(character).lower()
        if plain.isalpha():
            return plain
    return character


def spell(text: str) -> str:
    """Return text as words are stored: composed and in lower case."""
    return unicodedata.normalize("NFC", text.lower())


def fold(text: str, keep: str = "") -> str:
    """Fold text, leaving alone the marks in `keep`."""
    return "".join(
        character if character in keep else fold_character(character) for character in spell(text)
    )


def stray(folded: str) -> str | None:
    """Return the first character that folding could not make a letter of."""
    found = re.search(NOT_A_LETTER, folded)
    return found[0] if found else None


def require_letters(option: str, words: Iterable[str]) -> None:
    """Refuse an option's words unless each folds to letters and nothing else."""
    for word in words:
        folded = fold(word)
        if not folded:
            raise wrong_value("{option}: {value!r} has no letters. Remove it.", option, word)
        if character := stray(folded):
            raise wrong_value(
                "{option}: in {value!r}, {character!r} is not a letter; "
                "use letters, spaces and punctuation only.",
                option,
                word,
                character=character,
            )


def words_of_letters(option: str, value: Words | None) -> list[str]:
    """Accept words of letters, in an option that may be repeated or written as `sol,luna`."""
    words = comma_separated(option, value)
    require_letters(option, words)
    return words


WordList = Annotated[Sequence[str], words_of_letters]
