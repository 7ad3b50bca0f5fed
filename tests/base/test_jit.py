import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import write

PROGRAM = """
import pytest
from anagramadas.base.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


@pytest.mark.slow
def test_a_damaged_cache_is_compiled_again(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache")

    def answer_and_cache_hits():
        command = [sys.executable, write("program.py", PROGRAM)]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    assert answer_and_cache_hits() == ["42", "0"]
    for pattern, length in [("*.nb?", 0), ("*.nbc", 99)]:
        for path in Path("cache").rglob(pattern):
            path.write_bytes(path.read_bytes()[:length])
        assert answer_and_cache_hits() == ["42", "0"]
    assert answer_and_cache_hits() == ["42", "1"]


@pytest.mark.slow
def test_a_kernel_is_compiled_again_when_anything_that_it_imports_changes(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", "cache")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    Path("ours/far").mkdir(parents=True)
    write("ours/__init__.py", "")
    write("ours/far/__init__.py", "")
    write("ours/near.py", "from ours.far import factor\nFACTOR = factor.FACTOR")
    write("ours/top.py", "from ours.near import FACTOR" + PROGRAM.replace("2 *", "FACTOR *"))

    def with_factor(factor):
        write("ours/far/factor.py", f"FACTOR = {factor}")
        command = [sys.executable, "-c", "import ours.top"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    assert [*map(with_factor, [2, 2, 3])] == [["42", "0"], ["42", "1"], ["63", "0"]]
