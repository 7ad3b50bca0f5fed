"""How a route runs its job: a quick one on a thread, and one that may be slow in a worker process.

A process can be killed when its time is up, and it competes for neither the interpreter nor
polars' threads. So a slow job holds up no other, and no job needs to watch a clock.
"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Annotated, Any

import anyio
import polars as pl
from anyio import to_process
from fastapi import Depends, Request, Response

from anagramadas.base import limits as library_limits
from anagramadas.base.errors import input_error, system_failure
from anagramadas.base.messages import (
    N_,
    current_language,
    naming_fields,
    naming_flags,
    using_language,
)
from anagramadas.corpus.store import Corpus
from anagramadas.web import limits

# The options that messages name, and the labels of their fields on the page
LABELS = {
    "tiles": N_("Game"),
    "layout": N_("Game"),
    "pattern": N_("Letters on the board"),
    "letters": N_("Must hold"),
    "include": N_("Must include"),
    "max_words": N_("Most words"),
    "min_length": N_("Shortest word"),
    "min_frequency": N_("Common words only"),
    "plant": N_("Words to hide"),
    "sheet": N_("Sheet"),
    "encoding": N_("Encoding"),
}
WORKER_NICENESS = 10

_corpora_in_this_worker: dict[str, Corpus] = {}


async def _corpus_of(request: Request) -> Corpus:
    corpus: Corpus = request.app.state.corpus
    return corpus


OpenCorpus = Annotated[Corpus, Depends(_corpus_of)]


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Word the block's messages for someone who is looking at the page."""
    with using_language(language), naming_flags(False), naming_fields(LABELS):
        yield


def tune_for_small_calls() -> None:
    # Starting the streaming engine takes longer than most of our plans do.
    pl.Config.set_engine_affinity("in-memory")


@cache
def _set_up_this_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the server stops its workers.
    if hasattr(os, "nice"):
        os.nice(WORKER_NICENESS)
    library_limits.UNPACKED_BYTES = limits.UNPACKED_BYTES


def _work(job: Callable[..., Response], language: str, corpus: Corpus, *given: Any) -> Response:
    _set_up_this_worker()
    # Each call brings a fresh copy of the corpus, and only the first one has loaded its indexes.
    corpus = _corpora_in_this_worker.setdefault(corpus.fingerprint, corpus)
    with speaking(language):
        return job(corpus, *given)


async def in_a_worker(
    job: Callable[..., Response], corpus: Corpus, *given: Any, seconds: float
) -> Response:
    """Call `job(corpus, *given)`. The wait for a free worker counts towards its `seconds`."""
    to_process.current_default_process_limiter().total_tokens = limits.SLOW_JOBS_AT_ONCE
    call = partial(_work, job, current_language(), corpus, *given)
    try:
        with anyio.fail_after(seconds):
            return await to_process.run_sync(call, cancellable=True)
    except TimeoutError:
        raise input_error(
            "That was stopped at the limit of {seconds} seconds. Ask for less, or try again.",
            seconds=seconds,
        ) from None
    except anyio.BrokenWorkerProcess:
        raise system_failure(
            "Out of memory. Close other programs, or work in smaller batches."
        ) from None
