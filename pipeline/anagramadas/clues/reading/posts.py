"""The show's posts: prose around a list of clues numbered 1) to 4)."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from anagramadas.clues.reading.dates import dates_in
from anagramadas.clues.reading.hints import split_hint

MARKER = re.compile(
    r"""
    (?<![\w(]) ([0-9]{1,2})
    (?:
        [ºª.]? \s? \) [.-]?          # `2)` anywhere
    |
        (?: (?<=^.) | (?<=^..) )     # At the start of a line, also
        [ºª]? (?: \.- | [.:-] )      # `2.-`, `2.`, `2:` or `2-`
        (?![0-9])
    )
    """,
    re.MULTILINE | re.VERBOSE,
)
ASIDE = re.compile(r"\([^()\n]{0,300}\)")
SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-ZÁÉÍÓÚ¿¡])")
LONGEST_STEP = 2  # One clue of a list may be missing.

Marker = re.Match[str]


@dataclass(frozen=True, kw_only=True)
class PostedClue:
    line: int
    date: str
    number: int
    definition: str
    hint: str


def _numbered_lists(text: str) -> list[list[Marker]]:
    # Asides are blanked, so that `(tiene 9)` is no clue's number.
    masked = ASIDE.sub(lambda aside: " " * len(aside[0]), text)
    lists: list[list[Marker]] = []
    for marker in MARKER.finditer(masked):
        number = int(marker[1])
        if not lists or number == 1:
            lists.append([marker])
        elif 0 < number - int(lists[-1][-1][1]) <= LONGEST_STEP:
            lists[-1].append(marker)
    return lists


def _items(text: str, markers: list[Marker], end: int) -> list[str]:
    """Return the text after each marker of a list that runs to `end`."""
    stops = [*(marker.start() for marker in markers[1:]), end]
    return [text[marker.end() : stop] for marker, stop in zip(markers, stops, strict=True)]


def _without_closing_prose(text: str) -> str:
    """Cut what follows a clue with no hint: at the end of its line, or else of its sentence."""
    line, _, rest = text.strip().partition("\n")
    return line if rest else SENTENCE_END.split(line)[0]


def parse_posts(text: str) -> list[PostedClue]:
    """Find the numbered lists that hold a bracketed hint. Each takes the last date before it."""
    lists = _numbered_lists(text)
    list_ends = [*(markers[0].start() for markers in lists[1:]), len(text)]
    line_ends = [match.start() for match in re.finditer("\n", text)]
    posted = []
    prose_start = 0
    for markers, end in zip(lists, list_ends, strict=False):
        clues = [split_hint(item) for item in _items(text, markers, end)]
        if not any(hint for _, hint in clues):
            continue
        dates = dates_in(text[prose_start : markers[0].start()])
        prose_start = markers[-1].end()
        for marker, (definition, hint) in zip(markers, clues, strict=True):
            wording = definition if hint else _without_closing_prose(definition)
            clue = PostedClue(
                line=bisect_left(line_ends, marker.start()) + 1,
                date=str(dates[-1]) if dates else "",
                number=int(marker[1]),
                definition=" ".join(wording.split()),
                hint=hint,
            )
            posted.append(clue)
    return posted
