"""A hint to the processor. It changes no result, so a kernel in any folder may use it."""

from typing import Any

from llvmlite import ir
from numba import types

from anagramadas.compiling import intrinsic

_INT32 = ir.IntType(32)
_POINTER = ir.IntType(8).as_pointer()
_PREFETCH = ir.FunctionType(ir.VoidType(), [_POINTER, _INT32, _INT32, _INT32])
_READ_DATA_INTO_EVERY_CACHE = [_INT32(0), _INT32(3), _INT32(1)]


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring an item into the cache. An index out of range does no harm."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        items = context.make_array(array)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(items, [values[1]]), _POINTER)
        function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=_PREFETCH)
        builder.call(function, [address, *_READ_DATA_INTO_EVERY_CACHE])

    return types.void(array, types.intp), emit
