"""numba's decorators, set as every kernel here needs them."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba import extending
from numba.core import caching

Function = TypeVar("Function", bound=Callable[..., Any])


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, but one that is damaged or can't be written only costs time."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling fails in many ways.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


@cache
def _checksum(folder: Path) -> int:
    return crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


def kernel(function: Function) -> Function:
    """Compile a function that runs without the GIL, caching its code if some folder is writable."""
    # numba's cache notices a change to the kernel's own file only, but goes by this name. So the
    # kernel may use whatever is in its folder.
    function.__qualname__ += f"_{_checksum(Path(inspect.getfile(function)).parent):08x}"
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # No folder is writable.
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(inline="always")(function))


def kernel_part(function: Function) -> Function:
    """Let kernels call a function that makes no arrays, at no cost.

    numba would otherwise count the references to each array at each call.
    """
    register = extending.register_jitable(_nrt=False, forceinline=True, error_model="numpy")
    return cast(Function, register(function))


def intrinsic(define: Callable[..., Any]) -> Callable[..., Any]:
    """Let kernels use an instruction that numba doesn't offer.

    `define` is called with its arguments' types. It returns a signature, and a function that emits
    the code as portable LLVM.
    """
    return cast(Callable[..., Any], extending.intrinsic(define))
