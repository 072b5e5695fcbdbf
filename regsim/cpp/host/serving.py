"""Runs a program in a process of its own, and answers its requests."""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from regsim.cpp.host import copies, helpers, streams  # noqa: F401 - they declare their answers
from regsim.cpp.host.calls import ANSWERS, Caller, HostError, answers
from regsim.cpp.host.channel import Interrupted, OtherProcess, Request
from regsim.cpp.host.launches import Kernels, require_launched
from regsim.formats import int32_t
from regsim.options import config

#: Those that runtime.cpp merely passes on.
ACL_CALLS = [name for name in ANSWERS if name.startswith("acl") and not name.endswith(("Host", "SocName"))]
#: A launch's configuration may ask these, between the kernel's call and the launch.
_DURING_A_LAUNCH = "call", "launch", "platform", "ask", "crash", "unit"


def _crash(number: int) -> str:
    return f"the host code crashed: {(signal.strsignal(number) or f'signal {number}').lower()}"


@answers
def crash(caller: Caller, number: int32_t, address: int) -> None:
    message, fix = _crash(number), ""
    if number in (signal.SIGSEGV, signal.SIGBUS):
        found = caller.memory.find(address)
        message += f" at address {address % (1 << 64):#x}"
        if found and found.maker == "GmAlloc":
            message += ", in GmAlloc's memory after GmFree" if found.freed else ", past the end of GmAlloc's memory"
        elif found:
            message, fix = f"{message}, which is device memory", "copy it to or from the host with aclrtMemcpy"
    raise HostError(message, caller.line(), fix, 128 + number)


@answers
def only_on_device(caller: Caller) -> None:
    raise HostError("host code calls a function that only the device has", caller.line())


def answer(caller: Caller, request: Request) -> int:
    kernels = caller.part(Kernels)
    if request.name not in _DURING_A_LAUNCH and request.thread in kernels.waiting:
        caller.request = request
        require_launched(caller)
    with config(arch=kernels.arch):
        return caller.answer(request)


def serve(caller: Caller, until: str = "") -> Request | None:
    """Until the host ends, or makes a request of that name, which is returned and which it then waits on."""
    host = caller.host
    assert isinstance(host, OtherProcess)
    request = host.next_request()
    while request is not None and request.name != until:
        try:
            host.answer(answer(caller, request))
            request = host.next_request()
        except Interrupted as interruption:
            request = interruption.request
    return request


class Process:
    def __init__(self, child: subprocess.Popen[bytes], caller: Caller) -> None:
        self._child, self.caller = child, caller

    def serve(self, until: str = "") -> Request | None:
        """As the function `serve`. `caller.host.answer` lets the host go on after the request."""
        request = serve(self.caller, until)
        if request is None and (status := self._child.wait()) < 0 and status != -signal.SIGPIPE:
            if status == -signal.SIGINT:
                raise KeyboardInterrupt
            raise HostError(_crash(-status), status=128 - status)
        return request

    @property
    def status(self) -> int:
        """As a shell gives it."""
        status = self._child.wait()
        return 128 - status if status < 0 else status


@contextmanager
def started(executable: str, arguments: Sequence[str], kernels: Kernels) -> Iterator[Process]:
    """The first argument is the program's name. The process does not outlive the block."""
    ours, theirs = socket.socketpair()
    sys.stdout.flush()
    with ours:
        with theirs:
            environment = os.environ | {"REGSIM_CHANNEL": str(theirs.fileno())}
            child = subprocess.Popen(arguments, executable=executable, env=environment, pass_fds=[theirs.fileno()])
        caller = Caller(OtherProcess(ours, child.pid))
        vars(caller.part(Kernels)).update(vars(kernels))
        try:
            yield Process(child, caller)
        finally:
            child.kill()
            child.wait()
