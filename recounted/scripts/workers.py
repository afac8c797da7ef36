"""The processes in which scripts run. They start only when one must, and may serve many builds."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any
lazy from multiprocessing.connection import Client, Listener

from recounted.cache.probes import FIXED_ENVIRONMENT, PACKAGE, Probe, Prober
from recounted.worker.messages import Done, Job, OpenDoor
from recounted.worker.processes import Channel, end_process_tree

# The package is found where this process found it, and its neighbours stay off the import path.
START = (
    f"import sys; sys.path.insert(0, {os.path.dirname(PACKAGE)!r}); import recounted; del sys.path[0]; "
    "from recounted.worker.host import main; main()"
)
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

Answer = Callable[[Any], Any]  # gives the reply to a worker's message


class NoWorker(Exception):
    """A process ended before it was given its script."""


def can_fork() -> bool:
    """macOS cannot fork safely, and Windows not at all."""
    return sys.platform == "linux" and not os.environ.get("RECOUNTED_NO_FORK")


@dataclass(eq=False)
class _Worker:
    role: str
    channel: Channel
    popen: subprocess.Popen[bytes] | None = None  # unless a host forked it
    is_used: bool = False

    def close(self) -> None:
        self.channel.close()
        if self.popen:
            end_process_tree(self.popen.pid)
            self.popen.wait()


class Workers:
    """Where forking is safe, one host for each role imports the libraries and forks for each script.

    Elsewhere each script starts a new Python, except that figures take turns in a few.
    """

    def __init__(self) -> None:
        # Nothing waits for a figure, so figures can queue. A script that others may wait for has a thread at once.
        self.queue = ThreadPoolExecutor(CORES + can_fork())  # a spare one keeps the cores busy between forks
        self.threads, self.cores = ThreadPoolExecutor(sys.maxsize), threading.Semaphore(max(CORES, 2))
        self._hosts: dict[str, tuple[subprocess.Popen[bytes], socket.socket]] = {}
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._running: dict[int, Callable[[], bool]] = {}  # by process: whether its work is already out of date
        self._libraries_read: dict[Probe, str] = {}
        self._lock = threading.RLock()
        self._is_closed = False

    def warm(self, role: str, libraries: Iterable[str]) -> None:
        """Have the libraries imported before a script needs them."""
        with self._lock:
            if can_fork():
                self._request(role, libraries, [])
            else:
                # A worker that is drawing will be free again. One that is computing will not.
                at_hand = [*self._idle, *self._busy] if role == "draw" else self._idle
                wanted = (CORES if role == "draw" else 1) - sum(worker.role == role for worker in at_hand)
                self._idle += [self._new_worker(role, libraries) for _ in range(wanted)]

    def retire_if_stale(self, prober: Prober) -> None:
        """Libraries read files as they load, such as the user's styles, and would not read them again."""
        with self._lock:
            if any(prober.ask(probe) != answer for probe, answer in self._libraries_read.items()):
                self._retire()

    def run(
        self, job: Job, libraries: list[str], answer: Answer, is_overtaken: Callable[[], bool]
    ) -> tuple[Done | None, dict[Probe, str]]:
        """Return how the job ended, or None if its process died; and what the libraries read as they loaded."""
        is_shared = job.kind == "attribute" or (job.kind == "figure" and not can_fork())
        worker, done = self._take(role_of(job.kind), libraries, is_shared), None
        try:
            started = worker.channel.recv()
        except EOFError, OSError:
            self._give_back(worker, is_reusable=False)
            raise NoWorker from None
        with self._lock:
            for probe in started.libraries_read - self._libraries_read.keys():
                self._libraries_read[probe] = Prober().ask(probe)
            read = {probe: self._libraries_read[probe] for probe in started.libraries_read}
            self._running[started.process] = is_overtaken
        try:
            if not self._is_closed:
                done = _converse(worker.channel, (job, libraries, is_shared), answer)
        finally:
            with self._lock:
                del self._running[started.process]
                if not done:
                    end_process_tree(started.process)
                self._give_back(worker, is_reusable=bool(done and done.is_reusable))
        return done, read

    def end_overtaken(self) -> None:
        """End each script whose code or data has been saved since it read them: it may never end by itself."""
        for process, is_overtaken in list(self._running.items()):
            if is_overtaken():
                end_process_tree(process)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for threads in (self.queue, self.threads):
                threads.shutdown(wait=False, cancel_futures=True)
            for process in self._running:
                end_process_tree(process)
            self._retire()

    def _retire(self) -> None:
        while self._idle:
            self._idle.pop().close()
        while self._hosts:
            host, control = self._hosts.popitem()[1]
            end_process_tree(host.pid)
            control.close()
            host.wait()
        self._libraries_read = {}

    def _take(self, role: str, libraries: list[str], is_shared: bool) -> _Worker:
        with self._lock:
            if self._is_closed:
                raise NoWorker
            fit = [worker for worker in self._idle if worker.role == role and (is_shared or not worker.is_used)]
            self._busy.add(worker := fit[-1] if fit else self._new_worker(role, libraries))
            self._idle = [other for other in self._idle if other is not worker]
            return worker

    def _give_back(self, worker: _Worker, *, is_reusable: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if is_reusable and not self._is_closed:
                worker.is_used = True
                self._idle.append(worker)
            else:
                worker.close()

    def _new_worker(self, role: str, libraries: Iterable[str]) -> _Worker:
        if can_fork():
            ours, theirs = socket.socketpair()
            with ours, theirs:
                self._request(role, libraries, [theirs.fileno()])
                return _Worker(role, Channel(os.dup(ours.fileno()), os.dup(ours.fileno())))
        popen = _start([role, "work", *libraries], subprocess.PIPE, subprocess.PIPE)
        assert popen.stdin and popen.stdout
        with popen.stdin, popen.stdout:
            return _Worker(role, Channel(os.dup(popen.stdout.fileno()), os.dup(popen.stdin.fileno())), popen)

    def _request(self, role: str, libraries: Iterable[str], connections: list[int]) -> None:
        if role not in self._hosts or self._hosts[role][0].poll() is not None:
            ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._hosts[role] = (_start([role, "fork"], theirs.fileno(), subprocess.DEVNULL), ours)
        with suppress(OSError):  # a host that has died closes the connection, and so gives NoWorker
            socket.send_fds(self._hosts[role][1], [" ".join(["import", *libraries]).encode()], connections)


def role_of(kind: str) -> str:
    return "draw" if kind == "figure" else "compute"


def _start(arguments: list[str], stdin: int, stdout: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-c", START, str(os.getpid()), *arguments],
        stdin=stdin,
        stdout=stdout,
        env=os.environ | FIXED_ENVIRONMENT,
        start_new_session=True,  # Ctrl-C reaches the build alone, which then ends its workers
    )


def _converse(connection: Any, reply: Any, answer: Answer) -> Done | None:
    with ExitStack() as doors:
        while True:
            try:
                connection.send(reply)
                message = connection.recv()
            except EOFError, OSError:
                return None
            if isinstance(message, Done):
                return message
            reply = doors.enter_context(_door(answer)) if isinstance(message, OpenDoor) else answer(message)


@contextmanager
def _door(answer: Answer) -> Iterator[tuple[Any, bytes]]:
    """Answer a script's child processes as the script is answered. Give the address and the key that they need."""

    def serve(child: Any) -> None:
        with child, suppress(EOFError, OSError):
            _converse(child, answer(child.recv()), answer)

    def admit() -> None:
        while is_open:
            with suppress(EOFError, OSError):  # a pool may end its worker at any moment
                threading.Thread(target=serve, args=[listener.accept()], daemon=True).start()
        listener.close()

    is_open, key = True, os.urandom(20)
    listener = Listener(backlog=128, authkey=key)
    address = listener.address
    threading.Thread(target=admit, daemon=True).start()
    try:
        yield address, key
    finally:
        is_open = False
        with suppress(EOFError, OSError):
            Client(address).close()  # only to wake it
