"""An executor on a Dask cluster that the user started."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import metadata
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from anagramadas.base.cache import digest
from anagramadas.base.errors import AnagramadasError, input_error, system_failure
from anagramadas.base.messages import (
    current_language,
    in_a_command,
    named,
    naming_flags,
    using_language,
)
from anagramadas.base.threads import TASKS_PER_WORKER
from anagramadas.base.version import VERSION
from anagramadas.shards.executors import Executor, Job, Result, Work
from anagramadas.shards.folder import read
from anagramadas.shards.ledger import MANIFEST, Shard, interrupted

try:
    import distributed
except ImportError:
    raise input_error(
        '{--scheduler} needs Dask. From a clone, install it with: pip install ".[cluster]"'
    ) from None

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 30


class _JobPlugin(distributed.WorkerPlugin):
    """Carries the job to each worker once, and to any that joins later."""

    stopped: threading.Event  # Made on the worker, since it can't be pickled

    def __init__(self, job: Job) -> None:
        self.job = job
        self.version = VERSION
        # A worker writes its errors as the client would.
        self.language = current_language()
        self.in_a_command = in_a_command()

    def setup(self, worker: Any) -> None:
        self.stopped = threading.Event()

    def teardown(self, worker: Any) -> None:
        self.stopped.set()


def _on_worker(work: Work[Result], plugin_name: str, shard: Shard) -> Result:
    worker = distributed.get_worker()
    plugin: Any = worker.plugins.get(plugin_name)
    if plugin is None or plugin.version != VERSION:
        raise interrupted(
            "Worker {worker} has anagramadas {version}, unlike the client.",
            worker=worker.address,
            version=VERSION,
        )
    with using_language(plugin.language), naming_flags(plugin.in_a_command):
        if read(plugin.job.folder, MANIFEST) is None:
            raise system_failure(
                "Worker {worker} can't see {folder}. Use a folder that "
                "every machine mounts at the same path, or a URL such as s3://bucket/run.",
                worker=worker.address,
                folder=plugin.job.folder.location,
            )
        return work(plugin.job, shard, plugin.stopped)


def _threads(client: Any, address: str) -> int:
    """Return the cluster's threads, waiting a while if it has none."""
    deadline = time.monotonic() + NO_WORKER_SECONDS
    while not (threads := sum(client.nthreads().values())):
        if time.monotonic() > deadline:
            raise interrupted(
                "The scheduler has no workers. Start some with: dask worker {address}.",
                address=address,
            )
        time.sleep(0.25)
    return int(threads)


def _check_version(client: Any, package: str, wanted: str) -> None:
    # The probe is from the standard library, so that it runs on a worker that lacks this package.
    for worker, found in client.run(metadata.version, package, on_error="return").items():
        values = {"worker": worker, "package": package, "wanted": wanted}
        if not isinstance(found, str):
            raise system_failure(
                "Worker {worker} has no {package}, and this machine has version {wanted}. "
                "Install that on every worker.",
                **values,
            )
        if found != wanted:
            raise system_failure(
                "Worker {worker} has {package} {found}, and this machine has version {wanted}. "
                "Install that on every worker.",
                found=found,
                **values,
            )


def _executor(client: Any, address: str, plugin_name: str) -> Executor:
    def execute(work: Work[Result], shards: Iterable[Shard]) -> Iterator[Result]:
        waiting = iter(shards)
        in_flight: set[Any] = set()
        finished = SimpleQueue[Any]()
        while True:
            # The cluster is measured each time, since workers come and go.
            room = TASKS_PER_WORKER * _threads(client, address) - len(in_flight)
            for shard in islice(waiting, max(0, room)):
                future = client.submit(_on_worker, work, plugin_name, shard, pure=False, retries=2)
                future.add_done_callback(finished.put)
                in_flight.add(future)
            if not in_flight:
                return
            with suppress(Empty):
                future = finished.get(timeout=1)
                in_flight.remove(future)
                yield future.result()

    return execute


def _connect(address: str) -> Any:
    # Dask logs tracebacks for faults that we report.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise input_error(
            "{option} is not an address ({error}). Write it as tcp://HOST:8786.",
            option=named("scheduler", address),
            error=error,
        ) from None
    except Exception:  # A wrong port or version fails in many ways.
        raise system_failure(
            "No Dask scheduler answered at {address}. "
            "Start one with `dask scheduler`, or check the address.",
            address=address,
        ) from None


@contextmanager
def on_cluster(job: Job, address: str) -> Iterator[Executor]:
    """Connect, check the workers' versions, send them the job, and yield an executor."""
    client = _connect(address)
    # A killed client leaves its plugin on the scheduler. The run that resumes it takes its place.
    name = f"anagramadas-{digest(job.folder.location)}"
    try:
        _threads(client, address)
        _check_version(client, "anagramadas", VERSION)
        _check_version(client, "distributed", metadata.version("distributed"))
        client.register_plugin(_JobPlugin(job), name=name)
        yield _executor(client, address, name)
    except AnagramadasError:
        raise
    except (Exception, CancelledError) as error:
        raise interrupted(
            "The cluster at {address} failed ({kind}): {cause}.",
            address=address,
            kind=type(error).__name__,
            cause=error,
        ) from None
    finally:
        with suppress(Exception):
            if client.status == "running":
                client.unregister_worker_plugin(name)
        with suppress(Exception):
            client.close(timeout=5)
