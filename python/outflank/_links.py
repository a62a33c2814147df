"""The two ways to an engine, a child process and a socket. They only move bytes."""

import contextlib
import io
import os
import signal
import socket
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from typing import IO, Protocol

from outflank._program import cannot_start
from outflank.errors import EngineDiedError, EngineError, InputError, error_from_exit

READ_BYTES = 1 << 16
_STDERR_TAIL_BYTES = 1 << 14
_EXIT_GRACE_SECONDS = 0.25
_SECRET_VARIABLES = ("OUTFLANK_TOKEN",)


class Link(Protocol):
    """One thread may receive while another sends or closes."""

    def send(self, data: bytes) -> None:
        """Raises OSError if the other end has gone."""

    def receive(self) -> bytes:
        """Waits for some bytes. Empty once either end has closed."""

    def cause_of_end(self) -> EngineDiedError: ...

    def close(self) -> None: ...


class ChildProcess:
    """A run of the program. It ends when closed or dropped, and with the interpreter."""

    def __init__(
        self,
        words: Sequence[str],
        stdin: int | IO[bytes] = subprocess.PIPE,
        merge_stderr: bool = False,
    ) -> None:
        # Unlike a pipe, a file needs no thread to keep it from filling up.
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            # In its own session, the program is spared the Ctrl-C that is meant for Python.
            self._process = subprocess.Popen(
                words,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT if merge_stderr else self._stderr,
                bufsize=0,
                env={
                    name: text for name, text in os.environ.items() if name not in _SECRET_VARIABLES
                },
                start_new_session=True,
            )
        except OSError as error:
            self._stderr.close()
            raise cannot_start(words, error) from None
        assert isinstance(self._process.stdout, io.FileIO)
        self.stdin, self.stdout, self.pid = (
            self._process.stdin,
            self._process.stdout,
            self._process.pid,
        )
        self._owner = os.getpid()
        weakref.finalize(self, _release, self._process, self._stderr, self._owner)

    @property
    def inherited(self) -> bool:
        """Whether we are a fork of the process that started this one."""
        return self._owner != os.getpid()

    def send(self, data: bytes) -> None:
        if self.stdin is None or self.stdin.closed:
            raise BrokenPipeError
        while data:
            data = data[self.stdin.write(data) :]

    def receive(self) -> bytes:
        return self.stdout.read(READ_BYTES)

    def wait(self) -> int:
        return self._process.wait()

    def cause_of_end(self) -> EngineDiedError:
        self.close()
        start = max(0, os.fstat(self._stderr.fileno()).st_size - _STDERR_TAIL_BYTES)
        self._stderr.seek(start)
        tail = self._stderr.read(_STDERR_TAIL_BYTES)
        return error_from_exit(self.wait(), tail.decode(errors="replace"))

    def close(self) -> None:
        if not self.inherited:
            _end(self._process, _EXIT_GRACE_SECONDS)

    def kill(self) -> None:
        _end(self._process, 0)


def _end(process: "subprocess.Popen[bytes]", grace: float) -> None:
    try:
        if process.stdin:
            process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(grace)
    finally:
        if process.returncode is None:
            if sys.platform == "win32":
                process.kill()
            else:
                # The whole group, since the command may be a script that runs the engine.
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _release(process: "subprocess.Popen[bytes]", stderr: IO[bytes], owner: int) -> None:
    if owner == os.getpid():
        _end(process, 0)
    for file in (process.stdin, process.stdout, stderr):
        if file:
            file.close()


class Connection:
    """A TCP connection to `outflank serve`."""

    def __init__(self, address: str | tuple[str, int], timeout: float | None) -> None:
        host, port = _split_address(address) if isinstance(address, str) else address
        self._name = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        try:
            self._socket = socket.create_connection((host, port), timeout)
        except OSError as error:
            raise EngineError(
                f"cannot connect to {self._name}: {error.strerror or error}"
            ) from None
        weakref.finalize(self, self._socket.close)
        self._owner = os.getpid()
        self._socket.settimeout(None)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # A search may be silent for long, so only probes can tell that the server's machine has
        # gone. These notice it within about a minute.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for name, value in (("TCP_KEEPIDLE", 30), ("TCP_KEEPINTVL", 10), ("TCP_KEEPCNT", 3)):
            if hasattr(socket, name):
                self._socket.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)

    def send(self, data: bytes) -> None:
        self._socket.sendall(data)

    def receive(self) -> bytes:
        try:
            return self._socket.recv(READ_BYTES)
        except OSError:
            return b""

    def cause_of_end(self) -> EngineDiedError:
        return EngineDiedError(f"the connection to {self._name} was lost")

    def close(self) -> None:
        if self._owner == os.getpid():
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)


def _split_address(address: str) -> tuple[str, int]:
    host, _, port = address.removeprefix("tcp://").rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise InputError(f"{address!r} is not HOST:PORT", "bad_address")
    return host.strip("[]"), int(port)
