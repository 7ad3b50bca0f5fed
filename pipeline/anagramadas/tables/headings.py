"""Column headings in English and Spanish, and which of them name a count, a rate or a rank."""

import re
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto

from anagramadas.letters.folding import fold

WORD_HEADINGS = ("word", "palabra", "words", "palabras", "form", "forma", "forms", "formas")
FORM_HEADINGS = (
    *WORD_HEADINGS,
    *"formaortografica wordform token term termino elemento lemma lema text texto".split(),
)
TEXT_HEADINGS = {
    "text": (
        *"text texto content contenido body cuerpo".split(),
        *"sentence oracion frase document documento".split(),
    )
}

QUERY_HEADINGS = {
    "query": (
        *("query", "queries", "consulta", "letters", "letras"),
        *WORD_HEADINGS,
        *("phrase", "frase", "text", "texto"),
        *FORM_HEADINGS,
    )
}


Headings = Mapping[str, Sequence[str]]
"""For each wanted column, the folded headings that may name it, best first."""

COUNT_HEADINGS = {
    *"count counts freqcount frequency freq frec frecuencia".split(),
    *"frecabsoluta frecuenciaabsoluta".split(),
    *"apariciones ocurrencias occurrences recuento conteo cantidad veces usos hits total n".split(),
}
COUNT_WORDS = "freq|frec|count|occurr|ocurr|aparici"
PERCENT = "%|percent|porcent|pct"
# Figures that often stand beside a frequency, but are not one.
OTHER_FIGURES = (
    r"\b(log|lg|ln\b|zipf|cd|disp|cumul|acumul)"
    r"|\b(id|idx|index|texts|textos|docs?|documents?|documentos?|files|range|year|año|level|nivel"
    r"|len|length|longitud|letters|letras|points|puntos|score|syllables|silabas|page|pagina)\b"
)


def heading_key(heading: str) -> str:
    """Reduce a heading to what `Headings` hold: `Nº de pista (opcional)` to `nodepista`."""
    without_aside = re.sub(r"\(.*\)", "", heading[:200])
    return fold(without_aside.replace("º", "o").replace("°", "o").replace("#", "number"))


def match_headings(names: Sequence[str], headings: Headings) -> dict[str, int]:
    """Return the place of each wanted column among these names. No place is given twice."""
    keys = [heading_key(name) for name in names]
    places: dict[str, int] = {}
    for column, aliases in headings.items():
        matches = [place for alias in aliases for place, key in enumerate(keys) if key == alias]
        free = [place for place in matches if place not in places.values()]
        if free:
            places[column] = free[0]
    return places


def place_named(wanted: str | None, names: Mapping[int, str]) -> int | None:
    """Find a column that a user named: by its heading, as typed or folded, or by its number."""
    if wanted is None:
        return None
    key = heading_key(wanted)
    matches = [
        *(place for place, name in names.items() if name and name == wanted.strip()),
        *(place for place, name in names.items() if key and heading_key(name) == key),
        *(place for place in names if str(place + 1) == wanted),
    ]
    return next(iter(matches), None)


def distinct_names(names: Sequence[str], reserved: Collection[str]) -> list[str]:
    """Name the unnamed columns, and number those whose name is taken by another or by a result."""
    taken = set(reserved)
    distinct = []
    for place, name in enumerate(names, 1):
        chosen = name or f"column_{place}"
        copy = 1
        while chosen in taken:
            copy += 1
            chosen = f"{name or 'column'}_{copy}"
        taken.add(chosen)
        distinct.append(chosen)
    return distinct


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
