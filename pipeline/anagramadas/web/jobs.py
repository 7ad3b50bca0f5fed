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
from anagramadas.base.errors import AnagramadasError, input_error
from anagramadas.base.messages import (
    N_,
    _,
    current_language,
    naming_fields,
    naming_flags,
    using_language,
)
from anagramadas.corpus.store import Corpus
from anagramadas.web import limits
from anagramadas.web.answers import refusal, refusal_of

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
    "plant": N_("Words on every board"),
    "topic": N_("Words of the topic"),
    "topic_words": N_("Topic words a board"),
    "size": N_("Size"),
    "children": N_("School words only"),
    "clean": N_("No rude words"),
    "sheet": N_("Sheet"),
    "encoding": N_("Encoding"),
}
WORKER_NICENESS = 10
SECONDS_TO_START_A_WORKER = 1

_corpora_in_this_worker: dict[str, Corpus] = {}


async def _corpus_of(request: Request) -> Corpus:
    corpus: Corpus = request.app.state.corpus
    return corpus


OpenCorpus = Annotated[Corpus, Depends(_corpus_of)]


@contextmanager
def page_wording(language: str) -> Iterator[None]:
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
    with page_wording(language):
        try:
            return job(corpus, *given)
        except AnagramadasError as error:
            return refusal_of(error)


async def _cancel_if_abandoned(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    await anyio.sleep(SECONDS_TO_START_A_WORKER)  # Until then, it is quicker to let the job end.
    scope.cancel()


async def _unless_abandoned(request: Request, call: Callable[[], Response]) -> Response:
    """Call in a worker, which is killed if the client goes away."""
    async with anyio.create_task_group() as watching:
        watching.start_soon(_cancel_if_abandoned, request, watching.cancel_scope)
        try:
            response = await to_process.run_sync(call, cancellable=True)
        except anyio.BrokenWorkerProcess:
            # The system kills a worker when it runs short of memory.
            cause = _("Out of memory. Close other programs, or work in smaller batches.")
            response = refusal(500, cause)
        watching.cancel_scope.cancel()
        return response
    return refusal(400, _("The request was abandoned."))  # Reached only if it was cancelled


async def in_a_worker(
    request: Request, job: Callable[..., Response], *given: Any, seconds: float
) -> Response:
    """Call `job(corpus, *given)`. The wait for a free worker counts towards its `seconds`."""
    to_process.current_default_process_limiter().total_tokens = limits.SLOW_JOBS_AT_ONCE
    call = partial(_work, job, current_language(), request.app.state.corpus, *given)
    with anyio.move_on_after(seconds):
        return await _unless_abandoned(request, call)
    # The block above is left early when its time is up.
    raise input_error(
        "That was stopped at the limit of {seconds} seconds. Ask for less, or try again.",
        seconds=seconds,
    )
