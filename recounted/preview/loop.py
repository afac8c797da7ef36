"""Build, wait for a save, and build again."""

import gc
import importlib
import math
import os
import sys
import time
import webbrowser
from contextlib import closing, suppress

from recounted.base.faults import Refusal, has_error
from recounted.build import report
from recounted.build.changes import Ledger, compare
from recounted.build.stages import render_pages, run_stages, write_documents
from recounted.cache import probes
from recounted.cache.memo import Cache
from recounted.cache.store import DamagedCache
from recounted.preview.server import HOST, Server, Snapshot, start_server
from recounted.preview.watcher import Watcher
from recounted.project.pages import Project, read_source
from recounted.scripts.pool import Pool
from recounted.scripts.progress import Progress
from recounted.scripts.runner import Runner
from recounted.site.documents import Document
from recounted.site.layouts import Layouts

SETTLE_SECONDS = 0.3  # after an edited page is shown, the wait before the rest of the site follows
LOADED_ON_DEMAND = ("recounted.checks.prose", "recounted.template.run", "recounted.site.templates")


def serve(root: str, port: int | None) -> None:
    server = start_server(port)
    address = f"http://{HOST}:{server.server_port}/"
    report.say(f"Previewing at {address} (Ctrl-C to stop)")
    if sys.stdout.isatty() and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()):
        webbrowser.open(address)
    gc.set_threshold(200_000)
    preview = _Preview(root, server)
    try:
        preview.run()
    except KeyboardInterrupt:
        return
    finally:
        preview.pool.close()
    report.say("The installed libraries have changed; starting again.")
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:], "--port", str(server.server_port)])


class _Preview:
    def __init__(self, root: str, server: Server) -> None:
        self.pool = Pool()
        self._server, self._cache = server, Cache(root)
        self._project: Project | None = None
        self._documents: dict[str, Document] = {}
        self._shown: Ledger = {}
        self._is_overtaken = False
        self._watcher = Watcher(root, self._overtake)

    def run(self) -> None:
        """Return only when this process's own code is out of date."""
        self._build_all()
        for module in LOADED_ON_DEMAND:
            importlib.import_module(module)
        for role in ("compute", "draw"):
            self.pool.workers.warm(role)
        is_settled = True
        while True:
            patience = 0 if self._is_overtaken else math.inf if is_settled else SETTLE_SECONDS
            changed = self._watcher.wait(patience, self._cache.outputs())
            if is_settled := not self._show_edited_page(changed):
                if probes.toolchain() != self._cache.stamp[1]:
                    return
                self._build_all()

    def _overtake(self) -> None:
        """A save to the code ends the running scripts, one of which may never end by itself."""
        if self.pool.workers.is_busy:
            self._is_overtaken = True
            self.pool.workers.interrupt()

    def _show_edited_page(self, changed: set[str]) -> bool:
        """Take one edited text through the stages ahead of the rest, however large the site. Return whether it was."""
        project, cache = self._project, self._cache
        if not (project and self._server.snapshot.files and len(changed) == 1):
            return False
        edited = [source for source in project.sources.values() if os.path.normpath(source.path) in changed]
        if not edited:
            return False
        cache.look_again()
        with suppress(Refusal, DamagedCache), closing(Progress()) as progress:
            source = read_source(cache, edited[0].page, edited[0].language)
            project.sources[source.file] = source
            runner = Runner(project, cache, self.pool, progress)
            self._documents |= write_documents([source], project, runner, cache)
            layouts = Layouts(project, self._documents, cache)
            files, faults = render_pages([source], project, self._documents, layouts, runner, cache)
            if not has_error(faults):
                last = self._server.snapshot
                others = [fault for fault in last.faults if fault.file != source.file]
                self._server.show(Snapshot(last.files | self._contents(files), others + faults))
                self._watcher.expect(cache.seen, is_whole=False)
                return True
        return False

    def _build_all(self) -> None:
        started, progress, cache = time.perf_counter(), Progress(), self._cache
        self._is_overtaken, self._project = False, None
        cache.look_again()
        try:
            with closing(progress):
                self._project, self._documents, site = run_stages(cache, self.pool, progress, is_preview=True)
            if has_error(site.faults):
                raise Refusal(*site.faults)
            self._server.show(Snapshot(self._contents(site.files), site.faults))
            changes, self._shown = compare(self._shown, site, cache)
        except Refusal as refusal:
            if not self._is_overtaken:
                self._server.show(Snapshot(self._server.snapshot.files, refusal.faults))
                report.show_faults(refusal.faults)
        except DamagedCache:
            self._cache = Cache(cache.root, fresh=True)
            self._build_all()
            return
        else:
            report.show_faults(site.faults)
            report.show_changes(changes)
            work = report.work_done(progress, site.script_count)
            report.say(f"Built in {time.perf_counter() - started:.2f} s: {work}.")
            cache.drop_unused()
        self._watcher.expect(cache.seen, is_whole=True)
        cache.save()

    def _contents(self, files: dict[str, str]) -> dict[str, tuple[str, bytes]]:
        """Return each file's bytes. Those already served are shared, so a rebuild does not double the memory."""
        served = self._server.snapshot.files
        return {
            path: served[path] if path in served and served[path][0] == blob else (blob, self._cache.get(blob))
            for path, blob in files.items()
        }
