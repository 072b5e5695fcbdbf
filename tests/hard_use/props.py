"""The names that a case can use, besides those of regsim. A case is a few lines of Python."""

import numpy as np

import regsim as rs
from regsim import formats, reg, simt
from regsim.arch import CHIPS, MEMORY_OF
from regsim.errors import CODES
from regsim.options import options

TYPES = {name: value for name, value in vars(formats).items() if name.isupper() and isinstance(value, np.dtype)}
POSITIONS = {"ub": "VECCALC", "l1": "A1", "l0a": "A2", "l0b": "B2", "l0c": "CO1", "bias": "C2", "fix": "C2PIPE2GM"}
#: The bytes of an array, and of each of the eight tensors in a local memory.
SIZE = 8192
EVERY_CODE = tuple(CODES)
CONTENTS = ("zeros", "noise", "ones", "small", "undefined")
_NOISE = np.random.default_rng(0).integers(0, 256, SIZE, np.uint8)
_BYTES = {"noise": _NOISE, "ones": np.full(SIZE, 255, np.uint8), "small": (_NOISE.view(np.uint32) % 64 * 32).view("u1")}


def bytes_of(contents):
    return _BYTES.get(contents, np.zeros(SIZE, np.uint8))


class Props:
    """One core's operands. Each public method is a name for cases."""

    def __init__(self, arrays, contents, others):
        self._arrays, self._contents, self._others = arrays, contents, others
        self._filled = set()

    def _fill(self, tensor):
        memory, start, end = tensor.buffer.memory, tensor.buffer.start, tensor.buffer.end
        if self._contents != "undefined" and (memory, start) not in self._filled:
            self._filled.add((memory, start))
            memory.data[start:end], memory.undef[start:end] = bytes_of(self._contents)[: end - start], 0
        return tensor

    def _local(self, name, dtype, slot):
        position = rs.TPosition[POSITIONS[name]]
        room = CHIPS[options().arch].usable(MEMORY_OF[position])
        size = min(SIZE, room)
        return self._fill(rs.LocalTensor(np.uint8, position, slot * size % room, size)).ReinterpretCast(dtype)

    def _global(self, pointer, dtype):
        tensor = rs.GlobalTensor(dtype)
        tensor.SetGlobalBuffer(pointer)
        return tensor

    def gm(self, dtype, slot):
        return self._global(self._arrays["plain"][slot % len(self._arrays["plain"])], dtype)

    def scratch(self, dtype, slot):
        return self._global(self._arrays["workspace"], dtype)

    def read_only(self, dtype, slot):
        return self._global(self._arrays["read_only"], dtype)

    def empty(self, dtype, slot):
        return self._global(self._arrays["empty"], dtype)

    def edge(self, dtype, slot):
        """The last blocks of UB that a kernel may use."""
        start = CHIPS[options().arch].usable_ub - 256
        return self._fill(rs.LocalTensor(np.uint8, rs.TPosition.VECCALC, start, 256)).ReinterpretCast(dtype)

    def tiny(self, dtype, slot):
        return self._fill(rs.LocalTensor(dtype, rs.TPosition.VECCALC, 9 * SIZE, slot % 2))

    def unbound(self, dtype, slot):
        return (rs.LocalTensor, rs.GlobalTensor)[slot % 2](dtype)

    def pipe(self):
        if not hasattr(self, "_pipe"):
            self._pipe = rs.TPipe()
        return self._pipe

    def queue(self, depth=2, position=rs.TPosition.VECIN):
        queue = rs.TQue(position, depth)
        self.pipe().InitBuffer(queue, 2, SIZE)
        return queue

    def buffer(self):
        buffer = rs.TBuf()
        self.pipe().InitBuffer(buffer, SIZE)
        return buffer

    def pool(self):
        pool = rs.TBufPool(rs.TPosition.VECCALC)
        self.pipe().InitBufPool(pool, 2 * SIZE)
        return pool

    def freed(self, dtype, slot):
        queue = self.queue()
        tensor = self._fill(queue.AllocTensor(dtype))
        queue.FreeTensor(tensor)
        return tensor

    def foreign(self, dtype, slot):
        """In the UB of another core, which may have ended."""
        return self._others[0]._ub.ReinterpretCast(dtype) if self._others else self.stale(dtype, slot)

    def stale(self, dtype, slot):
        """Kept from an earlier launch, in UB, L1 or GM."""
        return self._arrays["stale"][slot % 3].ReinterpretCast(dtype)

    def names(self):
        self._ub = rs.LocalTensor(np.uint8, rs.TPosition.VECCALC, 10 * SIZE, SIZE)
        local = {name: lambda dtype, slot, name=name: self._local(name, dtype, slot) for name in POSITIONS}
        return local | {name: getattr(self, name) for name in _METHODS}


_METHODS = [name for name in vars(Props) if name[0] != "_" and name != "names"]
TENSORS = (*POSITIONS, "gm", "scratch", "read_only", "empty", "edge", "tiny", "unbound", "freed", "foreign", "stale")


def loaded(dtype, source, trait=reg.RegTraitNumOne):
    register = reg.RegTensor(dtype, trait)
    reg.LoadAlign(register, source.view(dtype))
    return register


def changed(struct, field, value):
    setattr(struct, field, value)
    return struct


SHARED = {"rs": rs, "reg": reg, "simt": simt, "np": np, "loaded": loaded, "changed": changed} | TYPES
