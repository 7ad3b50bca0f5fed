"""An executor on a Dask cluster that the user started."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib import metadata
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from anagramadas.errors import AnagramadasError, InputError, SystemFailure
from anagramadas.shards.folder import read
from anagramadas.shards.ledger import MANIFEST, Shard
from anagramadas.shards.runner import Executor, Job, Result
from anagramadas.version import VERSION

try:
    import distributed
except ImportError:
    raise InputError(
        '--scheduler needs Dask. From a clone, install it with: pip install ".[cluster]"'
    ) from None

CONNECT_SECONDS, NO_WORKER_SECONDS = 10, 30
TASKS_A_THREAD = 2
RESUME = "The finished shards are safe: run the same command again to go on."


class _Parcel(distributed.WorkerPlugin):
    """Carries the job to each worker once, and to any that joins later."""

    def __init__(self, job: Job) -> None:
        self.job, self.version, self.stopped = job, VERSION, None

    def setup(self, worker: Any) -> None:
        self.stopped = threading.Event()  # type: ignore[assignment]

    def teardown(self, worker: Any) -> None:
        self.stopped.set()  # type: ignore[attr-defined]


def _on_worker(
    work: Callable[[Job, Shard, threading.Event], Result], name: str, shard: Shard
) -> Result:
    worker = distributed.get_worker()
    parcel: Any = worker.plugins.get(name)
    if parcel is None or parcel.version != VERSION:
        raise SystemFailure(
            f"Worker {worker.address} has anagramadas {VERSION}, unlike the client. {RESUME}"
        )
    if read(parcel.job.folder, MANIFEST) is None:
        raise SystemFailure(
            f"Worker {worker.address} can't see {parcel.job.folder.location}. "
            "Use a folder that every machine mounts at the same path, or a URL such as s3://bucket/run."
        )
    return work(parcel.job, shard, parcel.stopped)


def _threads(client: Any, address: str) -> int:
    """Return the cluster's threads, waiting a while if it has none."""
    deadline = time.monotonic() + NO_WORKER_SECONDS
    while not (threads := sum(client.nthreads().values())):
        if time.monotonic() > deadline:
            raise SystemFailure(
                f"The scheduler has no workers. Start some with: dask worker {address}. {RESUME}"
            )
        time.sleep(0.25)
    return int(threads)


def _check_versions(client: Any) -> None:
    # The probe is from the standard library, so that it runs on a worker that lacks this package.
    for package, wanted in (
        ("anagramadas", VERSION),
        ("distributed", metadata.version("distributed")),
    ):
        for worker, found in client.run(metadata.version, package, on_error="return").items():
            if found != wanted:
                has = f"{package} {found}" if isinstance(found, str) else f"no {package}"
                raise SystemFailure(
                    f"Worker {worker} has {has}, and this machine has version {wanted}. Install that on every worker."
                )


def _executor(client: Any, address: str, name: str) -> Executor:
    def execute(
        work: Callable[[Job, Shard, threading.Event], Result], shards: Iterable[Shard]
    ) -> Iterator[Result]:
        waiting, flying, landed = iter(shards), set[Any](), SimpleQueue[Any]()
        while True:
            for shard in islice(
                waiting, max(0, TASKS_A_THREAD * _threads(client, address) - len(flying))
            ):
                flying.add(
                    future := client.submit(_on_worker, work, name, shard, pure=False, retries=2)
                )
                future.add_done_callback(landed.put)
            if not flying:
                return
            with suppress(Empty):
                flying.remove(future := landed.get(timeout=1))
                yield future.result()

    return execute


@contextmanager
def on_cluster(job: Job, address: str) -> Iterator[Executor]:
    """Connect, check the workers' versions, send them the job, and yield an executor."""
    logging.getLogger("distributed").setLevel(
        logging.CRITICAL
    )  # It logs tracebacks for faults that we report.
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(
            f"--scheduler {address} is no address ({error}). Write it as tcp://HOST:8786."
        ) from None
    except Exception:  # A wrong port or version fails in many ways.
        raise SystemFailure(
            f"No Dask scheduler answered at {address}. Start one with `dask scheduler`, or check the address."
        ) from None
    name = f"anagramadas-{secrets.token_hex(8)}"
    try:
        _threads(client, address)
        _check_versions(client)
        client.register_plugin(_Parcel(job), name=name)
        yield _executor(client, address, name)
    except AnagramadasError:
        raise
    except (Exception, CancelledError) as error:
        raise SystemFailure(
            f"The cluster at {address} failed: {type(error).__name__}: {error}. {RESUME}"
        ) from None
    finally:
        with suppress(Exception):
            if client.status == "running":
                client.unregister_worker_plugin(name)
        with suppress(Exception):
            client.close(timeout=5)
