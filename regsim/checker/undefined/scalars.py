"""A scalar that a kernel body has read from undefined bytes. The read breaks no rule; a use of the value does."""

from __future__ import annotations

import gc
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn
from weakref import ref

import numpy as np

from regsim.errors import KernelError
from regsim.options import HOLDS_FAULTS, goes_past

if TYPE_CHECKING:
    from regsim.machine.core import Core


class _Survivors(list[ref["UndefinedScalar"]]):
    """The undefined scalars of a block. One that outlives the block has reached the host."""

    def __init__(self, core: Core) -> None:
        super().__init__()

    def add(self, scalar: UndefinedScalar) -> None:
        if len(self) % 256 == 0:
            self[:] = [each for each in self if each() is not None]
        self.append(ref(scalar))

    def finish(self) -> None:
        if any(each() is not None for each in self):
            gc.collect()
        for each in self:
            if (scalar := each()) is not None:
                scalar.used()


class UndefinedScalar:
    """Arithmetic passes the mark on. A branch, an address, an operand or a conversion raises the read's report."""

    __slots__ = ("value", "_fault", "_survivors", "__weakref__")

    def __init__(self, value: Any, fault: KernelError, survivors: _Survivors) -> None:
        #: What the kernel would have with the checks off.
        self.value, self._fault, self._survivors = value, fault, survivors
        survivors.add(self)

    def report(self, *_: object, **__: object) -> NoReturn:
        raise self._fault

    def used(self) -> Any:
        """The value, for a run that keeps going."""
        return self.value if goes_past(self._fault) else self.report()

    #: A capture by a compiled function is a use too.
    __export__ = __array__ = report

    def __getattr__(self, name: str) -> NoReturn:
        """An instruction that does not know what it was given asks for a description, and so ends here."""
        if name.startswith("_"):
            raise AttributeError(name)
        self.report()

    def __repr__(self) -> str:
        return "<undefined>"

    def __format__(self, style: str) -> str:
        return repr(self)

    def apply(self, function: Callable[..., Any], *operands: Any) -> UndefinedScalar:
        """`function` of some operands, this scalar among them."""
        values = [each.value if isinstance(each, UndefinedScalar) else each for each in operands]
        # The result of a shift or a power by an arbitrary number may not fit in the host's memory.
        if function in (operator.lshift, operator.pow) and isinstance(operands[1], UndefinedScalar):
            self.report()
        if not all(isinstance(each, int | float | complex | np.generic) for each in values):
            self.report()
        try:
            return UndefinedScalar(function(*values), self._fault, self._survivors)
        except (ArithmeticError, ValueError):
            raise self._fault from None

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> UndefinedScalar:
        return self.report() if options else self.apply(getattr(ufunc, method), *operands)


def _add_operator(name: str, reflected: bool = False) -> None:
    function = getattr(operator, f"__{name}__")

    def method(self: UndefinedScalar, *other: Any) -> UndefinedScalar:
        return self.apply(function, *other, self) if reflected else self.apply(function, self, *other)

    setattr(UndefinedScalar, f"__{'r' * reflected}{name}__", method)


def _add_use(function: Callable[..., Any]) -> None:
    setattr(UndefinedScalar, f"__{function.__name__}__", lambda self, *rest: function(self.used(), *rest))


for _use in (bool, operator.index, int, float, complex, round, hash, divmod):
    _add_use(_use)
for _name in ["neg", "pos", "abs", "invert", "lt", "le", "eq", "ne", "gt", "ge"]:
    _add_operator(_name)
for _name in ["add", "sub", "mul", "truediv", "floordiv", "mod", "and", "or", "xor", "lshift", "rshift", "pow"]:
    _add_operator(_name)
    _add_operator(_name, reflected=True)


def fault_of(check: Callable[..., None], *arguments: Any) -> KernelError | None:
    """The report that a check of some bytes would raise."""
    token = HOLDS_FAULTS.set(True)
    try:
        check(*arguments)
    except KernelError as fault:
        return fault.with_traceback(None)
    finally:
        HOLDS_FAULTS.reset(token)
    return None


def marked(core: Core, value: Any, fault: KernelError | None) -> Any:
    return value if fault is None else UndefinedScalar(value, fault, core.part(_Survivors))
