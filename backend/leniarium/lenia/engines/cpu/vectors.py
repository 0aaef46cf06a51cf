"""Machine vectors for numba.

A function marked `@emitted` runs once, while numba compiles its caller. Its arguments are symbols, and
arithmetic on them writes LLVM instructions. Python's own loops and calls therefore unroll, and `loop` is a
loop in the machine code. LLVM lowers the vectors to AVX-512, AVX2 or NEON.
"""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.extending import intrinsic

LANES = 16 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2] else 8

_FLOAT, _INT, _INDEX = ir.FloatType(), ir.IntType(32), ir.IntType(64)
_VECTOR, _INTS = ir.VectorType(_FLOAT, LANES), ir.VectorType(_INT, LANES)
_FLAGS = ("contract", "nsz", "nnan")
_builder: ContextVar[ir.IRBuilder] = ContextVar("builder")


def _arithmetic(whole: str, real: str, reflected: bool = False) -> Callable[["Value", Any], "Value"]:
    def operate(self: "Value", other: Any) -> "Value":
        operands = (self.ir, self.like(other))[:: -1 if reflected else 1]
        if self.ir.type == _VECTOR:
            return Value(getattr(_builder.get(), real)(*operands, flags=_FLAGS))
        return Value(getattr(_builder.get(), whole)(*operands))

    return operate


class Value:
    """A whole number, a vector of floats, or a vector of truths."""

    def __init__(self, value: ir.Value) -> None:
        self.ir = value

    def like(self, other: Any) -> ir.Value:
        if isinstance(other, Value):
            return other.ir
        return constant(other).ir if self.ir.type == _VECTOR else self.ir.type(other)

    __add__ = __radd__ = _arithmetic("add", "fadd")
    __mul__ = __rmul__ = _arithmetic("mul", "fmul")
    __sub__ = _arithmetic("sub", "fsub")
    __rsub__ = _arithmetic("sub", "fsub", reflected=True)
    __or__ = _arithmetic("or_", "or_")

    def __neg__(self) -> "Value":
        return Value(_builder.get().fneg(self.ir, flags=_FLAGS))

    def compare(self, operator: str, other: Any) -> "Value":
        return Value(_builder.get().fcmp_ordered(operator, self.ir, self.like(other), flags=_FLAGS))

    def __le__(self, other: Any) -> "Value":
        return self.compare("<=", other)

    def __gt__(self, other: Any) -> "Value":
        return self.compare(">", other)

    def bits(self) -> "Value":
        """A vector of truths as a whole number, lane 0 lowest."""
        builder = _builder.get()
        return Value(builder.zext(builder.bitcast(self.ir, ir.IntType(LANES)), _INDEX))


def constant(number: float) -> Value:
    return Value(_VECTOR([float(number)] * LANES))


def _symbol(value: ir.Value) -> Value:
    """A float fills every lane, and a whole number is widened to 64 bits."""
    builder = _builder.get()
    if isinstance(value.type, ir.IntType):
        return Value(builder.zext(value, _INDEX))
    first = Value(builder.insert_element(_VECTOR(ir.Undefined), builder.fptrunc(value, _FLOAT), _INT(0)))
    return shuffle(first, first, [0] * LANES)


class Memory:
    """A contiguous array. Indexing counts vectors of float32; `item` counts the array's own elements."""

    def __init__(self, pointer: ir.Value, element: ir.Type) -> None:
        self._pointer, self._element = pointer, element

    def _address(self, index: Value | int, unit: ir.Type) -> ir.Value:
        builder = _builder.get()
        offset = index.ir if isinstance(index, Value) else _INDEX(index)
        return builder.gep(builder.bitcast(self._pointer, unit.as_pointer()), [offset], inbounds=True)

    def __getitem__(self, index: Value | int) -> Value:
        return Value(_builder.get().load(self._address(index, _VECTOR), align=4))

    def __setitem__(self, index: Value | int, vector: Value) -> None:
        _builder.get().store(vector.ir, self._address(index, _VECTOR), align=4)

    def item(self, index: Value | int) -> Value:
        return _symbol(_builder.get().load(self._address(index, self._element)))

    def set_item(self, index: Value | int, number: Value) -> None:
        builder = _builder.get()
        builder.store(builder.trunc(number.ir, self._element), self._address(index, self._element))


class Variable:
    """A value that changes from one turn of a `loop` to the next."""

    def __init__(self, first: Value) -> None:
        self._slot = cgutils.alloca_once_value(_builder.get(), first.ir)  # type: ignore[no-untyped-call]

    def get(self) -> Value:
        return Value(_builder.get().load(self._slot))

    def set(self, value: Value) -> None:
        _builder.get().store(value.ir, self._slot)


def loop(count: Value | int) -> Iterator[Value]:
    with cgutils.for_range(_builder.get(), count.ir if isinstance(count, Value) else _INDEX(count)) as turn:
        yield Value(turn.index)


def cases(selector: Value, options: Iterable[int]) -> Iterator[int]:
    """Write the body once for each option. The one that equals `selector` runs."""
    builder = _builder.get()
    end = builder.append_basic_block()
    switch = builder.switch(selector.ir, end)
    for option in options:
        block = builder.append_basic_block()
        switch.add_case(selector.like(option), block)
        builder.position_at_end(block)
        yield option
        builder.branch(end)
    builder.position_at_end(end)


def shuffle(first: Value, second: Value, lanes: Sequence[int]) -> Value:
    return Value(_builder.get().shuffle_vector(first.ir, second.ir, _INTS(list(lanes))))


def transpose(rows: Sequence[Value]) -> list[Value]:
    """Transpose a square tile, by the shuffles that are cheapest: most stay within 128 bits."""
    quads = range(0, LANES, 4)
    singles = [[q + h + i + side for q in quads for i in (0, 1) for side in (0, LANES)] for h in (0, 2)]
    doubles = [[q + h + i + side for q in quads for side in (0, LANES) for i in (0, 1)] for h in (0, 2)]
    blocks = [[q + h + i for q in range(0, 2 * LANES, 8) for i in range(4)] for h in (0, 4)]
    tile = list(rows)
    for stage in range(LANES.bit_length() - 1):
        low, high = (singles, doubles, blocks, blocks)[stage]
        for i in range(LANES):
            if not i & (gap := 1 << stage):
                a, b = tile[i], tile[i + gap]
                tile[i], tile[i + gap] = shuffle(a, b, low), shuffle(a, b, high)
    return [tile[i & ~3 | (0, 2, 1, 3)[i & 3]] for i in range(LANES)]


def where(truth: Value, yes: Value | float, no: Value | float) -> Value:
    like = constant(0).like
    return Value(_builder.get().select(truth.ir, like(yes), like(no), flags=_FLAGS))


def clip(x: Value, low: Value | float, high: Value | float | None) -> Value:
    x = where(x > low, x, low)
    return x if high is None else where(x > high, high, x)


def exp(x: Value) -> Value:
    """eˣ for x ≤ 0, to float32's precision: a series for the fraction, times a power of two."""
    builder = _builder.get()
    power = clip(x * math.log2(math.e), -60, None)
    # Adding 1.5 · 2²³ rounds to a whole number, and leaves that number in the low bits.
    rounded = power + 1.5 * 2**23
    fraction = power - (rounded - 1.5 * 2**23)
    series = constant(math.log(2) ** 6 / math.factorial(6))
    for order in reversed(range(6)):
        series = series * fraction + math.log(2) ** order / math.factorial(order)
    exponent = builder.shl(builder.bitcast(rounded.ir, _INTS), _INTS([23] * LANES))
    return Value(builder.bitcast(builder.add(builder.bitcast(series.ir, _INTS), exponent), _VECTOR))


def emitted(write: Callable[..., Value | None]) -> Callable[..., Any]:
    """Make `write` callable from compiled code, with arrays as `Memory` and numbers as `Value`."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Sequence[Any]) -> ir.Value:
        _builder.set(builder)
        result = write(
            *(
                Memory(
                    context.make_array(kind)(context, builder, value).data, context.get_data_type(kind.dtype)
                )
                if isinstance(kind, types.Array)
                else _symbol(value)
                for kind, value in zip(signature.args, arguments, strict=True)
            )
        )
        return _INDEX(0) if result is None else result.ir

    def resolve(context: Any, *kinds: Any) -> tuple[Any, Any]:
        return types.int64(*kinds), generate

    parameters = inspect.signature(write).parameters.values()
    first = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    resolve.__signature__ = inspect.Signature([first, *parameters])  # type: ignore[attr-defined]
    resolve.__name__ = write.__name__
    function: Callable[..., Any] = intrinsic(resolve)
    return function
