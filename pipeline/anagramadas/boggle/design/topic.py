"""A set of boards on a topic: each hides a *hand* of a few words from one list.

The word that has been hidden least leads the next hand, and the least hidden words that fit beside
it join it. No other word of the list may turn up on the board, so the list is spread evenly.
"""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from random import Random

import polars as pl

from anagramadas.base.errors import InputError, input_error
from anagramadas.base.messages import _, named
from anagramadas.base.notices import inform, notify, warn
from anagramadas.boggle.design.annealing import Annealer, Codes, Finds
from anagramadas.boggle.design.planting import could_hold, is_inside
from anagramadas.corpus.store import Corpus
from anagramadas.letters.columns import is_among
from anagramadas.letters.folding import fold, spell

USUAL_HAND = 4
# In one turn, a leading word is tried in this many hands of each size, for a round each.
ROUNDS_PER_HAND_SIZE = 6
STEPS_PER_ROUND = 120
MAX_HANDS_WEIGHED = 5_000
MAX_NAMED_IN_AN_ERROR = 5

Hand = tuple[str, ...]
"""Folded words."""


def _why_not(word: str, annealer: Annealer) -> str | None:
    """Say why a folded word can be on none of the boards."""
    if not could_hold([word], annealer.shape, annealer.dice):
        if annealer.options.dice is not None:
            return _("these dice can't spell it on a {size} board", size=annealer.shape)
        return _("it is too long for a {size} board", size=annealer.shape)
    for option, banned in annealer.judge.banned.items():
        if held := [each for each in banned.words["folded"] if is_inside(each, word)]:
            if option == "clean" and word in held:
                return _("it is a rude word")
            if option == "clean":
                return _("any board with it has a rude word too, {word}", word=held[0])
            return _(
                "any board with it has {word} too, which is in {option}",
                word=held[0],
                option=named(option),
            )
    return None


def _with_accents(spellings: dict[str, str], corpus: Corpus) -> dict[str, str]:
    """Mend *arbol* to *árbol*, since it will be printed for children. A real word is left alone."""
    words = corpus.words({*map(len, spellings)}, ["word", "folded", "valid"])
    alike = words.filter("valid", is_among(pl.col("folded"), list(spellings)))
    commonest = dict(alike.unique("folded", keep="first").select("folded", "word").rows())
    bare = [folded for folded, word in spellings.items() if spell(word) == folded]
    misspelt = [folded for folded in bare if folded in commonest and folded not in alike["word"]]
    return spellings | {folded: commonest[folded] for folded in misspelt}


def _usable_words(annealer: Annealer) -> dict[str, str]:
    """Return the spelling of each folded word that can be hidden, and name the others."""
    options = annealer.options
    too_short = _("it has fewer than {count} letters", count=options.min_length)
    usable = {}
    left_out = []
    for folded, word in options.topic_spellings.items():
        if reason := too_short if len(folded) < options.min_length else _why_not(folded, annealer):
            left_out.append(_("{word!r} is left out: {reason}.", word=word, reason=reason))
        else:
            usable[folded] = word
    if len(usable) < (options.topic_words or 1):
        too_few = _("The topic has too few words that can be hidden. Add some.")
        raise InputError(" ".join([*left_out[:MAX_NAMED_IN_AN_ERROR], too_few]))
    for sentence in left_out:
        notify(sentence)
    return _with_accents(usable, options.opened_corpus)


def _require_room_for_plant(annealer: Annealer) -> None:
    for word in annealer.options.plant:
        if reason := _why_not(fold(word), annealer):
            raise input_error("{--plant} can't have {word!r}: {reason}.", word=word, reason=reason)


def _earliest_first(words: Sequence[str], size: int) -> Iterator[Hand]:
    """Yield every combination of `size` words. Those that use only earlier words come first."""
    if size == 0:
        yield ()
        return
    for place, last in enumerate(words):
        for earlier in itertools.combinations(words[:place], size - 1):
            yield (*earlier, last)


class Dealer:
    """Designs a topic's boards one by one. `planted` has them in order, with their words."""

    def __init__(self, annealer: Annealer, time_is_up: Callable[[], bool]) -> None:
        _require_room_for_plant(annealer)
        self.annealer = annealer
        self.options = annealer.options
        self.time_is_up = time_is_up
        self.random = Random(self.options.seed)
        self.spellings = _usable_words(annealer)
        self.hand_sizes = self._hand_sizes()
        self.turns = Counter[str]()
        """How often each word has been hidden. A lead that finds no board loses a turn too."""
        self.dealt: set[frozenset[str]] = set()
        self.planted: dict[Codes, list[str]] = {}
        self.finds = Finds(self.options.count)
        self.rounds = 0

    def _hand_sizes(self) -> Sequence[int]:
        """Unless a number is asked for, a long word may have fewer companions than usual."""
        asked = self.options.topic_words
        return [asked] if asked else range(min(USUAL_HAND, len(self.spellings)), 0, -1)

    def _hands(self, lead: str, size: int) -> list[Hand]:
        """Return the next hands to try. One is repeated only for want of new ones."""
        others = [word for word in self.spellings if word != lead]
        if not self.options.topic_words:
            # A smaller hand is better than one that leans on the same short words again.
            others = [word for word in others if self.turns[word] <= self.turns[lead] + 1]
        self.random.shuffle(others)
        others.sort(key=self.turns.__getitem__)
        weighed = itertools.islice(_earliest_first(others, size - 1), MAX_HANDS_WEIGHED)
        annealer = self.annealer
        new: list[Hand] = []
        repeated: list[Hand] = []
        for companions in weighed:
            hand = (lead, *companions)
            if could_hold([*hand, *annealer.words], annealer.shape, annealer.dice):
                (repeated if frozenset(hand) in self.dealt else new).append(hand)
            if len(new) == ROUNDS_PER_HAND_SIZE:
                break
        return [*new, *repeated][:ROUNDS_PER_HAND_SIZE]

    def _hide(self, hand: Hand) -> bool:
        """Run a round with this hand, and tell whether it gave a new board."""
        words = [*hand, *self.annealer.words]
        # Whoever hides camaleón hides león too.
        hidden = [each for each in self.spellings if any(is_inside(each, word) for word in words)]
        unwanted = [word for word in self.spellings if word not in hidden]
        annealer = replace(
            self.annealer,
            words=words,
            judge=self.annealer.judge.also_banning("topic", unwanted),
            wanted=1,
        )
        finds = annealer.round(self.rounds, STEPS_PER_ROUND, self.time_is_up)
        self.rounds += 1
        is_new = bool(finds.boards.keys() - self.finds.boards.keys())
        if is_new:
            (find,) = finds.boards.values()
            self.planted[find.tiles] = [self.spellings[word] for word in hidden]
            self.dealt.add(frozenset(hand))
            self.turns.update(hidden)
        else:
            finds.boards.clear()  # The set has this board already, if any was found.
        self.finds.merge(finds)
        return is_new

    def _has_budget(self) -> bool:
        if self.rounds == 0:  # However short the budget, there must be a near miss to show.
            return True
        max_rounds = (self.options.rounds or inf) * self.options.count
        return self.rounds < max_rounds and not self.time_is_up()

    def _take_a_turn(self, lead: str) -> None:
        """Try for a board that hides this word, with the largest hands first."""
        for size in self.hand_sizes:
            for hand in self._hands(lead, size):
                if not self._has_budget() or self._hide(hand):
                    return
        self.turns[lead] += 1

    def _name_the_unused(self) -> None:
        used = {word for words in self.planted.values() for word in words}
        unused = [word for word in self.spellings.values() if word not in used]
        unfit = [word for word in unused if self.turns[fold(word)]]
        if unfit:
            warn(
                "No board was found for these words: {words}. "
                "Choose a larger {--size}, or a lower {--topic-words}.",
                words=", ".join(unfit),
            )
        if waiting := [word for word in unused if word not in unfit]:
            inform(
                "More boards are needed to use these words too: {words}.", words=", ".join(waiting)
            )

    def deal(self) -> Finds:
        leads = list(self.spellings)
        self.random.shuffle(leads)
        # Among equals, long words lead first, while there are short ones to go with them.
        leads.sort(key=len, reverse=True)
        while leads and len(self.planted) < self.options.count and self._has_budget():
            lead = min(leads, key=self.turns.__getitem__)
            rounds_before = self.rounds
            self._take_a_turn(lead)
            if self.rounds == rounds_before:  # No hand has room for it.
                leads.remove(lead)
        if not self.rounds:
            raise input_error(
                "No {count} of the topic's words fit together on a {size} board. "
                "Choose a larger {--size}, or a lower {--topic-words}.",
                count=self.hand_sizes[-1],
                size=self.annealer.shape,
            )
        if len(self.planted) == self.options.count:
            self._name_the_unused()
        return self.finds
