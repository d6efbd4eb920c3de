"""Teaches Numba the operations of `lanes.py`, as portable LLVM vector instructions.

Numba's own vectoriser will not reorder float sums, and sets up too slowly for rows of 16 or 32 topics. Nothing here
names a processor, and nothing is fused or reordered, so results are the same everywhere.

Numba checks only a kernel's own file for changes: clear the kernel cache after editing this one.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, models, register_model, type_callable

from lda_cli.models.kernels import lanes
from lda_cli.models.kernels.lanes import LANES

F32, I32 = ir.FloatType(), ir.IntType(32)
FLOATS, INTS = ir.VectorType(F32, LANES), ir.VectorType(I32, LANES)
ZEROS = ir.Constant(FLOATS, [0.0] * LANES)


class LanesType(types.Type):
    pass


VECTOR = LanesType("Lanes")
ARRAY, INDEX = types.Array, types.int64
register_model(LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, FLOATS))


def implements(function: Any, result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], None]:
    """Register `emit(builder, *arguments)` as the body of `function`. An array arrives as a pointer to its data."""

    def register(emit: Callable[..., Any]) -> None:
        def accept(*given: Any) -> Any:
            if len(given) != len(parameters) or [g == VECTOR for g in given] != [p == VECTOR for p in parameters]:
                return None
            return result(*(g if p is ARRAY else p for g, p in zip(given, parameters, strict=True)))

        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data if isinstance(kind, ARRAY) else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            value = emit(builder, *arguments)
            return context.get_dummy_value() if result == types.void else value

        # Numba reads a typer's arity from its signature.
        typers = (lambda a: accept(a), lambda a, b: accept(a, b), lambda a, b, c: accept(a, b, c))
        type_callable(function)(lambda _: typers[len(parameters) - 1])
        lower_builtin(function, *parameters)(generate)

    return register


def _vector_at(b: Any, data: Any, at: Any) -> Any:
    return b.bitcast(b.gep(data, [at]), ir.VectorType(data.type.pointee, LANES).as_pointer())


def _shuffle(b: Any, values: Any, order: list[int]) -> Any:
    """Pick lanes by number; the number LANES picks a zero."""
    zeros = ir.Constant(values.type, None)
    return b.shuffle_vector(values, zeros, ir.Constant(ir.VectorType(I32, len(order)), order))


def _splat(b: Any, value: Any) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, LANES), None)
    return _shuffle(b, b.insert_element(empty, value, I32(0)), [0] * LANES)


for _symbol, _name in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    implements(getattr(operator, _symbol), VECTOR, VECTOR, VECTOR)(getattr(ir.IRBuilder, _name))
implements(lanes.fill, VECTOR, types.float32)(_splat)


@implements(lanes.load, VECTOR, ARRAY, INDEX)
def _load(b: Any, data: Any, at: Any) -> Any:
    values = b.load(_vector_at(b, data, at), align=4)
    return values if values.type == FLOATS else b.sitofp(values, FLOATS)


@implements(lanes.store, types.void, ARRAY, INDEX, VECTOR)
def _store(b: Any, data: Any, at: Any, values: Any) -> None:
    b.store(values, _vector_at(b, data, at), align=4)


@implements(lanes.add_whole, types.void, ARRAY, INDEX, VECTOR)
def _add_whole(b: Any, data: Any, at: Any, values: Any) -> None:
    place = _vector_at(b, data, at)
    sums = b.load(place, align=8)
    b.store(b.add(sums, b.sext(b.fptosi(values, INTS), sums.type)), place, align=8)


@implements(lanes.larger, VECTOR, VECTOR, VECTOR)
def _larger(b: Any, first: Any, second: Any) -> Any:
    return b.select(b.fcmp_ordered(">", first, second), first, second)


@implements(lanes.only, VECTOR, types.float32, INDEX)
def _only(b: Any, value: Any, lane: Any) -> Any:
    chosen = b.icmp_signed("==", ir.Constant(INTS, list(range(LANES))), _splat(b, b.trunc(lane, I32)))
    return b.select(chosen, _splat(b, value), ZEROS)


@implements(lanes.total, types.float32, VECTOR)
def _total(b: Any, values: Any) -> Any:
    for half in (8, 4, 2, 1):
        values = b.fadd(_shuffle(b, values, list(range(half))), _shuffle(b, values, list(range(half, 2 * half))))
    return b.extract_element(values, I32(0))


@implements(lanes.locate, types.Tuple((INDEX, types.float32)), VECTOR, types.float32)
def _locate(b: Any, values: Any, target: Any) -> Any:
    def shifted(vector: Any, by: int) -> Any:
        return _shuffle(b, vector, [LANES] * by + list(range(LANES - by)))

    ends = values
    for shift in (1, 2, 4, 8):
        ends = b.fadd(ends, shifted(ends, shift))
    passed = b.bitcast(b.fcmp_ordered("<=", ends, _splat(b, target)), ir.IntType(LANES))
    lane = b.zext(b.ctpop(b.and_(passed, passed.type(2 ** (LANES - 1) - 1))), ir.IntType(64))
    return cgutils.make_anonymous_struct(b, [lane, b.fsub(target, b.extract_element(shifted(ends, 1), lane))])


def _ask_for(b: Any, data: Any, at: Any, to_write: bool) -> None:
    address = b.bitcast(b.gep(data, [at]), cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [address.type, I32, I32, I32])
    writes, keep_close, is_data = I32(int(to_write)), I32(3), I32(1)
    b.call(cgutils.get_or_insert_function(b.module, kind, "llvm.prefetch.p0"), [address, writes, keep_close, is_data])


@implements(lanes.prefetch, types.void, ARRAY, INDEX)
def _prefetch(b: Any, data: Any, at: Any) -> None:
    _ask_for(b, data, at, to_write=False)


@implements(lanes.claim, types.void, ARRAY, INDEX)
def _claim(b: Any, data: Any, at: Any) -> None:
    _ask_for(b, data, at, to_write=True)
