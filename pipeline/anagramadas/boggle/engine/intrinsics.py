"""What the kernels need from the processor and numba doesn't offer, as portable LLVM.

numba's cache notices only a change to a kernel's own file: after changing this one, touch the kernels.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
LANES = 8
_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


def kernel(function: Function) -> Function:
    """Compile a function that runs without the GIL, caching its code if some folder is writable."""
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:
        return cast(Function, numba.njit(nogil=True, error_model="numpy")(function))


def inlined(function: Function) -> Function:
    return cast(Function, numba.njit(inline="always")(function))


def _operation(define: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(define))


def _element(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [index])


def _lanes(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> tuple[Any, Any]:
    """Point at eight elements of an array, as a vector."""
    vector = ir.VectorType(ir.IntType(array_type.dtype.bitwidth), LANES)
    return builder.bitcast(
        _element(context, builder, array_type, array, index), vector.as_pointer()
    ), vector


def _broadcast(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(
        ir.Constant(vector, None), builder.trunc(value, vector.element), _INT32(0)
    )
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INT32, LANES), None))


@_operation
def popcount(_: Any, bits: Any) -> Any:
    """Count the set bits."""
    return bits(bits), lambda context, builder, signature, values: builder.ctpop(values[0])


@_operation
def open_directions(_: Any, letters: Any, cells: Any, index: Any, wanted: Any, used: Any) -> Any:
    """Return a bit for each of the eight lanes from `index` whose letter is `wanted` and whose cell isn't `used`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def test(argument: int, mask: Any, comparison: str) -> Any:
            pointer, vector = _lanes(
                context, builder, signature.args[argument], values[argument], values[2]
            )
            common = builder.and_(builder.load(pointer, align=4), _broadcast(builder, mask, vector))
            return builder.icmp_unsigned(comparison, common, ir.Constant(vector, None))

        passed = builder.and_(test(0, values[3], "!="), test(1, values[4], "=="))
        return builder.zext(builder.bitcast(passed, ir.IntType(LANES)), _INT64)

    return types.uint64(letters, cells, index, wanted, used), emit


@_operation
def store_sums(_: Any, target: Any, at: Any, table: Any, index: Any, addend: Any) -> Any:
    """Do target[at : at + 8] = table[index : index + 8] + addend."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        source, vector = _lanes(context, builder, table, values[2], values[3])
        sums = builder.add(builder.load(source, align=4), _broadcast(builder, values[4], vector))
        builder.store(sums, _lanes(context, builder, target, values[0], values[1])[0], align=4)

    return types.void(target, at, table, index, addend), emit
