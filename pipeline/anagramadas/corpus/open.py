"""Open the corpus that a caller means, building the default one on first use."""

from dataclasses import dataclass
from functools import cached_property

from anagramadas.base.files import StrPath
from anagramadas.base.notices import log_progress
from anagramadas.base.validation import Options
from anagramadas.corpus.locate import chosen_corpus, users_corpus
from anagramadas.corpus.store import CACHE_BYTES, MANIFEST, Corpus

AnyCorpus = Corpus | StrPath | None
"""An open corpus, its folder, or None for the one that `corpus_folder` finds."""


def open_corpus(path: AnyCorpus = None, *, cache_bytes: int = CACHE_BYTES) -> Corpus:
    """Open a corpus. With no path, find it as the commands do, building it on first use.

    It keeps up to `cache_bytes` of indexes in memory. One that is open already is left as it is.
    """
    if isinstance(path, Corpus):
        return path
    folder = chosen_corpus(path)
    if folder is None:
        folder = users_corpus()
        if not (folder / MANIFEST).exists():
            from anagramadas.corpus.build.pipeline import build_first_corpus

            log_progress("First use: building the default corpus in {folder}.", folder=folder)
            build_first_corpus(folder)
    return Corpus(folder, cache_bytes=cache_bytes)


@dataclass(frozen=True, kw_only=True)
class CorpusOptions(Options):
    """The options of a job that reads a corpus, which is opened when it is first needed."""

    corpus: AnyCorpus = None

    @cached_property
    def opened_corpus(self) -> Corpus:
        return open_corpus(self.corpus)
