"""Serve the last good site from memory, on loopback, and tell open pages when it changes."""

import json
import mimetypes
import re
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from recounted.base.faults import Fault, Refusal
from recounted.base.text import nfc
from recounted.cache.digests import digest

HOST = "127.0.0.1"
USUAL_PORTS = range(8000, 8050)
CLIENT, EVENTS = "/.recounted/client.js", "/.recounted/events"
CLIENT_CODE = (Path(__file__).parent / "client.js").read_bytes()
WAITING = b'<!doctype html><html lang="en"><title>Recounted</title><body><p>No build has succeeded yet.</p></body>'
DOCTYPE = re.compile(rb"(\s*<!doctype[^>]*>)?(\s*<html[^>]*>)?(\s*<head\b[^>]*>)?", re.IGNORECASE)
HEARTBEAT = 15  # seconds; writing is how a closed tab is noticed


@dataclass(frozen=True)
class Snapshot:
    files: dict[str, tuple[str, bytes]] = field(default_factory=dict)  # the digest and the contents, by path
    faults: list[Fault] = field(default_factory=list)
    status: str = ""  # of the scripts that are taking long

    def look_up(self, address: str) -> tuple[int, str, bytes]:
        """Return the status, name and contents of what an address shows."""
        name = nfc(unquote(address)).removeprefix("/")
        name += "index.html" if name[-1:] in ("", "/") else ""
        if name in self.files:
            return 200, name, self.files[name][1]
        if f"{name}/index.html" in self.files:
            return 302, name, b""
        return (404, "404.html", self.files["404.html"][1]) if self.files else (503, "index.html", WAITING)


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there, it would let a second preview take a busy port

    def __init__(self, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.snapshot = Snapshot()
        self.changed = threading.Condition()

    def show(self, **news: Any) -> None:
        """Replace some fields of the snapshot."""
        with self.changed:
            if any(getattr(self.snapshot, name) != value for name, value in news.items()):
                self.snapshot = replace(self.snapshot, **news)
                self.changed.notify_all()


def start_server(port: int | None) -> Server:
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            server = Server(candidate)
        except (OSError, OverflowError) as error:
            reason = getattr(error, "strerror", None) or error
            continue
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return server
    raise Refusal(Fault("--port", 0, f"cannot listen on port {candidate}: {reason}; choose another"))


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        # Another site could point its own name at loopback, and so read drafts.
        if self.headers.get("Host", HOST).rsplit(":", 1)[0] not in (HOST, "localhost"):
            self._send(403, "refusal.txt", b"The preview answers to 127.0.0.1 and localhost only.")
        elif address.path == CLIENT:
            self._send(200, CLIENT, CLIENT_CODE)
        elif address.path == EVENTS and self.command == "GET":
            self._send_events(parse_qs(address.query).get("page", ["/"])[0])
        else:
            status, name, body = self.server.snapshot.look_up(address.path)
            if name.endswith(".html") and not name.startswith("assets/"):
                # It comes first, where nothing that the page leaves open can swallow it, and it hears every error.
                start = DOCTYPE.match(body).end()  # type: ignore[union-attr]
                client = f'<script src="{CLIENT}" data-version="{digest(body)}"></script>'
                body = body[:start] + client.encode() + body[start:]
            self._send(status, name, body, address._replace(path=address.path + "/").geturl())

    do_HEAD = do_GET

    def _send(self, status: int, name: str, body: bytes, redirect: str = "") -> None:
        kind = "text/javascript" if name.endswith((".js", ".mjs")) else mimetypes.guess_type(name)[0] or ""
        self.send_response(status)
        self.send_header(
            "Content-Type", f"{kind}; charset=utf-8" if "text/" in kind else kind or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if name.startswith("assets/") else "no-store")
        if status == 302:
            self.send_header("Location", redirect)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def _send_events(self, page: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Connection", "close")
        self.end_headers()
        while True:
            snapshot = self.server.snapshot
            status, _, body = snapshot.look_up(page)
            # Assets carry their hash in their address, so the page's own bytes tell of every change.
            news = {
                "version": digest(body),
                "exists": status == 200,
                "isBuilt": bool(snapshot.files),
                "status": snapshot.status,
                "errors": [str(fault) for fault in snapshot.faults if fault.is_error],
                "warnings": [str(fault) for fault in snapshot.faults if not fault.is_error],
            }
            self.wfile.write(f"retry: 300\ndata: {json.dumps(news)}\n\n".encode())
            with self.server.changed:
                if self.server.snapshot is snapshot:
                    self.server.changed.wait(HEARTBEAT)
