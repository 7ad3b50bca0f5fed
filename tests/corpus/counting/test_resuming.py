import os
import subprocess
import sys
from pathlib import Path

import pytest

from anagramadas import BadRowWarning, count_words
from anagramadas.corpus.counting import plan
from anagramadas.corpus.counting.listing import File
from tests.support import write

WORDS = ["sol", "mar", "luz", "pan"]
KILLED_AFTER_TWO_SHARDS = """
import os
from anagramadas import count_words
from anagramadas.corpus.counting import plan
from anagramadas.shards import ledger
plan.MAX_SHARD_BYTES = plan.MIN_SHARD_BYTES = 100
real = ledger.commit
ledger.commit = lambda *given: os._exit(9) if given[1].start == 2 else real(*given)
count_words("books", work="work", workers=1)
"""


@pytest.fixture
def opened(monkeypatch):
    """Make books of one word and one shard each, and note which are read."""
    Path("books").mkdir()
    for word in WORDS:
        write(f"books/{word}.txt", word)
    monkeypatch.setattr(plan, "MAX_SHARD_BYTES", 100)
    monkeypatch.setattr(plan, "MIN_SHARD_BYTES", 100)
    names = []
    real = File.open
    monkeypatch.setattr(File, "open", lambda file: names.append(Path(file.name).stem) or real(file))
    return names


def counted(**options):
    return count_words("books", work="work", **options)["form"].to_list()


@pytest.mark.slow
def test_a_killed_count_goes_on(opened):
    assert subprocess.run([sys.executable, "-c", KILLED_AFTER_TWO_SHARDS]).returncode == 9
    assert counted() == sorted(WORDS)
    assert sorted(opened) == ["pan", "sol"]


def test_only_what_changed_is_counted_again(opened):
    counted()
    opened.clear()
    before = Path("books/mar.txt").stat()
    write("books/mar.txt", "ola")
    os.utime("books/mar.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    Path("books/luz.txt").unlink()
    write("books/ave.txt", "ave")
    assert counted() == ["ave", "ola", "pan", "sol"]
    assert sorted(opened) == ["ave", "mar"]


def test_a_cut_file_that_changed_is_counted_again_whole(opened):
    write("books/sol.txt", "sol " * 200)
    counted()
    write("books/sol.txt", "sal " * 100)
    assert count_words("books", work="work").row(0) == ("sal", 100, 1)
    assert "sol" not in counted()


def test_a_damaged_shard_is_made_again(opened):
    counted()
    opened.clear()
    write(min(Path("work/counts").iterdir()), b"damaged")
    assert counted() == sorted(WORDS)
    assert opened == ["luz"]


def test_other_settings_start_again(opened):
    write("books/sol.txt", "año", "cp850")
    counted(encoding="mac-roman")
    assert "año" in counted(encoding="cp850")


def test_a_fault_is_told_again_and_a_passing_one_is_tried_again(opened, monkeypatch):
    write("books/x.pdf", "%PDF-1.4")
    real = File.open

    def failing(file):
        if "sol" in file.name:
            raise OSError(5, "Input/output error")
        return real(file)

    with monkeypatch.context() as patch, pytest.warns(BadRowWarning):
        patch.setattr(File, "open", failing)
        assert "sol" not in counted()
    opened.clear()
    with pytest.warns(BadRowWarning, match="is in PDF format"):
        assert counted() == sorted(WORDS)
    assert opened == ["sol"]
