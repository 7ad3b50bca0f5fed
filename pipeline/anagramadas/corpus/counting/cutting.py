"""Where UTF-8 text may be cut without changing its count, and what Project Gutenberg adds to it."""

import re
from collections.abc import Iterable, Iterator

from anagramadas.base import limits
from anagramadas.base.errors import input_error

PASSAGE_BYTES = 2**23
GUTENBERG = b"PROJECT GUTENBERG"
GUTENBERG_MARK = re.compile(rb"\*\*\* ?(START|END) OF TH(?:E|IS) %s[^*]{0,300}\*\*\*" % GUTENBERG)
# A licence and the next book's header take half of this. Anything longer is somebody's own text.
LONGEST_BOILERPLATE = 50_000
REACH = LONGEST_BOILERPLATE + 2_000
"""How much of the text on each side of a place `safe_cut` needs to see."""
LONGEST_WORD = 1_000
# ASCII is tried first, since text that was encoded twice has other punctuation inside its words.
SEPARATORS = (
    re.compile(rb"[^A-Za-z\x80-\xff]"),
    re.compile("|".join("\xa0¡«»¿–—…“”\u2028\u3000、。，").encode()),
)


def safe_cut(text: bytes, place: int) -> int | None:
    """Return a place near this one that is in no word, header or licence, if there is any."""
    if mark := GUTENBERG_MARK.search(text, max(0, place - REACH), place + REACH):
        return mark.end() if mark[1] == b"START" else mark.start()
    for separator in SEPARATORS:
        if found := separator.search(text, place, place + LONGEST_WORD):
            return found.start()
    return None


def without_boilerplate(text: bytes) -> bytes:
    """Drop what comes before a book's START line and after its END line, for each book."""
    if GUTENBERG not in text:
        return text
    split = GUTENBERG_MARK.split(text)
    stretches = split[::2]
    marks = split[1::2]
    kept = []
    for before, stretch, after in zip([None, *marks], stretches, [*marks, None], strict=True):
        is_outside_a_book = before == b"END" or (before is None and after == b"START")
        if not is_outside_a_book or len(stretch) > LONGEST_BOILERPLATE:
            kept.append(stretch)
    return b"\n".join(kept)


def passages(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """Regroup a document's text as passages that can each be counted alone."""
    waiting: list[bytes] = []
    length = 0
    for chunk in chunks:
        waiting.append(chunk)
        length += len(chunk)
        if length < PASSAGE_BYTES + 2 * REACH:
            continue
        text = b"".join(waiting)
        cut = safe_cut(text, length - REACH) or 0
        if cut:
            yield without_boilerplate(text[:cut])
        elif length > PASSAGE_BYTES + limits.LINE_BYTES:
            raise input_error(
                "{file} has over 16 MiB with no space or punctuation, so it is not running text. "
                "Leave it out.",
                file=name,
            )
        waiting = [text[cut:]]
        length -= cut
    yield without_boilerplate(b"".join(waiting))
