"""python small_calls.py FUNCTION CORPUS CALLS: time calls on an open corpus.

Each line of CALLS holds a call's arguments, as JSON. The first call loads the indexes and is left
out. It prints the median seconds of the others, and a digest of their results.
"""

import hashlib
import json
import statistics
import sys
import time

import anagramadas

function = getattr(anagramadas, sys.argv[1])
corpus = anagramadas.open_corpus(sys.argv[2])
with open(sys.argv[3], encoding="utf-8") as file:
    first, *others = map(json.loads, file)

function(**first, corpus=corpus)
seconds, digest = [], hashlib.sha256()
for arguments in others:
    start = time.perf_counter()
    result = function(**arguments, corpus=corpus)
    seconds.append(time.perf_counter() - start)
    digest.update(result.write_csv().encode())
print(statistics.median(seconds), digest.hexdigest())
