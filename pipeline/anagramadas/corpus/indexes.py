"""The tables and indexes that an open corpus keeps in memory, so that later calls are quick."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import polars as pl

DEFAULT_BYTES = 2**29
# So that many tiny entries are bounded too
BYTES_PER_ENTRY = 2**12
# polars leaves out of its estimate the 16 bytes that stand for each string.
BYTES_PER_STRING = 16

Index = TypeVar("Index")


def bytes_in(value: object) -> int:
    """Estimate the memory of frames and arrays, alone or in tuples and dataclasses."""
    if isinstance(value, pl.DataFrame):
        strings = value.height * value.dtypes.count(pl.String())
        return int(value.estimated_size()) + strings * BYTES_PER_STRING
    if isinstance(value, tuple):
        return sum(map(bytes_in, value))
    if is_dataclass(value):
        return sum(bytes_in(getattr(value, field.name)) for field in fields(value))
    return int(getattr(value, "nbytes", 0))


class Indexes:
    """Values by key, up to `max_bytes` in all. Past that, the least recently used are dropped.

    Threads share the values, so nobody may change one.
    """

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self.bytes_kept = 0
        self._kept = OrderedDict[Hashable, tuple[Any, int]]()
        self._loading: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, load: Callable[[], Index]) -> Index:
        """Return a key's value, loading it if need be. Only threads that want the same one wait."""
        with self._lock:
            loading = self._loading.setdefault(key, threading.Lock())
        try:
            with loading:
                value: Index | None = self._kept_value(key)
                if value is None:
                    value = load()
                    self._keep(key, value)
                return value
        finally:
            with self._lock:
                self._loading.pop(key, None)

    def _kept_value(self, key: Hashable) -> Any:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def _keep(self, key: Hashable, value: object) -> None:
        size = bytes_in(value) + BYTES_PER_ENTRY
        with self._lock:
            if size > self.max_bytes or key in self._kept:
                return
            self._kept[key] = value, size
            self.bytes_kept += size
            while self.bytes_kept > self.max_bytes:
                _, (_, freed) = self._kept.popitem(last=False)
                self.bytes_kept -= freed
