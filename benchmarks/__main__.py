"""python -m benchmarks [NAME…]"""

import compileall
import os
import platform
import sys

import anagramadas
from benchmarks import boggle, games, lexicon, lookahead, moves, page, sources, warm_calls, words
from benchmarks.harness import TABLE_HEADER, Skip

BENCHMARKS = {
    "corpus": sources.corpus,
    "count": sources.count,
    "data_sets": sources.data_sets,
    "anagrams": words.anagrams,
    "lookups": words.lookups,
    "clues": words.clues,
    "racks": words.racks,
    "moves_kernel": moves.kernel,
    "moves": moves.batches,
    "one_position": moves.one_position,
    "games": games.speed,
    "games_memory": games.memory,
    "training": games.training,
    "endgames": lookahead.endgames,
    "simulation": lookahead.simulation,
    "warm_calls": warm_calls.warm_calls,
    "page": page.latency,
    "page_memory": page.memory,
    "phrases": words.phrases,
    "workbook": words.workbook,
    "first_build": lexicon.first_build,
    "kernel": boggle.kernel_engine,
    "polars_engine": boggle.polars_engine,
    "runs": boggle.runs,
    "spanish": boggle.spanish,
    "cluster": boggle.cluster,
    "pyggle": boggle.pyggle,
    "design": boggle.design,
    "topic": boggle.topic,
    "strength": games.strength,
    "simulation_strength": lookahead.strength,
    "calibration": lookahead.calibration,
    "lexicon": lexicon.lexicon,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {' '.join(BENCHMARKS)}")
    # An install compiles the package, and a checkout may not have been.
    compileall.compile_dir(anagramadas.__path__[0], quiet=1)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n\n{TABLE_HEADER}")
    for name in names or BENCHMARKS:
        try:
            BENCHMARKS[name]()
        except Skip as missing:
            print(f"| {name} | skipped: {missing} | | | | |")


if __name__ == "__main__":
    main(sys.argv[1:])
