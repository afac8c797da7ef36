"""A worker's start: import the libraries once, then give each script a process of its own."""

import gc
import marshal
import os
import signal
import socket
import sys
import threading
import time
from typing import Any

from recounted.worker import job


def main() -> None:
    """Take a role ("compute" or "draw"), and a mode: "fork" for each connection sent, or "once" over the pipes."""
    (role, mode), parent = sys.argv[1:], os.getppid()
    # A script's prints go to the terminal and it has no input, so our channel leaves those descriptors.
    incoming, outgoing = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.argv[1:] = []
    gc.disable()  # nothing that is imported now will ever be garbage
    import numpy  # noqa: F401

    if role == "draw":
        from recounted.worker import figures

        if mode == "fork":
            figures.warm_up()
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    if mode == "fork":
        _fork_for_each(socket.socket(fileno=incoming))
    else:
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()
        _serve(incoming, outgoing)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _fork_for_each(control: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps
    try:
        while connections := socket.recv_fds(control, 1, 1)[1]:
            if os.fork() == 0:
                control.close()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                os.set_inheritable(connections[0], False)
                _serve(connections[0], connections[0])
            os.close(connections[0])
    finally:
        # The build has gone, however it went. No script may outlive it.
        os.killpg(0, signal.SIGKILL)


def _serve(incoming: int, outgoing: int) -> None:
    def send(message: Any) -> None:
        writer.write(marshal.dumps(message))
        writer.flush()

    def ask(name: str) -> Any:
        send(("read", name))
        return marshal.load(reader)

    try:
        with open(incoming, "rb", closefd=False) as reader, open(outgoing, "wb", closefd=False) as writer:
            send(("started", os.getpid()))
            send(("done", job.run(marshal.load(reader), ask)))
    finally:
        os._exit(0)  # a script's leftover threads must not keep the process alive
