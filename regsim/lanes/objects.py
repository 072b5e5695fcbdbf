"""Python objects in a routine, through the C API. For the few steps that every instruction of a kernel takes."""

from typing import NewType

from regsim.formats import S64
from regsim.lanes.emitter import Ref, emitter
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


def checked(result: Vec) -> Vec:
    """A null result means that an exception is pending."""
    emitter().fail_if((result == 0).ref)
    return result


def borrowed(new_reference: Vec) -> Vec:
    """For an object that something else keeps alive."""
    emitter().line(f"call void @Py_DecRef({_pointer(new_reference)})")
    return new_reference


def shared(value: Word) -> Vec:
    """A new reference."""
    api("Py_IncRef", value, returns="void")
    return Vec.word(value)


def _pointer(value: Vec) -> Ref:
    return emitter().cast("inttoptr", value.ref, "ptr")


def attribute(owner: Word, name: str) -> Vec:
    """An attribute that the owner stores."""
    return borrowed(checked(api("PyObject_GetAttr", owner, constant(name))))


def set_attribute(owner: Word, name: str, value: Word) -> None:
    emitter().fail_if((api("PyObject_SetAttr", owner, constant(name), value, returns="i32") < 0).ref)


def call(function: object, *arguments: Word) -> Vec:
    """Calls a Python function on objects, and gives a new reference to its result."""
    out = emitter()
    vector = out.slot(f"[{len(arguments)} x i64]")
    for k, argument in enumerate(arguments):
        out.store(out.value("ptr", f"getelementptr i64, {vector}, i64 {k}"), Vec.word(argument).ref)
    address = Vec(out.cast("ptrtoint", vector, "i64"), S64, 1)
    return checked(api("PyObject_Vectorcall", constant(function), address, len(arguments), 0))
