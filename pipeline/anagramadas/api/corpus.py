"""The corpus."""

from anagramadas.corpus.store import Corpus
from anagramadas.files import StrPath


def build_corpus(
    source: StrPath | None = None,
    *,
    corpus: StrPath | None = None,
    language: str | None = None,
    limit: int | None = None,
    source_only: bool = False,
    lexicon: StrPath | None = None,
    allow: StrPath | None = None,
    deny: StrPath | None = None,
    rude: StrPath | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Build a corpus in the folder `corpus` from a frequency list, a word list or the default."""
    from anagramadas.corpus import build

    options = build.BuildOptions(
        source=source,
        corpus=corpus,
        language=language,
        limit=limit,
        source_only=source_only,
        lexicon=lexicon,
        allow=allow,
        deny=deny,
        rude=rude,
        encoding=encoding,
    )
    return build.build_corpus(options)
