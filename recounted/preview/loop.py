"""Build, wait for a save, and build again."""

import math
import os
import subprocess
import sys
import threading
import time
import webbrowser
from contextlib import suppress

from recounted.base.faults import Fault, Refusal, has_error
from recounted.base.paths import from_root
from recounted.build import report
from recounted.build.builder import Builder, Built
from recounted.build.readiness import get_ready
from recounted.build.site import Site
from recounted.build.stages import Assembled, assemble_page
from recounted.cache import probes
from recounted.cache.probes import Probe, Prober
from recounted.cache.store import DamagedCache
from recounted.preview.rewording import reworded
from recounted.preview.server import HOST, Server, start_server
from recounted.preview.watcher import Watcher
from recounted.project.pages import Source, read_source
from recounted.scripts.workers import Workers
from recounted.site.addresses import page_path

SETTLE_SECONDS = 0.3  # after an edited page is shown, the wait before the rest of the site follows
GLANCE_SECONDS = 0.2  # between looks at the scripts that are running
PATIENCE = 1  # seconds before the page names one
RESTARTED = "RECOUNTED_RESTARTED"  # set for the next process, which must not open another tab


def serve(project: str, port: int | None) -> None:
    with Builder(project, is_preview=True) as builder:
        server = start_server(port)
        address = f"http://{HOST}:{server.server_port}/"
        report.say(f"Previewing at {address} (Ctrl-C to stop)")
        has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
        if sys.stdout.isatty() and has_desktop and not os.environ.get(RESTARTED):
            webbrowser.open(address)
        try:
            _Preview(builder, server).run()
        except KeyboardInterrupt:
            return
    report.say("The installed libraries have changed; starting again.")
    server.shutdown()
    server.server_close()
    restart([sys.executable, *sys.orig_argv[1:], "--port", str(server.server_port)])


def restart(command: list[str]) -> None:
    os.environ[RESTARTED] = "1"
    if sys.platform != "win32":
        os.execv(command[0], command)
    # There, execv quotes no path with spaces, and gives the terminal back to the shell.
    with suppress(KeyboardInterrupt):
        subprocess.run(command)


class _Preview:
    def __init__(self, builder: Builder, server: Server) -> None:
        self._builder, self._server = builder, server
        self._watcher = Watcher(builder.root, lambda: builder.cache.outputs())
        self._unsteady: set[Probe] = set()

    def run(self) -> None:
        """Return only when this process's own code is out of date."""
        threading.Thread(target=self._mind_scripts, args=[self._builder.workers], daemon=True).start()
        self._build_all(set())
        get_ready(with_theme=True)  # a build from the cache loads little, and the first save should not wait
        is_settled = True
        while True:
            changed = self._watcher.wait(math.inf if is_settled else SETTLE_SECONDS)
            if is_settled := not self._show_edited_page(changed):
                if probes.toolchain() != self._builder.cache.stamp[1]:
                    return
                self._build_all(changed)

    def _mind_scripts(self, workers: Workers) -> None:
        while True:
            time.sleep(GLANCE_SECONDS)
            workers.end_overtaken()
            self._server.show(status=self._builder.progress.status(PATIENCE))

    def _show_edited_page(self, changed: set[Probe]) -> bool:
        """Take one edited text through the stages ahead of the rest, however large the site. Return whether it was."""
        assembled, cache = self._builder.assembled, self._builder.cache
        if not (assembled and self._server.snapshot.files):
            return False
        edited = [source for source in assembled.project.sources.values() if changed == {("contents", source.path)}]
        with suppress(Refusal, DamagedCache):
            for old in edited:
                cache.look_again()
                new = read_source(cache, old.page, old.language)
                new = new._replace(front=new.front._replace(is_draft=old.front.is_draft))
                if self._show_rewording(old, new, assembled) or self._show_page(new, assembled):
                    self._watcher.expect(cache.seen, is_whole=False)
                    return True
        return False

    def _show_rewording(self, old: Source, new: Source, assembled: Assembled) -> bool:
        last, cache = self._server.snapshot, self._builder.cache
        path = page_path(old.page, old.language) + "index.html"
        # After an error, the page that is served is older than the old text.
        if has_error(last.faults) or not (html := reworded(last.files[path][1].decode(), old, new, assembled, cache)):
            return False
        assembled.project.update(new)
        self._server.show(files=last.files | self._contents({path: cache.put(html.encode())}))
        return True

    def _show_page(self, source: Source, assembled: Assembled) -> bool:
        last, outcomes = self._server.snapshot, self._builder.new_outcomes()
        outcomes.may_put_off = True  # the whole site follows
        files, faults = assemble_page(source, assembled, self._builder.cache, outcomes)
        if has_error(faults):
            return False
        others = [fault for fault in last.faults if fault.file != source.file]
        self._server.show(files=last.files | self._contents(files), faults=others + faults)
        return True

    def _build_all(self, changed: set[Probe]) -> None:
        def show(built: Built) -> None:
            if has_error(built.faults):
                self._server.show(faults=(faults := built.faults + self._blame(changed, built.faults)))
                report.show_faults(faults)
                return
            self._server.show(files=self._contents(built.site.files), faults=built.faults)
            report.show_faults(built.faults)
            report.show_changes(built.take_changes())
            work = report.work_done(builder.progress, built.site.script_count)
            report.say(f"Built in {time.perf_counter() - started:.2f} s: {work}.")

        def show_meanwhile(site: Site) -> None:
            self._server.show(files=self._contents(site.files), faults=site.faults)

        started, builder = time.perf_counter(), self._builder
        builder.build_and(show, meanwhile=show_meanwhile)
        # If it was refused, nothing says which of its probes were unsteady.
        unsteady = builder.assembled.unsteady if builder.assembled else builder.cache.changed_probes()
        self._watcher.expect(builder.cache.seen | self._excuses(unsteady))
        if builder.assembled:
            builder.assembled.runner.warm()

    def _excuses(self, unsteady: set[Probe]) -> dict[Probe, str]:
        """What changes under two builds in a row is the scripts' own doing, and must not start a third."""
        repeated, self._unsteady = unsteady & self._unsteady, unsteady
        prober = Prober(self._builder.cache.outputs())
        return {probe: prober.ask(probe) for probe in repeated}

    def _blame(self, changed: set[Probe], faults: list[Fault]) -> list[Fault]:
        """A bad cell in a CSV fails in a script, which may not say what it was reading."""
        saved = {from_root(path, self._builder.root) for kind, path in changed if kind in ("contents", "matches")}
        if has_error(self._server.snapshot.faults) or saved & {fault.file for fault in faults}:
            return []
        return [Fault(file, 0, "the build has failed since this was saved", is_error=False) for file in sorted(saved)]

    def _contents(self, files: dict[str, str]) -> dict[str, tuple[str, bytes]]:
        """Return each file's bytes. Those already served are shared, so a rebuild does not double the memory."""
        served = self._server.snapshot.files
        return {
            path: served[path] if path in served and served[path][0] == blob else (blob, self._builder.cache.get(blob))
            for path, blob in files.items()
        }
