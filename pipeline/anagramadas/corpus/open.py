"""Open the corpus that a caller means, building the default one on first use."""

import logging

from anagramadas.base.files import StrPath
from anagramadas.corpus.locate import chosen_corpus, users_corpus
from anagramadas.corpus.store import MANIFEST, Corpus

log = logging.getLogger(__name__)

AnyCorpus = Corpus | StrPath | None
"""An open corpus, its folder, or None for the one that `locate` finds."""


def open_corpus(path: AnyCorpus = None) -> Corpus:
    """Open a corpus. With no path, find it as the commands do, building it on first use."""
    if isinstance(path, Corpus):
        return path
    if chosen := chosen_corpus(path):
        return Corpus(chosen)
    folder = users_corpus()
    if not (folder / MANIFEST).exists():
        from anagramadas.corpus.build.pipeline import build_first_corpus

        log.info("First use: building the default corpus in %s", folder)
        build_first_corpus(folder)
    return Corpus(folder)
