"""Python objects in a routine, through the C API. For the few steps that every instruction of a kernel takes."""

from typing import NewType

from regsim.formats import S64
from regsim.lanes.emitter import emitter
from regsim.lanes.memory import Word
from regsim.lanes.vector import Vec

#: A routine's parameter or result that is a Python object, as its address. A result is a new reference.
Object = NewType("Object", Vec)


def constant(value: object) -> int:
    """The address of an object, which the emitted code keeps alive."""
    emitter().kept.append(value)
    return id(value)


def api(name: str, *arguments: Word, returns: str = "i64") -> Vec:
    """Calls a function of the C API whose arguments are all pointers or sizes."""
    out = emitter()
    result = out.call(name, returns, *(Vec.word(each).ref for each in arguments))
    return Vec.word(0) if returns == "void" else Vec(out.cast("sext", result, "i64"), S64, 1)


def act(name: str, *arguments: Word) -> None:
    """The same, for a function that returns only a status."""
    emitter().fail_if((api(name, *arguments, returns="i32") < 0).ref)


def checked(result: Vec) -> Vec:
    """A null result means that an exception is pending."""
    emitter().fail_if((result == 0).ref)
    return result


def release(reference: Vec) -> None:
    emitter().line(f"call void @Py_DecRef({emitter().cast('inttoptr', reference.ref, 'ptr')})")


def borrowed(new_reference: Vec) -> Vec:
    """For an object that something else keeps alive."""
    release(new_reference)
    return new_reference


def shared(value: Word) -> Vec:
    """A new reference."""
    api("Py_IncRef", value, returns="void")
    return Vec.word(value)


def attribute(owner: Word, name: str) -> Vec:
    """An attribute that the owner stores."""
    return borrowed(checked(api("PyObject_GetAttr", owner, constant(name))))


def item(sequence: Word, index: Word, kind: type = tuple) -> Vec:
    return checked(api(f"Py{kind.__name__.title()}_GetItem", sequence, index))


def new_tuple(*new_references: Vec) -> Vec:
    made = checked(api("PyTuple_New", len(new_references)))
    for k, each in enumerate(new_references):
        act("PyTuple_SetItem", made, k, each)
    return made


def call(function: object, *arguments: Word) -> Vec:
    """Calls a Python function on objects, and gives a new reference to its result."""
    out = emitter()
    vector = out.slot(f"[{len(arguments)} x i64]")
    for k, argument in enumerate(arguments):
        out.store(out.value("ptr", f"getelementptr i64, {vector}, i64 {k}"), Vec.word(argument).ref)
    address = Vec(out.cast("ptrtoint", vector, "i64"), S64, 1)
    return checked(api("PyObject_Vectorcall", constant(function), address, len(arguments), 0))
