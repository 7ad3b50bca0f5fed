"""Vector instructions, which test and store a cell's eight neighbours at once."""

from typing import Any

from llvmlite import ir
from numba import types

from anagramadas.base.jit import intrinsic

LANES = 8
_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)


def _vector_pointer(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """Point at array[index : index + 8] as a vector."""
    data = context.make_array(array_type)(context, builder, array).data
    vector_type = ir.VectorType(ir.IntType(array_type.dtype.bitwidth), LANES)
    return builder.bitcast(builder.gep(data, [index]), vector_type.as_pointer())


def _load(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.load(_vector_pointer(context, builder, array_type, array, index), align=4)


def _broadcast(builder: Any, value: Any, vector_type: Any) -> Any:
    """Make a vector with the value in every lane."""
    element = builder.trunc(value, vector_type.element)
    in_first_lane = builder.insert_element(ir.Constant(vector_type, None), element, _INT32(0))
    all_from_first = ir.Constant(ir.VectorType(_INT32, LANES), None)
    return builder.shuffle_vector(in_first_lane, in_first_lane, all_from_first)


def _test_lanes(builder: Any, vector: Any, mask: Any, comparison: str) -> Any:
    """Compare `lane & mask` with zero in every lane."""
    common = builder.and_(vector, _broadcast(builder, mask, vector.type))
    return builder.icmp_unsigned(comparison, common, ir.Constant(vector.type, None))


@intrinsic
def open_directions(_: Any, letters: Any, cells: Any, index: Any, wanted: Any, used: Any) -> Any:
    """Set a bit for each of 8 lanes from `index` whose letter is `wanted` and cell not `used`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        letter_array, cell_array, first_lane, wanted_mask, used_mask = values
        letter_lanes = _load(context, builder, letters, letter_array, first_lane)
        cell_lanes = _load(context, builder, cells, cell_array, first_lane)
        is_wanted = _test_lanes(builder, letter_lanes, wanted_mask, "!=")
        is_free = _test_lanes(builder, cell_lanes, used_mask, "==")
        as_bits = builder.bitcast(builder.and_(is_wanted, is_free), ir.IntType(LANES))
        return builder.zext(as_bits, _INT64)

    return types.uint64(letters, cells, index, wanted, used), emit


@intrinsic
def store_sums(_: Any, target: Any, at: Any, table: Any, index: Any, addend: Any) -> Any:
    """Do target[at : at + 8] = table[index : index + 8] + addend."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        target_array, target_index, table_array, table_index, number = values
        lanes = _load(context, builder, table, table_array, table_index)
        sums = builder.add(lanes, _broadcast(builder, number, lanes.type))
        pointer = _vector_pointer(context, builder, target, target_array, target_index)
        builder.store(sums, pointer, align=4)

    return types.void(target, at, table, index, addend), emit
