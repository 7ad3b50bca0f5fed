"""What the kernels need from the processor and numba doesn't offer."""

from typing import Any

from llvmlite import ir

from anagramadas.compiling import intrinsic


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """Return the place of the lowest set bit."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return bits(bits), emit
