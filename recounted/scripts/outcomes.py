"""One script's outcome: from the cache while all that it looked at is unchanged, or else from a worker."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from recounted.base.faults import Fault, Mistake, has_error
from recounted.base.paths import from_root
from recounted.cache.digests import fingerprint
from recounted.cache.memo import UNKNOWABLE, Cache, Entry
from recounted.cache.records import pack, unpack
from recounted.scripts.inputs import Inputs
from recounted.scripts.progress import Progress
from recounted.scripts.sources import heavy_imports
from recounted.scripts.workers import NoWorker, Workers
from recounted.worker.messages import Done, GetBlob, Job, PutBlob, ReadValue

DIED = "the script's process ended without a result: a crash in native code, os._exit, or too little memory"
NO_WORKER = "Recounted could not start a process for this script, through no fault of the script; see any message above"

Read = Callable[[str], Any]  # answers ReadValue


@dataclass(frozen=True)
class Outcome:
    result: Any  # None after an error. Each byte string in it has become the name of a blob
    faults: list[Fault]
    reads: dict[str, Any]  # the values that it asked for, in order, and the answers
    entry: Entry = field(repr=False)


@dataclass(frozen=True)
class _Stored:
    result: Any
    faults: list[Fault]
    reads: dict[str, Any]


class Outcomes:
    """Serves one build, in all its passes. Any thread may call it."""

    def __init__(self, cache: Cache, workers: Workers, progress: Progress) -> None:
        self._cache, self.workers, self._progress = cache, workers, progress
        self._earlier: dict[str, Entry] = {}  # by slot. Even what is never cached need not run twice in one build
        self.written: set[str] = set()
        self.run_count = self.interruptions = 0
        # A preview shows a live figure's opening setting first, and has the others drawn afterwards.
        self.may_put_off = self.has_put_off = False

    def find(self, job: Job, read: Read) -> Outcome | None:
        for entry in self._candidates(slot_of(job), _key_of(job)):
            stored = unpack(_Stored, self._cache.get(entry.result))
            # In the order of their reading, so that no step runs which the script would no longer ask for.
            if all(_attempt(read, name) == answer for name, answer in stored.reads.items()):
                self._cache.keep(slot_of(job), entry)
                return Outcome(stored.result, stored.faults, stored.reads, entry)
        return None

    def _candidates(self, slot: str, key: str) -> Iterator[Entry]:
        if (earlier := self._earlier.get(slot)) and earlier.key == key:
            knowable = {probe: answer for probe, answer in earlier.answers.items() if probe != UNKNOWABLE}
            yield from [earlier] * self._cache.holds(knowable)
        yield from self._cache.find(slot, key)

    def compute(self, job: Job, read: Read) -> Outcome:
        if job.settings and self.may_put_off:
            self.has_put_off = True
            return Outcome(None, [], {}, Entry("", "", {UNKNOWABLE: ""}, set(), set()))
        cache, file, inputs = self._cache, file_of(job), Inputs(job.root)
        reads: dict[str, Any] = {}
        blobs: set[str] = set()

        def hold(data: bytes) -> str:
            blobs.add(name := cache.hold(data))
            return name

        def answer(message: Any) -> Any:
            match message:
                case ReadValue(name):
                    found = _attempt(read, name)
                    reads[name] = str(found) if isinstance(found, Mistake) else found
                    return found
                case GetBlob(name):
                    return cache.get(name)
                case PutBlob(data):
                    return hold(data)
            return inputs.take(message)

        with self._progress.running(file, is_script=job.kind != "attribute" and not job.settings):
            try:
                done, libraries_read = self.workers.run(job, libraries_of(job), answer, inputs.has_changed)
            except NoWorker:
                done, libraries_read = Done(None, [Fault(file, 0, NO_WORKER)]), {}
        is_overtaken = not done and inputs.has_changed()
        done = done or Done(None, [Fault(file, 1, DIED)])
        followed = inputs.finish(cache.outputs())
        cache.note_outputs(slot_of(job), followed.outputs)
        self.written |= followed.written
        self.run_count, self.interruptions = self.run_count + 1, self.interruptions + is_overtaken
        if followed.uncached_because and not has_error(done.faults):
            self._progress.uncached[file] = followed.uncached_because

        is_cached = not (followed.uncached_because or done.faults)
        answers = libraries_read | followed.answers | ({} if is_cached else {UNKNOWABLE: ""})
        stored = _Stored(_with_blobs(done.result, hold), done.faults, reads)
        entry = Entry(_key_of(job), hold(pack(stored)), answers, blobs, set(), is_dear=is_cached)
        cache.keep(slot_of(job), entry)
        if not is_overtaken:
            self._earlier[slot_of(job)] = entry
        return Outcome(stored.result, stored.faults, reads, entry)


def _attempt(read: Read, name: str) -> Any:
    try:
        return read(name)
    except Mistake as mistake:
        return mistake


def _with_blobs(result: Any, hold: Callable[[bytes], str]) -> Any:
    """Move byte strings to blobs, so that large ones are read only when needed."""
    if isinstance(result, bytes):
        return hold(result)
    if isinstance(result, dict):
        return {key: _with_blobs(item, hold) for key, item in result.items()}
    return [_with_blobs(item, hold) for item in result] if isinstance(result, list | tuple) else result


def libraries_of(job: Job) -> list[str]:
    return heavy_imports(job.path, [os.path.join(job.root, "content"), job.folder, os.path.dirname(job.path)])


def file_of(job: Job) -> str:
    return from_root(job.path, job.root)


def slot_of(job: Job) -> str:
    settings = [f"{'drawn' if job.limits else 'measured'} from {job.settings[0][0]}"] if job.settings else []
    return " ".join([job.kind, file_of(job), *job.attribute, *settings, "for", job.page])


def _key_of(job: Job) -> str:
    """Neither this nor the slot says where the project is, so that a checkout of it can find the same entries."""
    return fingerprint(replace(job, root="", path=file_of(job), folder=from_root(job.folder, job.root)))
