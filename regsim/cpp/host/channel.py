"""regsim's end of runtime.cpp: the requests of host code, and the way to that code's memory."""

import ctypes
import os
import socket
import struct
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from regsim.formats import U8
from regsim.lanes.numpy_backend import Array

MESSAGE, _ORDER = struct.Struct("48sq8q24Q"), struct.Struct("3q")
_RETURN, _READ, _WRITE = range(3)


class Request(NamedTuple):
    name: str
    thread: int
    words: tuple[int, ...]
    #: The return addresses of the calls that led to it, innermost first.
    frames: tuple[int, ...]

    @classmethod
    def of(cls, message: bytes) -> "Request":
        name, thread, *numbers = MESSAGE.unpack(message)
        return cls(name.rstrip(b"\0").decode(), thread, tuple(numbers[:8]), tuple(filter(None, numbers[8:])))


class Interrupted(Exception):
    """The host crashed while its memory was read or written. With no request, it is gone."""

    def __init__(self, request: Request | None) -> None:
        self.request = request


class Host(ABC):
    """The process in which host code runs."""

    pid: int

    @abstractmethod
    def read_into(self, target: Array, address: int) -> None: ...

    @abstractmethod
    def write(self, address: int, data: bytes | Array) -> None: ...

    def read(self, address: int, size: int) -> bytes:
        self.read_into(data := np.empty(size, U8), address)
        return data.tobytes()


class ThisProcess(Host):
    def __init__(self) -> None:
        self.pid = os.getpid()

    def read_into(self, target: Array, address: int) -> None:
        ctypes.memmove(target.ctypes.data, address, target.size)

    def write(self, address: int, data: bytes | Array) -> None:
        ctypes.memmove(address, data if isinstance(data, bytes) else data.ctypes.data, len(data))


class OtherProcess(Host):
    def __init__(self, connection: socket.socket, pid: int) -> None:
        self.connection, self.pid = connection, pid

    def _receive(self, target: Array) -> bool:
        rest = target.data
        try:
            while rest and (count := self.connection.recv_into(rest)):
                rest = rest[count:]
        except ConnectionError:
            return False
        return not rest

    def _send(self, data: bytes | Array) -> None:
        try:
            self.connection.sendall(data if isinstance(data, bytes) else data.data)
        except ConnectionError:
            raise Interrupted(None) from None

    def next_request(self) -> Request | None:
        """None once the host has ended."""
        message = np.empty(MESSAGE.size, U8)
        return Request.of(message.tobytes()) if self._receive(message) else None

    def answer(self, result: int) -> None:
        self._send(_ORDER.pack(_RETURN, result, 0))

    def _order(self, kind: int, address: int, size: int) -> None:
        self._send(_ORDER.pack(kind, address, size))
        if (request := self.next_request()) is None or request.name:
            raise Interrupted(request)

    def read_into(self, target: Array, address: int) -> None:
        self._order(_READ, address, target.size)
        if not self._receive(target):
            raise Interrupted(None)

    def write(self, address: int, data: bytes | Array) -> None:
        self._order(_WRITE, address, len(data))
        self._send(data)
