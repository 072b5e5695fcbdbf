"""Lane operations emitted as LLVM vector code. One lane is an LLVM scalar."""

import struct
from functools import cache, lru_cache

import numpy as np

from regsim.codegen.emitter import Ref, emitter
from regsim.formats import BOOL, F16, F32, F64, DType
from regsim.lanes.numpy_backend import Array

_FALSE = Ref("i1", "false")
_FLOAT_OPERATIONS = {"add": "fadd", "sub": "fsub", "mul": "fmul", "div": "fdiv", "rem": "frem"}
_BY_SIGN = {"div": ("sdiv", "udiv"), "rem": ("srem", "urem"), "shr": ("ashr", "lshr")}
_FLOAT_PREDICATES = {"eq": "oeq", "ne": "une", "lt": "olt", "le": "ole"}


def _vector(element: str, lanes: int) -> str:
    return element if lanes == 1 else f"<{lanes} x {element}>"


@cache
def type_of(dtype: DType, lanes: int) -> str:
    return _vector({BOOL: "i1", F32: "float", F64: "double"}.get(dtype, f"i{8 * dtype.itemsize}"), lanes)


@cache
def _split(type: str) -> tuple[str, int]:
    if not type.startswith("<"):
        return type, 1
    lanes, element = type[1:-1].split(" x ")
    return element, int(lanes)


def _suffix(type: str) -> str:
    element, lanes = _split(type)
    element = {"float": "f32", "double": "f64", "ptr": "p0"}.get(element, element)
    return element if lanes == 1 else f"v{lanes}{element}"


def _uniform(type: str, text: str) -> Ref:
    element, lanes = _split(type)
    return Ref(type, text if lanes == 1 else f"splat ({element} {text})")


def constant(a: Array) -> Ref:
    return _constant(a.tobytes(), a.dtype)


@lru_cache(maxsize=4096)
def _constant(data: bytes, dtype: DType) -> Ref:
    a = np.frombuffer(data, dtype)
    type = type_of(a.dtype, a.size)
    if a.dtype.kind == "f" and np.isnan(a).any():
        # A NaN's payload survives only as an integer.
        return Ref(type, f"bitcast ({constant(a.view(f'u{a.itemsize}'))} to {type})")
    uniform = data == data[: a.itemsize] * a.size
    values = (a[:1] if uniform else a).tolist()
    if a.dtype.kind == "f":
        texts = [f"0x{struct.pack('>d', value).hex()}" for value in values]
    else:
        texts = [str(int(value)) for value in values]
    if uniform:
        return _uniform(type, texts[0])
    element = _split(type)[0]
    return Ref(type, f"<{element} {f', {element} '.join(texts)}>")


def binary(operation: str, dtype: DType, a: Ref, b: Ref) -> Ref:
    if operation in ("shl", "shr"):
        b = binary("and", dtype, b, _uniform(b.type, str(8 * dtype.itemsize - 1)))
    if dtype.kind == "f":
        operation = _FLOAT_OPERATIONS[operation]
    elif operation in _BY_SIGN:
        operation = _BY_SIGN[operation][dtype.kind != "i"]
    return emitter().value(a.type, f"{operation} {a}, {b.name}")


def compare(operation: str, dtype: DType, a: Ref, b: Ref) -> Ref:
    if dtype.kind == "f":
        test = f"fcmp {_FLOAT_PREDICATES[operation]}"
    else:
        test = f"icmp {'' if operation in ('eq', 'ne') else 's' if dtype.kind == 'i' else 'u'}{operation}"
    return emitter().value(_vector("i1", _split(a.type)[1]), f"{test} {a}, {b.name}")


def unary(operation: str, dtype: DType, a: Ref) -> Ref:
    extra = [_FALSE] if operation in ("ctlz", "cttz") else []
    return emitter().call(f"llvm.{operation}.{_suffix(a.type)}", a.type, a, *extra)


def fma(a: Ref, b: Ref, c: Ref) -> Ref:
    return emitter().call(f"llvm.fma.{_suffix(a.type)}", a.type, a, b, c)


def select(condition: Ref, a: Ref, b: Ref) -> Ref:
    return emitter().value(a.type, f"select {condition}, {a}, {b}")


def convert(a: Ref, source: DType, target: DType) -> Ref:
    out, lanes = emitter(), _split(a.type)[1]
    type, half = type_of(target, lanes), _vector("half", lanes)
    if source == F16:
        return out.cast("fpext", out.cast("bitcast", a, half), type)
    if target == F16:
        return out.cast("bitcast", out.cast("fptrunc", a, half), type)
    wider = source == BOOL or target.itemsize > source.itemsize
    if source.kind == "f" and target.kind == "f":
        return out.cast("fpext" if wider else "fptrunc", a, type)
    if source.kind == "f":
        # A lane out of range is poison to LLVM; frozen, it is merely some number.
        return out.value(type, f"freeze {out.cast('fptosi' if target.kind == 'i' else 'fptoui', a, type)}")
    if target.kind == "f":
        return out.cast("sitofp" if source.kind == "i" else "uitofp", a, type)
    return out.cast("trunc" if not wider else "sext" if source.kind == "i" else "zext", a, type)


def bitcast(a: Ref, target: DType, lanes: int) -> Ref:
    return emitter().cast("bitcast", a, type_of(target, lanes))


def _as_vector(a: Ref) -> Ref:
    return a if a.type.startswith("<") else emitter().cast("bitcast", a, f"<1 x {a.type}>")


def shuffle(a: Ref, b: Ref, indices: Array) -> Ref:
    out, element = emitter(), _split(a.type)[0]
    first = _as_vector(a)
    second = first if a is b else _as_vector(b)
    order = constant(indices.astype(np.int32)) if indices.size > 1 else f"<1 x i32> <i32 {indices[0]}>"
    result = out.value(f"<{indices.size} x {element}>", f"shufflevector {first}, {second}, {order}")
    return out.cast("bitcast", result, _vector(element, indices.size))


def take(a: Ref, dtype: DType, indices: Ref) -> Ref:
    out, lanes = emitter(), _split(a.type)[1]
    table = out.slot(a.type)
    out.store(table, a)
    type = _vector("i32", _split(indices.type)[1])
    wide = out.cast("trunc" if _split(indices.type)[0] == "i64" else "zext", indices, type)
    wrapped = out.value(type, f"and {wide}, {_uniform(type, str(lanes - 1)).name}")
    offsets = out.value(type, f"mul {wrapped}, {_uniform(type, str(dtype.itemsize)).name}")
    return gather(out.cast("ptrtoint", table, "i64"), offsets, dtype)


def _packed(a: Ref) -> tuple[Ref, int]:
    lanes = _split(a.type)[1]
    return emitter().cast("bitcast", a, f"i{lanes}"), lanes


def any_set(a: Ref) -> Ref:
    out, (element, lanes) = emitter(), _split(a.type)
    if element != "i1" and lanes > 1:
        a = out.call(f"llvm.vector.reduce.or.{_suffix(a.type)}", element, a)
    return out.value("i1", f"icmp ne {_packed(a)[0] if element == 'i1' else a}, 0")


def _zeros(operation: str, a: Ref) -> Ref:
    bits, lanes = _packed(a)
    return emitter().cast("trunc" if lanes > 64 else "zext", unary(operation, BOOL, bits), "i64")


def first_set(a: Ref) -> Ref:
    return _zeros("cttz", a)


def last_set(a: Ref) -> Ref:
    return emitter().value("i64", f"sub i64 {_split(a.type)[1] - 1}, {_zeros('ctlz', a).name}")


def pointer(address: Ref) -> Ref:
    return emitter().cast("inttoptr", address, "ptr")


def load(address: Ref, dtype: DType, lanes: int) -> Ref:
    type = type_of(dtype, lanes)
    return emitter().value(type, f"load {type}, {pointer(address)}, align 1")


def store(address: Ref, a: Ref) -> None:
    if a.type.startswith("<") and a.name.startswith("%"):
        # Of a bare load, select and store, LLVM would make a masked store, which AMD's Zen 1 to 3 run as microcode.
        a = emitter().value(a.type, f"freeze {a}")
    emitter().line(f"store {a}, {pointer(address)}, align 1")


def _pointers(address: Ref, offsets: Ref) -> Ref:
    type = f"<{_split(offsets.type)[1]} x ptr>"
    return emitter().value(type, f"getelementptr i8, {pointer(address)}, {_as_vector(offsets)}")


def gather(address: Ref, offsets: Ref, dtype: DType) -> Ref:
    out, lanes = emitter(), _split(offsets.type)[1]
    type, pointers = f"<{lanes} x {type_of(dtype, 1)}>", _pointers(address, offsets)
    every = Ref(f"<{lanes} x i1>", "splat (i1 true)")
    name = f"llvm.masked.gather.v{lanes}{_suffix(type_of(dtype, 1))}.v{lanes}p0"
    result = out.call(name, type, pointers, Ref("i32", "1"), every, Ref(type, "zeroinitializer"))
    return out.cast("bitcast", result, type_of(dtype, lanes))


def scatter(address: Ref, offsets: Ref, a: Ref, active: Ref) -> None:
    element, lanes = _split(a.type)
    name = f"llvm.masked.scatter.v{lanes}{_suffix(element)}.v{lanes}p0"
    emitter().call(name, "void", _as_vector(a), _pointers(address, offsets), Ref("i32", "1"), _as_vector(active))
