"""Where a corpus is: the folder that a caller means, and the folders beside it during a build."""

import os
from pathlib import Path

from anagramadas.base.files import StrPath
from anagramadas.base.validation import a_path

CHECKOUT_CORPUS = Path("data/processed/corpus")


def beside(folder: Path, role: str) -> Path:
    return folder.with_name(f".{folder.name}.{role}")


def set_aside(folder: Path) -> Path:
    """Return where the old corpus waits during a swap, on systems that need two renames for it."""
    return beside(folder, "old")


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
