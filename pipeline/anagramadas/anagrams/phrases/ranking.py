"""The best phrases, found without listing the rest: fewest words first, and then the commonest."""

import numpy as np

from anagramadas.anagrams.phrases.pool import NO_LIMIT, Ints, Pool
from anagramadas.anagrams.phrases.search import Search

MOST_STEPS = 6e9
FIRST_WIDENING = 10**9  # A factor of ten in the phrase's likelihood


def _best_within(search: Search, words: int, wanted: int, bound: int) -> Ints:
    """Return the cheapest phrases of that many words, tightening the bound once enough are in hand."""
    search.bound, kept, costs = bound, np.zeros((0, words), np.int64), np.zeros(0, np.int64)
    for sets in search.sets(words, words):
        for found, cost in search.pool.expand(sets, search.bound):
            kept, costs = np.concatenate([kept, found]), np.concatenate([costs, cost])
            if len(costs) >= wanted:
                search.bound = int(np.partition(costs, wanted - 1)[wanted - 1])
                kept, costs = kept[costs <= search.bound], costs[costs <= search.bound]
    return kept[np.lexsort((*kept.T, costs))[:wanted]]


def best(pool: Pool, most_words: int, wanted: int) -> list[Ints]:
    """Return the best rows of words, in one array for each number of words. Raises TooBig."""
    search, results = Search(pool, MOST_STEPS), []
    for words in range(1, min(most_words, search.letters) + 1):
        bound, widening, last_steps = int(search.floors[words, search.letters]), FIRST_WIDENING, 0
        if bound >= NO_LIMIT:
            continue
        while (
            True
        ):  # Widen the bound fast enough that each pass does about twice the work of the last.
            bound, before = bound + widening, search.steps
            found = _best_within(search, words, wanted, bound)
            if len(found) == wanted or bound >= words * pool.word_costs.max():
                break
            steps = search.steps - before
            widening, last_steps = (
                widening * 2 if steps < 1.5 * last_steps + 1e5 else FIRST_WIDENING,
                steps,
            )
        results.append(found)
        if not (wanted := wanted - len(found)):
            break
    return results
