import subprocess
import sys
from pathlib import Path

from tests.support import write

PROGRAM = """
from anagramadas.base.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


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
