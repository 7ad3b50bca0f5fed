"""Bytes to lines of text. chardet detects the encoding, and ftfy repairs double encoding."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import IO

import polars as pl

from anagramadas.base import limits
from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import _, named
from anagramadas.base.notices import warn

BLOCK_BYTES = 2**22
PROSE_SAMPLE_BYTES = 2**16
LONGEST_CHARACTER = 4
# What chardet may choose from. docs/formats.md names the same.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "iso8859-1"),
)
# Given these too, chardet misreads short Windows files, so they are offered only to text that has
# their accents. To Windows those are symbols (ni¤o), or marks (ni–o) that a word may really hold.
OLD_ENCODINGS = ("mac-roman", "cp850")
SYMBOL_IN_A_WORD = re.compile(rb"[\x81\x82\x84\x87\x8e\x9f\xa2-\xa5](?<=[A-Za-z].)")
MARK_IN_A_WORD = re.compile(rb"[\x92\x96\x97\x9c\xa0\xa1](?<=[A-Za-z].)(?=[a-z])")
WINDOWS_ACCENT = re.compile(rb"[\xe1\xe9\xed\xf1\xf3\xfa](?<=[a-z].)")
DECLARATION = re.compile(rb"""(?is)\s*<.{0,2000}?(?:encoding|charset)=["']?([\w-]+)""")
USUAL_NAMES = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman", "cp850": "CP850"}
KEEPING_GAPS = "anagramadas.keeping_gaps"
DOS_END_MARK = "\x1a"
BYTE_ORDER_MARK = "\ufeff"
# How UTF-8's accents and quotes start once they are misread as Windows-1252 or Mac Roman.
MOJIBAKE_STARTS = ("Ã", "Â", "â€", "√")
MOJIBAKE_START = "|".join(MOJIBAKE_STARTS)

Block = tuple[int, str]
"""The number of the first line, and the text of some whole lines."""


def _candidates(data: bytes) -> list[str]:
    from chardet.registry import lookup_encoding

    candidates = [*ENCODINGS]
    has_marks = len(set(MARK_IN_A_WORD.findall(data))) > 1 and not WINDOWS_ACCENT.search(data)
    if has_marks or SYMBOL_IN_A_WORD.search(data):
        candidates += OLD_ENCODINGS
    # chardet takes the encoding that a page declares, as long as that is a candidate.
    declared = DECLARATION.match(data)
    if declared and (encoding := lookup_encoding(declared[1].decode())):
        candidates.append(encoding)
    return candidates


def _detect(data: bytes) -> str:
    import chardet

    guess = chardet.detect(
        data.rstrip(DOS_END_MARK.encode()),
        include_encodings=_candidates(data),
        max_bytes=len(data),
        prefer_superset=False,
        compat_names=False,
    )
    # chardet gives None for what looks binary to it, such as a list that starts with BMW.
    encoding = guess["encoding"] or "utf-8"
    # Windows-1252 has all of Latin-1's letters, and quotes that may come later.
    return "cp1252" if encoding == "iso8859-1" else encoding


def warn_of_encoding(name: str, encoding: str, more_files: int = 0) -> None:
    """Say which encoding was taken, unless it is one that can't be mistaken."""
    if encoding not in USUAL_NAMES:
        return
    names = {"file": name, "encoding": USUAL_NAMES[encoding], "option": _encoding_option()}
    if more_files:
        warn(
            "{file}, with {count:,} more, is read as {encoding}. "
            "If its accents come out wrong, give {option}.",
            count=more_files,
            **names,
        )
    else:
        warn("{file} is read as {encoding}. If its accents come out wrong, give {option}.", **names)


def _encoding_option() -> str:
    return named("encoding", _("NAME"))


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error(KEEPING_GAPS, _as_latin_1)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    # In Unicode a bad byte means damage or a wrong encoding. In a code page it is only a gap in
    # the table, and its row is reported. ftfy needs cp1252's gap at 0x81 to repair a misread Á.
    name = codecs.lookup(encoding).name
    on_a_gap = KEEPING_GAPS if name == "cp1252" else "replace"
    return codecs.getincrementaldecoder(name)("strict" if name.startswith("utf") else on_a_gap)


class _Stretch:
    """Some of a file's bytes, read as if they were all."""

    def __init__(self, file: IO[bytes], start: int, stop: int | None) -> None:
        file.seek(start)
        self._file = file
        self._stop = stop

    def read(self, size: int) -> bytes:
        left = size if self._stop is None else self._stop - self._file.tell()
        return self._file.read(min(size, left))


def _chunks(file: IO[bytes] | _Stretch, first: bytes) -> Iterator[tuple[bytes, bool]]:
    """Yield the file's bytes, and whether they are its last. `first` is already read."""
    chunk = first
    while chunk:
        # chardet must not be left with only half a character.
        for _byte in range(LONGEST_CHARACTER):
            if not chunk[-1:].isascii():
                chunk += file.read(1)
        following = file.read(BLOCK_BYTES)
        yield chunk, not following
        chunk = following


def repaired(text: str) -> str:
    """Undo double encoding. ftfy is slow, so it sees only the lines that may need it."""
    if not any(start in text for start in MOJIBAKE_STARTS):
        return text
    import ftfy

    suspect_line = f"(?m)^.*(?:{MOJIBAKE_START}).*"
    return re.sub(suspect_line, lambda line: ftfy.fix_encoding(line[0]), text)


def _tidy(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = repaired(text)
    for mark in (BYTE_ORDER_MARK, DOS_END_MARK):
        if mark in text:  # Looking is far quicker than replacing nothing.
            text = text.replace(mark, "")
    return text


def _end_of_whole_lines(text: str) -> int:
    # A final CR may be half of a CRLF, so it waits for the next chunk.
    return text.rfind("\n") + 1 or text.rfind("\r", 0, -1) + 1


def _not_text(name: str, line: int) -> InputError:
    return input_error(
        "{file}, line {line}: this is binary data, not text. Save it as CSV or plain text.",
        file=name,
        line=line,
    )


def line_too_long(name: str, line: int) -> InputError:
    return input_error(
        "{file}, line {line}: the line is over the limit of 16 MiB. Put one item on a line.",
        file=name,
        line=line,
    )


def _undecodable(error: UnicodeError, name: str, line: int) -> InputError:
    if not isinstance(error, UnicodeDecodeError):
        return input_error(
            "{file} has no byte-order mark. Name the order too: {option}.",
            file=name,
            option=named("encoding", "utf-16-le"),
        )
    line += error.object.count(b"\n", 0, error.start)
    encoding = error.encoding.upper()
    return input_error(
        "{file}, line {line}: the text is not {encoding}, or is damaged or cut short. "
        "Give the right {encoding_option}, or save it again as UTF-8.",
        file=name,
        line=line,
        encoding=encoding,
        encoding_option=_encoding_option(),
    )


def _is_utf8(data: bytes) -> bool:
    # polars checks many times faster than Python decodes.
    try:
        pl.Series([data], dtype=pl.Binary).cast(pl.String)
    except pl.exceptions.PolarsError:
        return False
    return True


class Decoding:
    """Reads one file as text. With no `encoding`, it detects one and passes it to a callback."""

    def __init__(
        self,
        name: str,
        encoding: str | None,
        on_detected: Callable[[str, str], None] = warn_of_encoding,
    ) -> None:
        self.encoding = encoding and codecs.lookup(encoding).name
        self._name = name
        self._on_detected = on_detected
        self._decoder = _decoder(encoding or "ascii")
        self._line = 1
        self._is_padded = False
        self._was_ascii = False

    def _settle(self, chunk: bytes) -> None:
        # Plain ASCII reads the same in all, so it leaves the question open for the next chunk.
        if self.encoding or (self._was_ascii and chunk.isascii()):
            return
        detected = _detect(chunk)
        self._was_ascii = detected == "ascii"
        if not self._was_ascii:
            self.encoding = detected
            self._decoder = _decoder(detected)
            self._on_detected(self._name, detected)

    def _decode(self, chunk: bytes, is_last: bool) -> str:
        try:
            text = self._decoder.decode(chunk, final=is_last)
        except UnicodeError as error:
            raise _undecodable(error, self._name, self._line) from None
        # Some programs pad the end of a file with NUL, which text has nowhere else.
        content = text.rstrip("\0")
        if "\0" in content or (content and self._is_padded):
            raise _not_text(self._name, self._line + content.partition("\0")[0].count("\n"))
        self._is_padded |= len(content) < len(text)
        self._line += content.count("\n")
        return content

    def _needs_no_decoding(self, chunk: bytes) -> bool:
        if self.encoding not in (None, "utf-8", "utf-8-sig") or self._is_padded:
            return False
        if len(chunk) < PROSE_SAMPLE_BYTES:  # Decoding is then quicker than asking polars.
            return False
        half_a_character, _ = self._decoder.getstate()
        return not half_a_character and b"\0" not in chunk and _is_utf8(chunk)

    def text(self, file: IO[bytes] | _Stretch, head: bytes = b"") -> Iterator[str]:
        """Stream the text, cut anywhere. `head` is what was already read of the file."""
        for chunk, is_last in _chunks(file, head + file.read(BLOCK_BYTES)):
            self._settle(chunk)
            yield self._decode(chunk, is_last)

    def utf8(self, file: IO[bytes], start: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """Stream a stretch of the file as UTF-8. For prose, only a short sample is sniffed."""
        stretch = _Stretch(file, start, stop)
        try:
            for chunk, is_last in _chunks(stretch, stretch.read(PROSE_SAMPLE_BYTES)):
                self._settle(chunk)
                is_ready = self._needs_no_decoding(chunk)
                yield chunk if is_ready else self._decode(chunk, is_last).encode()
        except InputError:
            # Lines were not counted, to save time. Read from the top, the fault names its line.
            for _text in Decoding(self._name, self.encoding).text(_Stretch(file, 0, stop)):
                pass
            raise


def text_blocks(chunks: Iterable[str], name: str) -> Iterator[Block]:
    """Regroup text as blocks of whole lines."""
    line = 1
    unfinished = ""
    for chunk, following in pairwise(chain(chunks, [None])):
        text = unfinished + (chunk or "")
        end = len(text) if following is None else _end_of_whole_lines(text)
        lines = _tidy(text[:end])
        unfinished = text[end:]
        if lines:
            yield line, lines
            line += lines.count("\n")
        if len(unfinished) > limits.LINE_BYTES:
            raise line_too_long(name, line)
