"""Bytes to lines of text. chardet tells the encoding, and ftfy mends text encoded twice."""

import codecs
import logging
import re
from collections.abc import Iterator

from anagramadas import limits
from anagramadas.errors import InputError
from anagramadas.options import named, wrong_kind
from anagramadas.tables.packing import Stream

log = logging.getLogger(__name__)

BLOCK_BYTES = 2**22
# All that chardet may choose from. docs/formats.md names the same.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "iso8859-1", "mac-roman", "cp850"),
)
USUAL_NAMES = {
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "CP850",
}
DOS_END_MARK = "\x1a"
BYTE_ORDER_MARK = "\ufeff"
# How UTF-8's accents and quotes start once they are misread as Windows-1252 or Mac Roman.
MOJIBAKE_STARTS = ("Ã", "Â", "â€", "√")

Block = tuple[int, str]
"""The number of the first line, and the text of some whole lines."""


def require_encoding(encoding: str | None) -> None:
    """Refuse a name that is no text encoding's."""
    if encoding is None:
        return
    try:
        "a".encode(encoding).decode(encoding, "replace")
    except (LookupError, TypeError, ValueError):
        wanted = "an encoding, such as utf-8, cp1252, mac-roman or cp850"
        raise wrong_kind("encoding", wanted, encoding) from None


def _detect(data: bytes, name: str) -> str:
    import chardet

    guess = chardet.detect(
        data.rstrip(DOS_END_MARK.encode()),
        include_encodings=ENCODINGS,
        max_bytes=len(data),
        prefer_superset=False,
        compat_names=False,
    )
    # It names none for what looks binary to it, such as a list that starts with BMW.
    encoding = guess["encoding"] or "utf-8"
    if encoding == "iso8859-1":
        encoding = "cp1252"  # It has all of Latin-1's letters, and quotes that may come later.
    if encoding in USUAL_NAMES:
        notice = "%s is read as %s. If its accents come out wrong, give %s."
        log.warning(notice, name, USUAL_NAMES[encoding], named("encoding", "NAME"))
    return encoding


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    # In Unicode a bad byte means damage or a wrong encoding. In a code page it is only a gap in
    # the table: it becomes �, and its row is reported.
    is_unicode = codecs.lookup(encoding).name.startswith("utf")
    return codecs.getincrementaldecoder(encoding)("strict" if is_unicode else "replace")


def _chunks(file: Stream, head: bytes) -> Iterator[tuple[bytes, bool]]:
    """Yield the file's bytes, and whether they are its last."""
    chunk = head + file.read(BLOCK_BYTES)
    while chunk:
        chunk += file.readline(BLOCK_BYTES)  # So that chardet sees no character cut in half
        following = file.read(BLOCK_BYTES)
        yield chunk, not following
        chunk = following


def _mended(text: str) -> str:
    """Undo double encoding. ftfy is slow, so it sees only the lines that may need it."""
    starts = [start for start in MOJIBAKE_STARTS if start in text]
    if not starts:
        return text
    import ftfy

    suspect_line = f"(?m)^.*(?:{'|'.join(starts)}).*"
    return re.sub(suspect_line, lambda line: ftfy.fix_encoding(line[0]), text)


def _tidy(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return _mended(text).replace(BYTE_ORDER_MARK, "").replace(DOS_END_MARK, "")


def _end_of_whole_lines(text: str) -> int:
    # A final CR may be half of a CRLF, so it waits for the next chunk.
    return text.rfind("\n") + 1 or text.rfind("\r", 0, -1) + 1


def _check(lines: str, unfinished: str, name: str, line: int) -> None:
    if "\0" in lines or "\0" in unfinished.rstrip("\0"):
        line += lines.partition("\0")[0].count("\n")
        raise InputError(
            f"{name}, line {line}: this is binary data, not text. Save it as CSV or plain text."
        )
    if len(unfinished) > limits.LINE_BYTES:
        raise InputError(
            f"{name}, line {line}: the line is over the limit of 16 MiB. Put one item on a line."
        )


def _undecodable(error: UnicodeError, name: str, line: int) -> InputError:
    if not isinstance(error, UnicodeDecodeError):
        return InputError(
            f"{name} has no byte-order mark. Name the order too: {named('encoding', 'utf-16-le')}."
        )
    line += error.object.count(b"\n", 0, error.start)
    encoding = error.encoding.upper()
    return InputError(
        f"{name}, line {line}: the text is not {encoding}, or is damaged or cut short. "
        f"Give the right {named('encoding', 'NAME')}, or save it again as UTF-8."
    )


def text_blocks(
    file: Stream, name: str, encoding: str | None = None, head: bytes = b""
) -> Iterator[Block]:
    """Stream a file as blocks of whole lines. `head` is what was already read from it."""
    decoder = _decoder(encoding or "ascii")
    line = 1
    unfinished = ""
    for chunk, is_last in _chunks(file, head):
        # Plain ASCII reads the same in all, so it leaves the question open for the next chunk.
        if encoding is None and (detected := _detect(chunk, name)) != "ascii":
            encoding = detected
            decoder = _decoder(encoding)
        try:
            text = unfinished + decoder.decode(chunk, final=is_last)
        except UnicodeError as error:
            raise _undecodable(error, name, line) from None
        end = len(text) if is_last else _end_of_whole_lines(text)
        lines = _tidy(text[:end].rstrip("\0"))  # Some programs pad the end of a file.
        unfinished = text[end:]
        _check(lines, unfinished, name, line)
        if lines:
            yield line, lines
            line += lines.count("\n")
