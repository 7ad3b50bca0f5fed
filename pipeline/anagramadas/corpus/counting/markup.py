"""The text that a reader sees in HTML or XHTML, by lxml."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html.entities import html5
from typing import Any

from anagramadas.base.errors import input_error

BYTES_PER_PARSER = 2**25
BLOCK_TAG = re.compile(rb"<(p|div|br|li|tr)[ />]", re.IGNORECASE)
ENTITY = re.compile(rb"&((?!amp;|lt;|gt;)\w+;)")
# What a browser hides, or shows only in place of something that it can't play or run
UNSEEN = {
    *"title script style template datalist desc metadata annotation rp".split(),
    *"iframe noembed noframes noscript audio video canvas".split(),
}
HIDING_STYLE = re.compile(r"(?i)(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)")
# A script shows a hidden body once it has loaded. lxml takes the others for containers.
NEVER_HIDING = {"html", "body", "embed", "source", "track", "wbr"}
# These may lie inside a word, as a drop capital does. Any other tag ends one.
INLINE = {
    *"a abbr b bdi bdo big cite code del dfn em font i ins kbd mark q s samp small span".split(),
    *"strike strong time tt u var wbr".split(),
}


def _local_name(tag: str) -> str:
    return tag.rpartition("}")[2]


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    is_marked = "hidden" in attributes or HIDING_STYLE.search(attributes.get("style", ""))
    return bool(is_marked) and tag not in NEVER_HIDING


class _VisibleText:
    """A target for lxml's parser, which so builds no tree."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self.unseen_depth = 0

    def start(self, qualified_tag: str, attributes: Mapping[str, str]) -> None:
        tag = _local_name(qualified_tag)
        if self.unseen_depth or tag in UNSEEN or (attributes and _is_hidden(tag, attributes)):
            self.unseen_depth += 1
        elif tag not in INLINE:
            self._pieces.append("\n")

    def end(self, qualified_tag: str) -> None:
        if self.unseen_depth:
            self.unseen_depth -= 1
        elif _local_name(qualified_tag) not in INLINE:
            self._pieces.append("\n")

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


def _by_number(entity: re.Match[bytes]) -> bytes:
    characters = html5.get(entity[1].decode())
    return b"".join(b"&#%d;" % ord(each) for each in characters) if characters else entity[0]


def xhtml_text(page: bytes) -> Iterator[bytes]:
    """Read a page or a drawing as XML. Many are not well formed, and readers show those as HTML."""
    from lxml import etree

    parser = etree.XMLParser(target=_VisibleText(), encoding="utf-8", huge_tree=True)
    try:
        # HTML's entities are defined in a DTD, which we don't fetch.
        text = etree.fromstring(ENTITY.sub(_by_number, page), parser)
    except etree.XMLSyntaxError:
        yield from html_text([page])
    else:
        yield text
