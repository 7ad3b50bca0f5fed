"""The text of an EPUB: the chapters that its spine lists, in that order."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote, urlsplit

from anagramadas.base.errors import input_error
from anagramadas.base.messages import _
from anagramadas.base.notices import warn
from anagramadas.corpus.counting.markup import xhtml_text
from anagramadas.tables.read.archives import require_size
from anagramadas.tables.read.encoding import Decoding
from anagramadas.tables.read.formats import EPUB_INDEX

ENCRYPTION = "META-INF/encryption.xml"
UTF8_FLAG = 0x800

Members = dict[str, zipfile.ZipInfo]


def _members(archive: zipfile.ZipFile) -> Members:
    """Return the files by their paths, which are UTF-8 even if the zip doesn't say so."""
    members = {}
    for member in archive.infolist():
        read_as = "utf-8" if member.flag_bits & UTF8_FLAG else "cp437"
        path = member.filename.encode(read_as).decode(errors="replace")
        members[normalize("NFC", path)] = member
    return members


def _path(url: str, base: str = "") -> str:
    """Return the path of the member that a URL names, from the member `base`."""
    relative = normalize("NFC", unquote(urlsplit(url).path))
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), relative)).lstrip("/")


def _readable(item: Any, items: dict[str, Any]) -> Any | None:
    """Return the first page or drawing among an item and its fallbacks, or else the first XML."""
    chain = [item]
    while (fallback := items.get(chain[-1].get("fallback"))) is not None and fallback not in chain:
        chain.append(fallback)
    for kinds in (("html", "svg"), ("xml", "oeb1")):
        for each in chain:
            if any(kind in each.get("media-type", "html") for kind in kinds):
                return each
    return None


def _chapters(archive: zipfile.ZipFile, name: str) -> list[zipfile.ZipInfo]:
    from lxml import etree

    members = _members(archive)

    def tree(path: str) -> Any:
        with archive.open(members[path]) as file:
            return etree.parse(file, etree.XMLParser(resolve_entities=False))

    try:
        package_file = _path(tree(EPUB_INDEX).find(".//{*}rootfile").attrib["full-path"])
        package = tree(package_file)
        items = {item.attrib["id"]: item for item in package.iterfind(".//{*}item[@id]")}
        spine = [items[each.get("idref")] for each in package.iterfind(".//{*}itemref")]
        pages = [page for item in spine if (page := _readable(item, items)) is not None]
        paths = dict.fromkeys(_path(page.attrib["href"], package_file) for page in pages)
        chapters = [members[path] for path in paths]
        ciphers = (
            tree(ENCRYPTION).iterfind(".//{*}CipherReference") if ENCRYPTION in members else []
        )
    except (KeyError, AttributeError, etree.XMLSyntaxError) as error:
        raise input_error(
            "{file} is not a readable EPUB ({error}). Get it again, or convert it to plain text.",
            file=name,
            error=_("it lacks {part}", part=error) if isinstance(error, KeyError) else error,
        ) from None
    # An open book may list its fonts there too.
    if any(_path(cipher.get("URI", "")) in paths for cipher in ciphers):
        raise input_error(
            "{file} is locked by DRM, so its text can't be read. Use an open copy.", file=name
        )
    if len(pages) < len(spine):
        warn("{file}: pages that are no text, such as pictures, are left out.", file=name)
    return chapters


def epub_text(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    for chapter in _chapters(archive, name):
        chapter_name = f"{name}/{chapter.filename}"
        require_size(chapter.file_size, chapter_name)
        with archive.open(chapter) as page:
            # An EPUB is always Unicode, whatever --encoding says of other files.
            yield from xhtml_text(b"".join(Decoding(chapter_name, None).utf8(page)))
