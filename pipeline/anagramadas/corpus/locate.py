"""Which corpus a command means."""

import logging
import os
from pathlib import Path

from anagramadas.corpus.store import MANIFEST, Corpus, set_aside
from anagramadas.files import StrPath

log = logging.getLogger(__name__)

CHECKOUT_CORPUS = Path("data/processed/corpus")


def users_corpus() -> Path:
    from platformdirs import user_data_path

    return user_data_path("anagramadas", appauthor=False) / "corpus"


def _chosen(path: StrPath | None) -> Path | None:
    if named := path or os.environ.get("ANAGRAMADAS_CORPUS"):
        return Path(named).expanduser()
    return (
        CHECKOUT_CORPUS if CHECKOUT_CORPUS.exists() or set_aside(CHECKOUT_CORPUS).exists() else None
    )


def corpus_folder(path: StrPath | None = None) -> Path:
    """Return `path`, else ANAGRAMADAS_CORPUS, else data/processed/corpus if it exists, else the user's own."""
    return _chosen(path) or users_corpus()


def open_corpus(path: StrPath | Corpus | None = None) -> Corpus:
    """Open a corpus. With no path, find it as the commands do, and build the default one on first use."""
    if isinstance(path, Corpus):
        return path
    if chosen := _chosen(path):
        return Corpus(chosen)
    folder = users_corpus()
    if not (folder / MANIFEST).exists():
        from anagramadas.corpus.build import build_first_corpus

        log.info("First use: building the default corpus in %s", folder)
        build_first_corpus(folder)
    return Corpus(folder)
