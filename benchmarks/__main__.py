"""python -m benchmarks [NAME…]"""

import os
import platform
import sys

from benchmarks import boggle, lexicon, words
from benchmarks.harness import Skip

BENCHMARKS = {
    job.__name__: job
    for job in (
        *(words.corpus, words.anagrams, words.clues, words.racks, words.phrases),
        *(
            boggle.kernel,
            boggle.polars_engine,
            boggle.runs,
            boggle.spanish,
            boggle.cluster,
            boggle.pyggle,
            boggle.design,
        ),
        lexicon.lexicon,
    )
}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {' '.join(BENCHMARKS)}")
print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n"
)
print("| job | time | baseline | ratio | peak memory | target |\n|---|---|---|---|---|---|")
for name in sys.argv[1:] or BENCHMARKS:
    try:
        BENCHMARKS[name]()
    except Skip as missing:
        print(f"| {name} | skipped: {missing} | | | | |")
