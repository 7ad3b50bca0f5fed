"""What a corpus holds, for a person to read."""

from collections.abc import Iterator
from typing import Any

from anagramadas.base.errors import shortened
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.corpus.store import REJECTED, SEVERAL, Corpus

LABEL_WIDTH = 15


def _line(label: str, text: str) -> str:
    return label.ljust(LABEL_WIDTH) + text


def _details(source: dict[str, Any], is_one_of_several: bool) -> Iterator[str]:
    if "layout" in source:
        yield source["layout"]
    if "files" in source:
        yield f"running text; files: {source['files']:,}, unreadable: {len(source['unread']):,}"
    if is_one_of_several and "rows_read" in source:
        yield "{rows_read:,} rows read, {rows_kept:,} kept, {rows_rejected:,} rejected".format(
            **source
        )


def summary(corpus: Corpus) -> str:
    manifest = corpus.manifest
    lines = [_line("corpus", f"{corpus.path} ({manifest['kind']}, {corpus.language})")]
    for source in manifest["sources"]:
        lines.append(_line(source["role"], shortened(source["name"], 200)))
        lines += [_line("", detail) for detail in _details(source, manifest["kind"] == SEVERAL)]
    for key in ("rows_read", "rows_kept", "rows_rejected"):
        lines.append(_line(key.replace("_", " "), f"{manifest[key]:,}"))
    for reason, count in manifest["rejected_by_reason"].items():
        lines.append(f"{count:>13,}  {reason}")
    grades = f"{manifest['valid']:,} valid, {manifest['playable']:,} playable"
    lines.append(_line("words", f"{manifest['words']:,} ({grades})"))
    if manifest["rows_rejected"]:
        rejected = corpus.path / REJECTED
        lines.append(f"The rejected rows are in {rejected}, with line and reason.")
    return "\n".join(lines)


def inspect_corpus(path: AnyCorpus) -> str:
    """Check a corpus's files, and return its summary and fingerprint."""
    corpus = open_corpus(path)
    corpus.words(columns=["length"])  # Reading a file checks it.
    version = f"format version {corpus.manifest['format_version']}"
    return summary(corpus) + "\n" + _line("fingerprint", f"{corpus.fingerprint} ({version})")
