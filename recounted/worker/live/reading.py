"""What `values.growth` is in another script, where `growth` is a live function."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from recounted.base.faults import Mistake
from recounted.values.live import Live
from recounted.worker import link


@dataclass
class Following:
    """The setting that a figure is being drawn for, and the fields that it has read, by their function's name."""

    setting: int | None = None  # the opening one
    fields: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


following = Following()
link.on_new_session.append(lambda: vars(following).update(vars(Following())))


class LiveResults:
    """Its own attributes are private, so that none hides a field."""

    def __init__(self, live: Live, blob: str, name: str = "") -> None:
        """Without a `name`, it stands still at the setting that it has."""
        self._live, self._blob, self._name = live, blob, name

    def __getattr__(self, field: str) -> Any:
        if field.startswith("_"):
            raise AttributeError(field)
        try:
            return self[field]
        except Mistake as mistake:
            raise AttributeError(f"{self._name or 'at(…)'}.{field}: {mistake}") from None

    def __getitem__(self, field: str) -> Any:
        live = self._live
        if field == "at" and live.member(field) == live.at:
            return lambda **arguments: LiveResults(live.at(**arguments), "")
        if not self._name:
            return live.member(field)
        if link.current().job.kind in ("values", "step"):
            advice = f"write {self._name}.at(…).{field} for one setting"
            raise Mistake(f"it changes with the controls, and a plain value would not follow; {advice}")
        following.fields[self._name].add(field)
        if len(following.fields) > 1 and link.current().job.kind == "figure":
            raise Mistake(f"a figure follows one live function, and this reads {' and '.join(following.fields)}")
        return live.results.read(field, live.setting if following.setting is None else following.setting)

    def __dir__(self) -> list[str]:
        return [*self._live.results.fields, *self._live.results.grid.controls]


def fields_read() -> dict[str, list[str]]:
    return {name: sorted(fields) for name, fields in following.fields.items()}


def passed_on(value: Any) -> str:
    """Return the blob of a live function that another script made; nothing for any other value."""
    return value._blob if type(value) is LiveResults else ""
