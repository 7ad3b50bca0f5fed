"""A day's probabilities by trying every answer to every clue, for a corpus of headwords alone."""

from collections import Counter
from itertools import combinations, product
from math import log10, prod

from anagramadas.clues.solver import scoring

NO_LIST = None


def letters_off(one, other):
    """Count the letters to add, drop or replace to make one text an anagram of another."""
    return max((Counter(one) - Counter(other)).total(), (Counter(other) - Counter(one)).total())


class PlainSolver:
    def __init__(self, corpus):
        self.zipf = {}
        self.prior = {}
        places = Counter()
        for word, per_million in corpus.words()["word", "per_million"].rows():
            places[len(word)] += 1
            self.zipf[word] = max(log10(per_million) + 3, 0)
            rarity = max(1 - self.zipf[word] / 3, 0)
            self.prior[word] = scoring.UNSEEN**rarity * places[len(word)] ** -scoring.TIE_BREAK

    def anagrams(self, letters):
        return [word for word in self.prior if sorted(word) == sorted(letters)]

    def sources(self, definition, hint):
        """Return the hint, or each run, with its oddness."""
        if not hint.isdigit():
            return [(hint, 1)]
        words = definition.split()
        runs = []
        for start, stop in combinations(range(len(words) + 1), 2):
            rarest = min(self.zipf.get(word, 0) for word in words[start:stop])
            runs.append(("".join(words[start:stop]), scoring.PLAIN_RUN ** max(rarest - 3, 0)))
        return [(letters, oddness) for letters, oddness in runs if len(letters) == int(hint)]

    def weights(self, definition, hint):
        sources = self.sources(definition, hint)
        weights = Counter()
        for letters, oddness in sources:
            weights[NO_LIST] += scoring.NO_LIST * oddness
            for word in set(self.anagrams(letters)) - dict(sources).keys():
                weights[word] += self.prior[word] * oddness
        return weights

    def last_words(self, answers):
        weights = {NO_LIST: scoring.NO_LIST}
        if NO_LIST not in answers:
            letters = "".join(word[0] + word[-1] for word in answers)
            steps = sum(
                (each not in "aeors") + (each not in "aeorscdilmnpt") - 1 for each in letters
            )
            oddness = max(scoring.ODD_LETTER**steps, scoring.MIN_ENDS_ODDNESS)
            weights |= {word: self.prior[word] * oddness for word in self.anagrams(letters)}
        return weights

    def day(self, clues):
        """Return each word's probability for each of the earlier clues, and then for the last."""
        earlier = [self.weights(*clue) for clue in clues]
        totals = [Counter() for _ in range(len(clues) + 1)]
        for answers in product(*earlier):
            weight = prod(weights[word] for weights, word in zip(earlier, answers, strict=True))
            for last, last_weight in self.last_words(answers).items():
                for total, word in zip(totals, [*answers, last], strict=True):
                    total[word] += weight * last_weight
        return [
            {word: weight / total.total() for word, weight in total.items() if word}
            for total in totals
        ]
