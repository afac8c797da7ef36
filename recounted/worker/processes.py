"""Talking to another process, and ending one."""

import os
import pickle
import signal
import struct
import subprocess
import sys
from contextlib import suppress
from typing import Any

LENGTH = struct.Struct("!Q")


class Channel:
    """Messages over two descriptors. It has no buffer and no lock, so a forked child can close it at any moment."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: Any) -> None:
        data = pickle.dumps(message, 5)
        view = memoryview(LENGTH.pack(len(data)) + data)
        while view:
            view = view[os.write(self._outgoing, view) :]

    def recv(self) -> Any:
        return pickle.loads(self._read(*LENGTH.unpack(self._read(LENGTH.size))))

    def close(self) -> None:
        os.close(self._incoming)
        os.close(self._outgoing)

    def _read(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not (more := os.read(self._incoming, min(size - len(data), 1 << 20))):
                raise EOFError
            data += more
        return data


def end_process_tree(leader: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
        else:
            os.killpg(leader, signal.SIGKILL)
