"""Random numbers for kernels, the same in every release.

Each item of a run has its own SplitMix64 stream. Bounded draws use Lemire's multiply-and-reject
method, which has no bias.
"""

import numpy as np
from numba import uint64 as u64

from anagramadas.base.jit import inlined

GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _mix(value: np.uint64) -> np.uint64:
    """Scramble a stream's state into its output, with SplitMix64's published constants."""
    value = (value ^ value >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> u64(27)) * u64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


@inlined
def stream_of(seed: np.uint64, item: int) -> np.uint64:
    """Return the first state of an item's stream."""
    return _mix(_mix(seed + GOLDEN) + u64(item) * GOLDEN)


@inlined
def below(state: np.uint64, bound: int) -> tuple[np.uint64, int]:
    """Return the stream's next state, and a number from 0 to bound - 1."""
    while True:
        state += GOLDEN
        # The high half of a 32-bit draw times the bound is the number. A few low halves would make
        # some numbers likelier, and are drawn again. The first test saves the slow remainder.
        product = (_mix(state) >> u64(32)) * u64(bound)
        low = product & u64(0xFFFFFFFF)
        if low >= u64(bound) or low >= u64(2**32) % u64(bound):
            return state, np.int64(product >> u64(32))  # type: ignore[return-value]
