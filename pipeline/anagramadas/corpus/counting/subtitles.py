"""What is spoken in subtitles: SRT, WebVTT, ASS or SSA, read by pysubs2."""

import html
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby

from anagramadas.base.errors import blaming_the_file, input_error
from anagramadas.base.messages import N_
from anagramadas.tables.read.archives import require_size

NOT_SUBTITLES = N_("{file} can't be read as subtitles ({details}). Save it again, as SRT.")
# pysubs2 runs a WebVTT cue on to the next one's times, past any note, style or cue's name.
ALL_BUT_A_CUE = re.compile(r"\n\n(?:(?!.*-->).*\n)*(?:(?!.*-->).*\Z)?")
RUBY_TEXT = re.compile("<rt>.*?(</rt>|(?=</ruby>))")
WHOLE_SECONDS = re.compile(r"(?m)^(\d+:\d\d:\d\d) *--> *(\d+:\d\d:\d\d) *$")
# The time of a word, or a sound that is described for the deaf
NOT_SPOKEN = re.compile(r"<[\d:.]+>|\[[^\[\]]*\]|\([^()]*\)")
# A word's time in automatic captions, which repeat each line in several cues as they scroll
ROLLING_WORD = re.compile(r"<[\d:.]+><c>")


@contextmanager
def _sparing_the_root_logger() -> Iterator[None]:
    """pysubs2 calls `logging.debug`, which sets up the program's logging if it has no handler."""
    handler = logging.NullHandler()
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


def spoken_text(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    import pysubs2

    content = bytearray()
    for chunk in chunks:
        content += chunk
        require_size(len(content), name)
    text = "\n".join(content.decode("utf-8-sig").splitlines())
    if text.lstrip().startswith("WEBVTT"):
        text = RUBY_TEXT.sub("", ALL_BUT_A_CUE.sub("\n\n", text))
    text = WHOLE_SECONDS.sub(r"\1,000 --> \2,000", text)  # pysubs2 needs the fraction.
    # pysubs2 takes a file with no styles for none of its formats.
    kind = "ass" if text.lstrip().startswith("[Script Info]") else None
    with blaming_the_file(name, NOT_SUBTITLES), _sparing_the_root_logger():
        events = pysubs2.SSAFile.from_string(text, kind).get_text_events()
    if not any(each.text for each in events):
        raise input_error("{file} has no subtitle with any text. Save it again, as SRT.", file=name)
    spoken = "\n".join(html.unescape(NOT_SPOKEN.sub("", each.plaintext)) for each in events)
    if ROLLING_WORD.search(text):
        lines = filter(None, map(str.strip, spoken.splitlines()))
        spoken = "\n".join(line for line, _repeats in groupby(lines))
    yield spoken.encode()
