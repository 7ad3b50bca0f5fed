"""numba's decorators, set as every kernel here needs them, and the instructions that it lacks."""

import inspect
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import caching

Function = TypeVar("Function", bound=Callable[..., Any])

# numba makes a float of whatever may be either signed or unsigned.
signed = cast(Callable[[int], int], np.int64)
# It checks the sign of every index that isn't unsigned.
unsigned = cast(Callable[[int], int], np.uint64)

_INT32 = ir.IntType(32)
_POINTER = ir.IntType(8).as_pointer()
_PREFETCH = ir.FunctionType(ir.VoidType(), [_POINTER, _INT32, _INT32, _INT32])
_READ_DATA_INTO_EVERY_CACHE = [_INT32(0), _INT32(3), _INT32(1)]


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
def _source(module: str) -> str:
    return Path(inspect.getfile(sys.modules[module])).read_text("utf-8")


@cache
def _imports(module: str) -> list[str]:
    """Return what a module imports at its top, from its own package."""
    package = module.partition(".")[0]
    lines = re.findall(rf"(?m)^from ({package}\b\S*) import (.*)", _source(module))
    named = [f"{origin}.{name}" for origin, names in lines for name in names.split(", ")]
    return [origin for origin, _ in lines] + [name for name in named if name in sys.modules]


@cache
def _checksum(module: str) -> int:
    """Sum the source of a module, and of all that it imports from its package, at any depth."""
    used = [module]
    for each in used:  # It grows as it is read.
        used += [name for name in dict.fromkeys(_imports(each)) if name not in used]
    return crc32("".join(map(_source, used)).encode())


def kernel(function: Function) -> Function:
    """Compile a function that runs without the GIL, caching its code if some folder is writable."""
    # numba's cache goes by this name, and notices changes to the kernel's own file only.
    function.__qualname__ += f"_{_checksum(function.__module__):08x}"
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


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring an item into the cache. An index out of range does no harm."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        items = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(items, [values[1]]), _POINTER)
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=_PREFETCH)
        builder.call(function, [address, *_READ_DATA_INTO_EVERY_CACHE])

    return types.void(array, types.intp), emit


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """Return the place of the lowest set bit."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return bits(bits), emit


@intrinsic
def popcount(_: Any, bits: Any) -> Any:
    """Count the set bits."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return bits(bits), emit
