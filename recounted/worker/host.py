"""A worker's start: import the libraries once, then do jobs, or fork a process for each."""

import atexit
import gc
import importlib
import os
import shutil
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from recounted.worker import children, job, link, seeds, tracebacks, watch
from recounted.worker.messages import Done, Started
from recounted.worker.processes import Channel, end_process_tree

LONGEST_REQUEST = 1 << 16  # bytes


def main() -> None:
    """Take the build's process id, a role ("compute" or "draw"), a mode, and the libraries to import.

    In the mode "fork", each request names more libraries and brings a connection. In "work", jobs come by the pipes.
    """
    build, role, mode, *libraries = sys.argv[1:]
    # A script's prints go to the terminal and it has no input, so our channel leaves those descriptors.
    incoming, outgoing = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):  # by whole lines, or those of scripts that run at once would be mixed
        stream.reconfigure(line_buffering=True, write_through=False)  # type: ignore[union-attr]
    for hooks in (watch, seeds, children):
        hooks.install()
    _import(["recounted.worker.figures"] * (role == "draw") + libraries)
    if mode == "work":
        threading.Thread(target=_end_with, args=[int(build)], daemon=True).start()
        _work(incoming, outgoing)
    if role == "draw":
        sys.modules["recounted.worker.figures"].warm_up()
    atexit.unregister(shutil.rmtree)  # matplotlib's stand-in for its cache folder must outlive each script
    _fork_for_each(socket.socket(fileno=incoming))


def _import(libraries: list[str]) -> None:
    gc.disable()  # nothing that is imported now will ever be garbage
    for name in libraries:
        with suppress(Exception):  # the script will meet the same fault, at its own line
            importlib.import_module(name)
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


def _end_with(build: int) -> None:
    """No script, and no child of one, may outlive the build."""
    if sys.platform == "win32":
        import _winapi

        _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, build), _winapi.INFINITE)
    while sys.platform != "win32" and os.getppid() == build:
        time.sleep(0.2)
    end_process_tree(os.getpid())


def _fork_for_each(control: socket.socket) -> None:
    running: set[int] = set()
    try:
        while (request := socket.recv_fds(control, LONGEST_REQUEST, 1))[0]:
            _import(request[0].decode().split()[1:])
            running = {process for process in running if not os.waitpid(process, os.WNOHANG)[0]}
            for connection in request[1]:
                if not (process := os.fork()):
                    os.setpgid(0, 0)  # so that it can be ended with all its children
                    control.close()
                    os.set_inheritable(connection, False)
                    _work(connection, os.dup(connection))
                running.add(process)
                os.close(connection)
    finally:
        for process in running:  # the build has gone, however it went
            with suppress(OSError):
                os.kill(process, signal.SIGKILL)
            end_process_tree(process)
        os._exit(0)


def _work(incoming: int, outgoing: int) -> None:
    channel, process = Channel(incoming, outgoing), os.getpid()
    try:
        while True:
            channel.send(Started(process, list(link.libraries_read)))
            task, libraries, is_shared = channel.recv()
            _import(libraries)
            try:
                done = job.run(task, channel, is_shared=is_shared)
            except Exception as error:
                done = Done(None, [tracebacks.our_own(error, task)])
            if os.getpid() != process:
                break  # the script forked by itself, and this is its child
            channel.send(done)
            if not done.is_reusable:
                break
    finally:
        os._exit(0)  # the script has been ended already
