"""Remember each result with its key and with every probe made while computing it; reuse it while all still hold."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from recounted.cache import digests, probes, store
from recounted.cache.digests import digest, fingerprint
from recounted.cache.probes import Probe, Prober
from recounted.cache.records import pack, unpack

TORN = "torn"  # no probe gives this answer: it stands for two that differed within one build
UNKNOWABLE: Probe = ("unknowable", "")  # whatever rests on this is computed again in every build
# How many of scripts' earlier results are kept: for one script, in all, and in bytes.
SPARES_EACH, SPARES, SPARE_BYTES = 4, 2000, 1_000_000_000


class Entry(NamedTuple):
    key: str
    result: str  # a blob
    answers: dict[Probe, str]
    blobs: set[str]  # the result, and those that it names
    slots: set[str]  # the entries that it was made from
    is_dear: bool = False  # whether it is worth keeping once it is out of use


class Cache:
    """One project's cache. A slot holds the entry in use; dear ones that it held before are kept as spares."""

    def __init__(self, root: str, *, fresh: bool = False) -> None:
        self.root = root
        self._store = store.Store(root)
        self._lock = threading.Lock()
        self.stamp = (root, probes.toolchain())
        self._load(fresh=fresh)
        self.look_again()

    def _load(self, *, fresh: bool) -> None:
        index = self._store.read_index()
        # These two outlive upgrades and --fresh: they say what happened, and stand in for no computation.
        self.last_shown: dict[str, Any] = index.get("shown", {})
        self._outputs: dict[str, list[str]] = index.get("outputs", {})
        self._store.trusts_disk = index.get("stamp") == self.stamp and not fresh
        index = index if self._store.trusts_disk else {}
        self._entries = {slot: Entry._make(row) for slot, row in index.get("entries", {}).items()}
        self._spares = [(slot, Entry._make(row)) for slot, row in index.get("spares", [])]  # the newest first
        digests.known.update(index.get("digests", {}))
        self._saved = self._state()

    def catch_up(self) -> None:
        """Take over what another process has saved since this one did."""
        if self._store.has_other_index():
            self._load(fresh=False)

    def look_again(self) -> None:
        """Start a build: forget what was seen of the files."""
        self.prober = Prober(self.outputs())
        self._traces = [_new_trace()]
        self.began_empty = not self._entries

    def changed_probes(self) -> set[Probe]:
        """Return those of the result being computed that now answer otherwise."""
        prober, answers = Prober(self.outputs()), self._traces[-1].answers
        return {probe for probe, old in answers.items() if probe != UNKNOWABLE and prober.ask(probe) != old}

    def edited_since(self, slot: str, suffix: str) -> list[str]:
        """Return the files of one kind whose contents differ from those that a slot's entry rests on."""
        answers = self._entries.get(slot, _new_trace()).answers
        read = (probe for probe in answers if probe[0] == "contents" and probe[1].endswith(suffix))
        return [probe[1] for probe in read if self.prober.ask(probe) != answers[probe]]

    def start_over(self) -> None:
        """Forget all that the result being computed has seen."""
        self.prober, self._traces[-1] = Prober(self.outputs()), _new_trace()

    @property
    def seen(self) -> dict[Probe, str]:
        """Everything that this build rests on so far."""
        return {probe: answer for probe, answer in self._traces[0].answers.items() if probe != UNKNOWABLE}

    def ask(self, kind: str, subject: str) -> str:
        answer = self.prober.ask((kind, subject))
        self._rest_on({(kind, subject): answer})
        return answer

    def read(self, path: str) -> bytes:
        self._rest_on({("presence", path): probes.presence(path)})
        with open(path, "rb") as file:
            data = file.read()
        self._rest_on({("contents", path): digest(data)})
        return data

    def items(self, folder: str) -> dict[str, probes.Item]:
        self.ask("sources", folder)
        return self.prober.sources(folder)

    def item(self, folder: str, name: str) -> probes.Item | None:
        self.ask("entry", f"{folder}/{name}")
        return self.prober.items(folder).get(name)

    def put(self, data: bytes) -> str:
        """Keep a blob for the result being computed, and return its name."""
        name = self.hold(data)
        self._traces[-1].blobs.add(name)
        return name

    def get(self, name: str) -> bytes:
        return self._store.get(name)

    def memo[Record](self, kind: type[Record], slot: str, key: Any, compute: Callable[[], Record]) -> Record:
        """Return `compute()`, which must depend only on `key` and on what it asks of this cache."""
        if entry := next(self.find(slot, key := fingerprint(key)), None):
            self.use(slot, entry)
            return unpack(kind, self.get(entry.result))
        self._traces.append(_new_trace())
        try:
            result = compute()
        finally:
            self.use(slot, trace := self._traces.pop())
        blob = self.put(pack(result))
        self.keep(slot, trace._replace(key=key, result=blob, blobs=trace.blobs | {blob}))
        return result

    def use(self, slot: str, entry: Entry) -> None:
        """Make the result being computed rest on all that `entry` rests on."""
        self._rest_on(entry.answers)
        self._traces[-1].blobs.update(entry.blobs)
        self._traces[-1].slots.update(entry.slots, [slot])

    # The next six leave the trace alone, so any thread may call them.

    def hold(self, data: bytes) -> str:
        return self._store.put(data)

    def holds(self, answers: dict[Probe, str]) -> bool:
        return all(probe != UNKNOWABLE and self.prober.ask(probe) == answer for probe, answer in answers.items())

    def find(self, slot: str, key: str) -> Iterator[Entry]:
        """Yield the slot's entries that have this key, and whose probes all hold."""
        if (entry := self._entries.get(slot)) and entry.key == key and self.holds(entry.answers):
            yield entry
        yield from (
            spare for place, spare in self._spares if place == slot and spare.key == key and self.holds(spare.answers)
        )

    def keep(self, slot: str, entry: Entry) -> None:
        with self._lock:
            old, self._entries[slot] = self._entries.get(slot), entry
            if old is not entry and (entry.is_dear or (old and old.is_dear)):
                retired = [(slot, old)] if old and old.is_dear else []
                self._spares = retired + [spare for spare in self._spares if spare[1] is not entry]

    def note_outputs(self, slot: str, paths: list[str]) -> None:
        if paths or slot in self._outputs:
            self._outputs[slot] = paths

    def outputs(self) -> set[str]:
        """Return the files that scripts wrote when they last ran."""
        return {path for paths in list(self._outputs.values()) for path in paths}

    def drop_unused(self) -> None:
        """After a whole, good build: retire the entries that it did not use."""
        with self._lock:
            unused = [(slot, self._entries.pop(slot)) for slot in self._entries.keys() - self._traces[0].slots]
            self._spares = [(slot, entry) for slot, entry in unused if entry.is_dear] + self._spares
            self._outputs = {slot: paths for slot, paths in self._outputs.items() if slot in self._entries}

    def save(self) -> None:
        with self._lock:
            if self._saved == self._state():
                return
            live = self._traces[0].blobs.union(*(entry.blobs for entry in self._entries.values()))
            self._spares = list(self._spares_that_fit(live))
            self._saved = self._state()
            index = {
                "stamp": self.stamp,
                "entries": {slot: tuple(entry) for slot, entry in self._entries.items()},
                "spares": [(slot, tuple(entry)) for slot, entry in self._spares],
                "shown": self.last_shown,
                "outputs": dict(self._outputs),
                "digests": {path: known for path, known in list(digests.known.items()) if os.path.exists(path)},
            }
            self._store.write(index, live)

    def _spares_that_fit(self, live: set[str]) -> Iterator[tuple[str, Entry]]:
        """Add their blobs to `live`."""
        room, counts = SPARE_BYTES, Counter[str]()
        for slot, entry in self._spares[:SPARES]:
            counts[slot] += 1
            if counts[slot] <= SPARES_EACH and (size := sum(map(self._store.size, entry.blobs - live))) <= room:
                room -= size
                live |= entry.blobs
                yield slot, entry

    def _state(self) -> list[Any]:
        return [dict(self._entries), self._spares, self.last_shown, dict(self._outputs), dict(digests.known)]

    def _rest_on(self, answers: dict[Probe, str]) -> None:
        known = self._traces[-1].answers
        for probe, answer in answers.items():
            if known.setdefault(probe, answer) != answer:
                known[probe] = TORN


def _new_trace() -> Entry:
    return Entry("", "", {}, set(), set())
