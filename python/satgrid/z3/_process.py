"""The one `satgrid smt` that all solvers of this interpreter take turns with."""

from __future__ import annotations

import atexit
import os
import subprocess
import threading

from .._command import find_command
from ._sorts import Z3Exception

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

_END = b"end-of-reply\n"
# So much fits in a pipe, so writing it cannot wait for the replies to be read.
_PIPE_BYTES = 4096


class Process:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """After a fork, the child process is the parent's."""
        self.lock = threading.RLock()
        self.owner: Any = None
        self._child: subprocess.Popen[bytes] | None = None

    def stop(self) -> None:
        child, self._child, self.owner = self._child, None, None
        if child:
            child.kill()
            child.wait()

    def forget_if_dead(self) -> None:
        """A Ctrl-C in a terminal reaches the child too, even while it is idle."""
        if self._child and self._child.poll() is not None:
            self.stop()

    def ask(self, commands: list[str]) -> str:
        """The replies to `commands`. Whatever interrupts this ends the process, so none is left searching."""
        try:
            reply = self._exchange("\n".join([*commands, '(echo "end-of-reply")\n']).encode())
        except BaseException:
            self.stop()
            raise
        if reply.startswith('(error "'):
            self.stop()
            raise Z3Exception(reply.split("\n")[0].partition(": ")[2].removesuffix('")'))
        return reply

    def _exchange(self, request: bytes) -> str:
        if not self._child:
            pipe = subprocess.PIPE
            self._child = subprocess.Popen([find_command(), "smt"], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._child.stdin and self._child.stdout
        if len(request) <= _PIPE_BYTES:
            _write(self._child.stdin, request)
        else:
            threading.Thread(target=_write, args=(self._child.stdin, request), daemon=True).start()
        reply = bytearray()
        while not reply.endswith(_END):
            more = os.read(self._child.stdout.fileno(), 1 << 16)
            if not more:
                raise Z3Exception(f"satgrid ended with the status {self._child.wait()}")
            reply += more
        return reply[: -len(_END)].decode().strip()


def _write(pipe: IO[bytes], request: bytes) -> None:
    try:
        pipe.write(request)
        pipe.flush()
    except OSError:
        # The reader finds that the process has ended, and says so.
        return


PROCESS = Process()
atexit.register(PROCESS.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=PROCESS.forget)
