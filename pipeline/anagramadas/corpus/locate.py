"""Where the corpus is, for those who read it and for the build."""

import os
from pathlib import Path

from anagramadas.base.files import StrPath
from anagramadas.base.validation import a_path
from anagramadas.corpus.store import set_aside

CHECKOUT_CORPUS = Path("data/processed/corpus")


def users_corpus() -> Path:
    from platformdirs import user_data_path

    return user_data_path("anagramadas", appauthor=False) / "corpus"


def chosen_corpus(path: StrPath | None) -> Path | None:
    """Return `path`, else ANAGRAMADAS_CORPUS, else data/processed/corpus if it exists."""
    if path is not None:
        a_path("corpus", path)
    if given := path or os.environ.get("ANAGRAMADAS_CORPUS"):
        return Path(given).expanduser()
    if CHECKOUT_CORPUS.exists() or set_aside(CHECKOUT_CORPUS).exists():
        return CHECKOUT_CORPUS
    return None


def corpus_folder(path: StrPath | None = None) -> Path:
    """Return the chosen corpus's folder, or else the user's own."""
    return chosen_corpus(path) or users_corpus()
