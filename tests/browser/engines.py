"""Debian's WebKit and Firefox, which Playwright cannot drive. Both take WebDriver's commands, by different roads."""

import base64
import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from harness import wait_for

PROGRAMS = {"webkit": ["WebKitWebDriver", "xvfb-run"], "firefox": ["firefox-esr"]}
# WebKit's address for each command that Firefox takes by name.
PATHS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "TakeScreenshot": "screenshot",
}


class Window:
    def __init__(self, send):
        self.send = send

    def run(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def until(self, expression):
        return wait_for(lambda: self.run(expression), 30)

    def screenshot(self):
        return base64.b64decode(self.send("TakeScreenshot", full=False))

    def click(self, selector, at=(0.5, 0.5)):
        """Click with the mouse, at these shares of the element's width and height."""
        box = self.run(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        move = {"type": "pointerMove", "x": int(box["x"] + at[0] * box["width"])}
        move["y"] = int(box["y"] + at[1] * box["height"])
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def press(self, key):
        steps = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def connect(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection(("127.0.0.1", port), timeout=120)


@contextmanager
def running(command, home):
    """Run a program with a home of its own, and end it with all its children."""
    env = {"HOME": str(home), "PATH": os.environ["PATH"], "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit(home):
    port, fetch = free_port(), build_opener(ProxyHandler({})).open

    def ask(path, body):
        data = None if path.endswith("screenshot") else json.dumps(body).encode()
        try:
            return json.load(fetch(f"http://127.0.0.1:{port}/{path}", data, timeout=120))
        except HTTPError as error:
            raise RuntimeError(error.read()) from None

    with running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], home):
        wait_for(lambda: connect(port)).close()
        session = ask("session", {"capabilities": {}})["value"]["sessionId"]
        yield Window(lambda command, **body: ask(f"session/{session}/{PATHS[command]}", body)["value"])


@contextmanager
def firefox(home):
    """Debian has no geckodriver, so speak Marionette: each message is its length, a colon and JSON."""
    port = free_port()
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')

    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def send(command, **body):
        message = json.dumps([0, 0, f"WebDriver:{command}", body]).encode()
        line.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        if error:
            raise RuntimeError(error)
        return result.get("value")

    command = ["firefox-esr", "--headless", "--marionette", "--profile", home]
    with running(command, home), wait_for(lambda: connect(port)) as line, line.makefile("rb") as stream:
        receive()  # its greeting
        send("NewSession")
        yield Window(send)
