"""The best phrases, found without listing the rest: fewest words first, and then the commonest."""

import numpy as np

from anagramadas.anagrams.phrases.pool import NO_LIMIT, TENFOLD, Ints, Pool
from anagramadas.anagrams.phrases.search import Search

MAX_STEPS = 6e9


def _best_within(search: Search, words: int, wanted: int, bound: int) -> Ints:
    """Return the cheapest phrases of that many words, lowering the bound once there are enough."""
    search.bound = bound
    kept = np.zeros((0, words), np.int64)
    costs = np.zeros(0, np.int64)
    for sets in search.sets(words, words):
        for found, found_costs in search.pool.expand(sets, search.bound):
            kept = np.concatenate([kept, found])
            costs = np.concatenate([costs, found_costs])
            if len(costs) >= wanted:
                search.bound = int(np.partition(costs, wanted - 1)[wanted - 1])
                within = costs <= search.bound
                kept = kept[within]
                costs = costs[within]
    cheapest_first = np.lexsort((*kept.T, costs))
    return kept[cheapest_first[:wanted]]


def _best_of_size(search: Search, words: int, wanted: int) -> Ints:
    """Search again and again with a wider bound, until there are enough phrases or no more."""
    bound = int(search.floors[words, search.letters])
    dearest = words * search.pool.word_costs.max()
    widening = TENFOLD
    last_steps = 0
    while True:
        bound += widening
        steps_before = search.steps
        found = _best_within(search, words, wanted, bound)
        if len(found) == wanted or bound >= dearest:
            return found
        # Widen fast enough that each pass does about twice the work of the last.
        steps = search.steps - steps_before
        grew_little = steps < 1.5 * last_steps + 1e5
        widening = 2 * widening if grew_little else TENFOLD
        last_steps = steps


def best(pool: Pool, max_words: int, wanted: int) -> list[Ints]:
    """Return the best rows of words, in one array for each number of words. Raises TooBig."""
    search = Search(pool, MAX_STEPS)
    results = []
    for words in range(1, min(max_words, search.letters) + 1):
        if wanted and search.floors[words, search.letters] < NO_LIMIT:
            results.append(_best_of_size(search, words, wanted))
            wanted -= len(results[-1])
    return results
