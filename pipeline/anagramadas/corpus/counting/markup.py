"""The text that a reader sees in HTML or an EPUB, by lxml."""

import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from anagramadas.base.errors import input_error
from anagramadas.tables.read.encoding import Decoding
from anagramadas.tables.read.formats import EPUB_INDEX

BYTES_PER_PARSER = 2**25
BLOCK_TAG = re.compile(rb"<(p|div|br|li|tr)[ />]", re.IGNORECASE)
UNSEEN = {"title", "script", "style", "template", "iframe", "noembed", "noframes"}
# These may lie inside a word, as a drop capital does. Any other tag ends one.
INLINE = {
    *"a abbr b bdi bdo big cite code del dfn em font i ins kbd mark q s samp small span".split(),
    *"strike strong time tt u var wbr".split(),
}


class _VisibleText:
    """A target for lxml's parser, which so builds no tree."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self.unseen_depth = 0

    def _pass_tag(self, tag: str, step: int) -> None:
        if tag in UNSEEN:
            self.unseen_depth += step
        if tag not in INLINE:
            self._pieces.append("\n")

    def start(self, tag: str, attributes: Any) -> None:
        self._pass_tag(tag, 1)

    def end(self, tag: str) -> None:
        self._pass_tag(tag, -1)

    def data(self, text: str) -> None:
        if not self.unseen_depth:
            self._pieces.append(text)

    def close(self) -> bytes:
        """Hand over the text that has been met since the last time."""
        text = "".join(self._pieces)
        self._pieces.clear()
        return text.encode()


def require_html(opening: bytes, name: str) -> None:
    """Refuse other XML, in which only the format's own rules tell the text from the data."""
    is_xml = re.match(rb"(\xef\xbb\xbf)?\s*<(\?xml|svg)", opening)
    if is_xml and b"html" not in opening.lower():
        raise input_error("{file} is XML, but not HTML. Convert it to plain text.", file=name)


def _parser(visible: _VisibleText) -> Any:
    from lxml.etree import HTMLParser

    # It is given UTF-8 and told so, whatever encoding the page declares.
    parser = HTMLParser(target=visible, encoding="utf-8", huge_tree=True)
    parser.feed(b" ")  # It refuses an empty page.
    return parser


def html_text(chunks: Iterable[bytes]) -> Iterator[bytes]:
    visible = _VisibleText()
    parser = _parser(visible)
    fed = 0
    for chunk in chunks:
        # A parser keeps all that it was fed, so in a huge page a new one takes over now and then.
        block = BLOCK_TAG.search(chunk) if fed > BYTES_PER_PARSER else None
        cut = block.start() if block else 0
        parser.feed(chunk[:cut])
        if block and not visible.unseen_depth:
            yield parser.close()
            parser = _parser(visible)
            fed = 0
        parser.feed(chunk[cut:])
        fed += len(chunk)
        yield visible.close()
    yield parser.close()


def _chapters(archive: zipfile.ZipFile, name: str) -> list[zipfile.ZipInfo]:
    """Return the pages of an EPUB's spine, which is its reading order."""
    from lxml import etree

    def tree(member: str) -> Any:
        with archive.open(member) as file:
            return etree.parse(file, etree.XMLParser(resolve_entities=False))

    try:
        package_file = tree(EPUB_INDEX).find(".//{*}rootfile").attrib["full-path"]
        package = tree(package_file)
        items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        spine = [items[each.get("idref")] for each in package.iterfind(".//{*}itemref")]
        pages = [item.attrib["href"] for item in spine if "html" in item.get("media-type", "html")]
        paths = [posixpath.join(posixpath.dirname(package_file), unquote(page)) for page in pages]
        return [archive.getinfo(posixpath.normpath(path)) for path in paths]
    except (KeyError, AttributeError, etree.XMLSyntaxError) as error:
        raise input_error(
            "{file} is not a readable EPUB ({error}). Get it again, or convert it to plain text.",
            file=name,
            error=error,
        ) from None


def epub_text(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    if "META-INF/rights.xml" in archive.namelist():
        raise input_error(
            "{file} is locked by DRM, so its text can't be read. Use an open copy.", file=name
        )
    for chapter in _chapters(archive, name):
        with archive.open(chapter) as page:
            # An EPUB is always Unicode, whatever --encoding says of other files.
            yield from html_text(Decoding(f"{name}/{chapter.filename}", None).utf8(page))
