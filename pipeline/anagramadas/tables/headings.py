"""Rows of words or phrases, as the jobs that take them read them."""

import re
from collections.abc import Mapping, Sequence

from anagramadas.letters.folding import fold

WORD_HEADINGS = ("word", "palabra", "words", "palabras", "form", "forma", "forms", "formas")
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
    )
}


Headings = Mapping[str, Sequence[str]]
"""For each wanted column, the folded headings that it goes by, best first."""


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
