import pytest

from anagramadas import open_run, sample_boards
from tests.support import random_words


@pytest.fixture(scope="session")
def corpus(corpus_of):
    return corpus_of(random_words("aaeeoisrntlcdu", 4_000, 6))


@pytest.fixture(scope="session")
def same_as_unbroken(corpus, tmp_path_factory):
    """Compare a run with one made in one go on local threads."""

    def compare(location):
        run = open_run(location)
        unbroken = sample_boards(run.manifest["boards"], tmp_path_factory.mktemp("run"), corpus=corpus, seed=7)
        assert run.finished
        assert run.boards().collect().equals(unbroken.boards().collect())
        assert run.words().collect().equals(unbroken.words().collect())

    return compare
