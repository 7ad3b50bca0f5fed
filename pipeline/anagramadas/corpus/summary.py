"""What a corpus holds, for a person to read."""

from collections.abc import Iterator
from typing import Any

from anagramadas.base.messages import N_, _, current_language, grouped, shortened, translated
from anagramadas.corpus.open import AnyCorpus, open_corpus
from anagramadas.corpus.store import REJECTED, SEVERAL, Corpus

LABEL_WIDTH = 15
ROLES = {
    "source": N_("source"),
    "lexicon": N_("lexicon"),
    "allow": N_("allow"),
    "deny": N_("deny"),
    "rude": N_("rude"),
}


def _line(label: str, text: str) -> str:
    return label.ljust(LABEL_WIDTH) + text


def _details(source: dict[str, Any], is_one_of_several: bool) -> Iterator[str]:
    if "layout" in source:
        # Release 2 described a layout in English only.
        in_english = source["layout"] if current_language() == "en" else translated(source["kind"])
        yield source.get(f"layout_{current_language()}", in_english)
    if source["role"] == "allow":
        yield _("only the forms listed, and not their inflections")
    if "files" in source:
        files = {"files": source["files"], "unread": len(source["unread"])}
        yield _("running text; files: {files:,}, unreadable: {unread:,}", **files)
    if is_one_of_several and "rows_read" in source:
        yield _("{rows_read:,} rows read, {rows_kept:,} kept, {rows_rejected:,} rejected", **source)


def summary(corpus: Corpus) -> str:
    manifest = corpus.manifest
    kind = translated(manifest["kind"])
    lines = [_line(_("corpus"), f"{corpus.path} ({kind}, {corpus.language})")]
    for source in manifest["sources"]:
        lines.append(_line(translated(ROLES[source["role"]]), shortened(source["name"], 200)))
        lines += [_line("", detail) for detail in _details(source, manifest["kind"] == SEVERAL)]

    lines.append(_line(_("rows read"), grouped(manifest["rows_read"])))
    lines.append(_line(_("rows kept"), grouped(manifest["rows_kept"])))
    lines.append(_line(_("rows rejected"), grouped(manifest["rows_rejected"])))
    for reason, count in manifest["rejected_by_reason"].items():
        lines.append(f"{grouped(count):>13}  {translated(reason)}")

    grades = _("{words:,} ({valid:,} valid, {playable:,} playable)", **manifest)
    lines.append(_line(_("words"), grades))
    if manifest["rows_rejected"]:
        file = corpus.path / REJECTED
        lines.append(_("The rejected rows are in {file}, with line and reason.", file=file))
    return "\n".join(lines)


def inspect_corpus(path: AnyCorpus) -> str:
    """Check a corpus's files, and return its summary and fingerprint."""
    corpus = open_corpus(path)
    corpus.words(columns=["length"])  # Reading a file checks it.
    fingerprint = _("{fingerprint} (format version {format_version})", **corpus.manifest)
    return summary(corpus) + "\n" + _line(_("fingerprint"), fingerprint)
