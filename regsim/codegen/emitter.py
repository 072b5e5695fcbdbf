"""Builds the text of one LLVM function.

Text is used instead of `llvmlite.ir` because the front end traces a loop several times and then
takes code back, and because 256-lane constants are slow to print as objects.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import accumulate
from typing import NamedTuple

#: What emitted code returns when a Python exception is pending.
FAILED = -(1 << 63)
#: Loop iterations between two looks at Ctrl-C and at other threads.
POLL_INTERVAL = 1 << 18
#: Beyond so many lines a function is built to compile quickly, at some cost in speed.
_LARGE = 4000


class Ref(NamedTuple):
    """An LLVM value."""

    type: str
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


class Block:
    __slots__ = ("label", "lines")

    def __init__(self, label: str) -> None:
        self.label = label
        self.lines: list[str] = []


class Checkpoint(NamedTuple):
    block: Block
    lines: int
    blocks: int
    slots: int
    callbacks: int


class Emitter:
    """A function of int64 parameters that returns an int64."""

    def __init__(self) -> None:
        self.parameters: list[Ref] = []
        self.declarations: dict[str, str] = {}
        #: Python functions that the code calls, each given the address of its arguments.
        self.callbacks: list[Callable[[int], object]] = []
        #: Objects whose addresses the code holds.
        self.kept: list[object] = []
        #: The position of each word in the table that is filled when the code is loaded, by its kind and its value.
        self.links: dict[tuple[str, int], int] = {}
        #: The type of each value, and of what each slot holds if it is loaded and stored whole.
        self.types: dict[str, str] = {}
        #: A simpler form of the same function, which is compiled first. See `keep_draft`.
        self.draft: str | None = None
        self._names = 0
        self._slots: list[str] = []
        self._entry = Block("entry")
        self._blocks: list[Block] = []
        self.block = self.new_block()

    def _name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    @property
    def is_large(self) -> bool:
        return any(lines > _LARGE for lines in accumulate(len(block.lines) for block in self._blocks))

    @property
    def size(self) -> int:
        """How many values and blocks have been made, counting those that were taken back."""
        return self._names

    def parameter(self) -> Ref:
        self.parameters.append(Ref("i64", self._name("%p")))
        return self.parameters[-1]

    def line(self, text: str) -> None:
        self.block.lines.append(text)

    def value(self, type: str, text: str) -> Ref:
        name = self._name("%v")
        self.types[name] = type
        self.block.lines.append(f"{name} = {text}")
        return Ref(type, name)

    def cast(self, operation: str, source: Ref, type: str) -> Ref:
        return source if source.type == type else self.value(type, f"{operation} {source} to {type}")

    def call(self, name: str, type: str, *arguments: Ref) -> Ref:
        """Calls an LLVM intrinsic or a function of Python's C API."""
        self.declarations[name] = f"declare {type} @{name}({', '.join(a.type for a in arguments)})"
        text = f"call {type} @{name}({', '.join(map(str, arguments))})"
        if type != "void":
            return self.value(type, text)
        self.line(text)
        return Ref("void", "")

    def linked(self, value: int, kind: str, type: str = "i64") -> Ref:
        """A word that differs between processes. It stays out of the text, which is the key of the cached code.

        The kind keeps apart words that are equal only by chance.
        """
        position = self.links.setdefault((kind, value), len(self.links))
        return self.value(type, f"load {type}, ptr getelementptr (i64, ptr @links, i64 {position}), !invariant.load !2")

    def slot(self, type: str) -> Ref:
        """Room on the stack, for the whole call."""
        name = self._name("%s")
        if not type.startswith("["):
            self.types[name] = type
        self._slots.append(f"{name} = alloca {type}")
        return Ref("ptr", name)

    def load(self, type: str, slot: Ref) -> Ref:
        return self.value(type, f"load {type}, {slot}")

    def store(self, slot: Ref, value: Ref) -> None:
        self.line(f"store {value}, {slot}")

    @contextmanager
    def at_entry(self) -> Iterator[None]:
        """Emits code that runs once, before everything else, and that no rollback takes back."""
        block, self.block = self.block, self._entry
        try:
            yield
        finally:
            self.block = block

    def new_block(self) -> Block:
        self._blocks.append(Block(self._name("b")))
        return self._blocks[-1]

    def blocks_from(self, first: Block) -> list[Block]:
        """A block and all that were made after it."""
        return self._blocks[self._blocks.index(first) :]

    def jump(self, target: Block) -> None:
        self.line(f"br label %{target.label}")

    def fork(self, condition: Ref, likely: bool | None = None) -> tuple[Block, Block]:
        """Ends the block with a branch; returns the blocks for true and for false."""
        yes, no = self.new_block(), self.new_block()
        weights = "" if likely is None else f", !prof !{int(likely)}"
        self.line(f"br {condition}, label %{yes.label}, label %{no.label}{weights}")
        return yes, no

    def fail(self) -> None:
        """Leaves the function with the pending exception; what is emitted next cannot run."""
        self.line("br label %failed")
        self.block = self.new_block()

    def fail_if(self, condition: Ref) -> None:
        following = self.new_block()
        self.line(f"br {condition}, label %failed, label %{following.label}, !prof !0")
        self.block = following

    def fail_on_status(self, status: Ref) -> None:
        self.fail_if(self.value("i1", f"icmp eq {status}, {FAILED}"))

    def poll(self, passes: int | str = 1) -> None:
        """On a loop's back edge: now and then, lets other threads and signal handlers run.

        `passes`, a number or the name of an i64, is how many loop passes this stands for.
        """
        left = self.value("i64", f"sub {self.load('i64', Ref('ptr', '%countdown'))}, {passes}")
        self.line(f"store {left}, ptr %countdown")
        due, following = self.fork(self.value("i1", f"icmp sle {left}, 0"), likely=False)
        self.block = due
        self.line(f"store i64 {POLL_INTERVAL}, ptr %countdown")
        self.fail_on_status(self.value("i64", "call i64 @poll()"))
        self.jump(following)
        self.block = following

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.block, len(self.block.lines), len(self._blocks), len(self._slots), len(self.callbacks))

    def rollback(self, to: Checkpoint) -> None:
        self.block = to.block
        del to.block.lines[to.lines :], self._blocks[to.blocks :]
        del self._slots[to.slots :], self.callbacks[to.callbacks :]

    def keep_draft(self) -> None:
        """The function is complete. What is changed later only speeds its loops up, and is compiled once they are hot.

        The draft counts its passes in a global, so that the passes of all calls bring its first poll nearer.
        """
        self.draft = self._text(["%countdown = getelementptr i64, ptr @countdown, i64 0"])

    def text(self) -> str:
        """All that follows the function's name."""
        return self._text(["%countdown = alloca i64", f"store i64 {POLL_INTERVAL}, ptr %countdown"])

    def _text(self, countdown: list[str]) -> str:
        parameters = ", ".join(f"i64 noundef {each.name}" for each in self.parameters)
        rows = [f"({parameters}) noinline nounwind {{", "entry:", *self._slots, *countdown]
        rows += [*self._entry.lines, f"br label %{self._blocks[0].label}"]
        for block in self._blocks:
            rows += [f"{block.label}:", *block.lines]
            if not block.lines or not block.lines[-1].startswith(("br ", "ret ", "switch ")):
                rows.append("unreachable")
        rows += ["failed:", f"ret i64 {FAILED}", "}"]
        rows += ['!0 = !{!"branch_weights", i32 1, i32 2000}', '!1 = !{!"branch_weights", i32 2000, i32 1}']
        rows.append("!2 = !{}")
        return "\n".join(rows)


#: The function being built; None while instructions run as NumPy.
EMITTER: ContextVar[Emitter | None] = ContextVar("emitter", default=None)


def emitter() -> Emitter:
    current = EMITTER.get()
    if current is None:
        raise RuntimeError("a value of compiled code was used outside its function")
    return current


@contextmanager
def emitting() -> Iterator[Emitter]:
    new = Emitter()
    token = EMITTER.set(new)
    try:
        yield new
    finally:
        EMITTER.reset(token)
