"""What a heading says of its column in a frequency table, in English or Spanish."""

import re
from enum import Enum, auto

from anagramadas.letters.folding import fold
from anagramadas.tables.headings import WORD_HEADINGS, heading_key

FORM_HEADINGS = (
    *WORD_HEADINGS,
    *"formaortografica wordform token term termino elemento lemma lema text texto".split(),
)
COUNT_HEADINGS = {
    *"count counts freqcount frequency freq frec frecuencia".split(),
    *"frecabsoluta frecuenciaabsoluta".split(),
    *"apariciones ocurrencias occurrences recuento veces total n".split(),
}
COUNT_WORDS = "freq|frec|count|occurr|ocurr|aparici"
PERCENT = "%|percent|porcent|pct"
# Figures that are often beside a frequency, and are none.
OTHER_FIGURES = (
    r"\b(log|lg|ln\b|zipf|cd|disp|cumul|acumul)"
    r"|\b(id|idx|index|texts|textos|docs?|documents?|documentos?|files|range|year|año|level|nivel"
    r"|len|length|longitud|letters|letras|points|puntos|score|syllables|silabas|page|pagina)\b"
)


class Role(Enum):
    COUNT = auto()
    SOME_COUNT = auto()
    """A count with a qualifier, such as lemFreq or freq_spoken"""
    SHARE = auto()
    PER_MILLION = auto()
    RANK = auto()
    OTHER = auto()
    UNKNOWN = auto()


def heading_words(heading: str) -> list[str]:
    """Split a heading as it is read: `lemFreq (%)` into lem, freq and %."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:200])
    return [fold(word, keep="%") for word in re.findall(r"[^\W\d_]+|%", spaced)]


def is_form_heading(heading: str) -> bool:
    return heading_key(heading) in FORM_HEADINGS and "%" not in heading


def role_of(heading: str) -> Role:
    words = heading_words(heading)
    text = " ".join(words)
    key = heading_key(heading)
    if re.search(OTHER_FIGURES, text):
        return Role.OTHER
    if re.search(r"p(e|o)r ?mill|per ?mil\b|norm|\b[fpw]?pm\b", text):
        return Role.PER_MILLION
    if re.search(PERCENT, text):
        # A percentage of something else, such as %caps, says nothing of the frequency.
        is_bare = all(re.search(f"{PERCENT}|{COUNT_WORDS}|^rel", word) for word in words)
        return Role.SHARE if is_bare else Role.OTHER
    if re.search(r"\b(rank|orden\b|rango|posicion)", text) or key in ("no", "number"):
        return Role.RANK
    if key in COUNT_HEADINGS:
        return Role.COUNT
    return Role.SOME_COUNT if re.search(COUNT_WORDS, text) else Role.UNKNOWN


def known_headings(cells: list[str]) -> int:
    return sum(is_form_heading(cell) or role_of(cell) is not Role.UNKNOWN for cell in cells[:50])
