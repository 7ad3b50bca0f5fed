"""The one folding rule: NFC, lower case, accents off, spaces and punctuation out, ñ kept."""

import re
import unicodedata
from functools import cache

ALPHABET = "abcdefghijklmnopqrstuvwxyzñ"
NOT_A_LETTER = f"[^{ALPHABET}]"
ACCENTED, UNACCENTED = "áéíóúü", "aeiouu"
# Unicode files these as symbols or letters, but people type them as apostrophes.
APOSTROPHES = "´`ʼ"
STRAY_FIX = "is not a letter; use letters, spaces and punctuation only"


@cache
def fold_character(character: str) -> str:
    """Fold one lower-case character. Digits, symbols and other scripts come back unchanged."""
    if character in ALPHABET:
        return character
    category = unicodedata.category(character)
    if character.isspace() or character in APOSTROPHES or category[0] in "PZM" or category == "Cf":
        return ""
    if category[0] == "L" and "LATIN" in unicodedata.name(character, ""):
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
