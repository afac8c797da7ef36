"""Single measurements: a command's time, its peak memory, and the time from a save to the served result."""

import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

PATIENCE = 120  # seconds
WARMING = 3  # seconds between starting a preview and beginning to write
LOCAL = build_opener(ProxyHandler({}))


def seconds_to_run(command: str, root: Path) -> float:
    time.sleep(0.1)  # let the last tool's processes finish ending
    start = time.perf_counter()
    done = subprocess.run(command, shell=True, cwd=root, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(f"{command}: {done.stderr[-1500:]}{done.stdout[-1500:]}")
    return seconds


def peak_megabytes(command: str, root: Path) -> float:
    """Return the largest resident size of any one process. Watching costs time, so this run is not a timed one."""
    process = subprocess.Popen(command, shell=True, cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0.0
    while process.poll() is None:
        peak = max(peak, largest_process(process.pid))
        time.sleep(0.005)
    return peak


def largest_process(pid: int) -> float:
    """Return the highest resident size so far, in MB, of a process and its descendants."""
    sizes = [0.0]
    with suppress(OSError):
        sizes += [int(size) / 1024 for size in re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())]
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            sizes += [largest_process(int(child)) for child in children.read_text().split()]
    return max(sizes)


@contextmanager
def previewing(command: str, root: Path, page: str) -> Iterator[tuple[str, int]]:
    """Start a preview, and give the page's address and the process's id once the page is served."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    quiet = subprocess.DEVNULL
    server = subprocess.Popen(command.format(port=port).split(), cwd=root, stdout=quiet, stderr=quiet, process_group=0)
    try:
        wait_until(lambda: bool(fetch(f"http://127.0.0.1:{port}/{page}")))
        time.sleep(WARMING)
        yield f"http://127.0.0.1:{port}/{page}", server.pid
    finally:
        os.killpg(server.pid, signal.SIGINT)
        server.wait()


def fetch(address: str) -> str:
    try:
        with LOCAL.open(address, timeout=PATIENCE) as response:
            return str(response.read().decode())
    except OSError, HTTPException:
        return ""


def fetch_figure(page: str, number: int) -> str:
    found = re.findall(r'<img[^>]* src="([^"]*\.svg)"', fetch(page))
    return fetch(urljoin(page, found[number])) if found else ""


def wait_until(is_done: Callable[[], bool]) -> None:
    """Looking takes a core from the tool, so the pauses grow with the wait. They add at most a thirtieth to it."""
    start = time.monotonic()
    while not is_done():
        if (waited := time.monotonic() - start) > PATIENCE:
            raise SystemExit("the preview never showed the edit")
        time.sleep(max(0.004, waited / 30))
