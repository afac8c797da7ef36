"""What running a page's tags gives."""

import re
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Comparison:
    """Two numbers that a claim compared. A side that was typed in the claim is a given."""

    sign: str  # Jinja's name for it, such as "gt"
    left: float
    right: float
    givens: list[float]


@dataclass(frozen=True)
class Knob:
    """What makes a value a control: the argument of a live function that it sets."""

    function: str
    key: str
    label: str
    widest: str = ""  # of its texts, at any setting


@dataclass(frozen=True)
class Printed:
    """One `{{ … }}`, as it came out once."""

    kind: str  # "number", "numbers", "text", "claim", "listing", "table" or "nothing"
    expression: str = ""
    names: list[str] = field(default_factory=list)  # the values that it rests on, such as "fit.slope"; none for a given
    text: str = ""  # as the language writes it; a claim's test in a standard form; a listing's language and code
    plain: str = ""  # as an address writes it
    full: str = ""  # unrounded, as the language writes it
    value: Any = None  # unrounded, in JSON's types
    comparisons: list[Comparison] = field(default_factory=list)
    rows: list[list[Printed]] = field(default_factory=list)  # of a table, the headings first
    in_table: str = ""  # "label" or "cell", for each of those
    control: Knob | None = None
    track: str = ""  # if it follows a live function: a digest of all that it is at every setting

    def but(self, **changes: Any) -> Printed:
        """`dataclasses.replace` takes five times as long, which tells over thousands of settings."""
        copy = object.__new__(Printed)
        vars(copy).update(vars(self), **changes)
        return copy


NOTHING = Printed("nothing")
FAILED = Printed("text", text="…")  # holds a faulty value's place, so that the text around it reads as it should


@dataclass(frozen=True)
class Condition:
    """A test of values, in an `if` or a `for`."""

    tag: int
    caller: int  # the tag that called its macro; outside a macro, the tag itself
    names: list[str]
    outcomes: str  # "1" or "0" for each time that it ran


@dataclass(frozen=True)
class Output:
    """Tags are numbered through the page and then through each of `imports`, with one number spare after each file."""

    steps: list[int]  # in reading order: 2n is the prose before tag n, and 2n + 1 is tag n
    printed: list[Printed]  # one for each odd step
    imports: list[str]  # the files of macros, from content/
    faults: list[tuple[int, str]]  # each with its tag's number
    conditions: list[Condition] = field(default_factory=list)


@dataclass(frozen=True)
class TypedEnds:
    """Of a path that holds values: what the author typed before the first and after the last."""

    before: str
    after: str


def shared_name(name: str, language: str) -> str:
    """`label.en` in English and `label.vi` in Vietnamese are one value."""
    return ".".join(part for part in name.split(".") if part != language)


def root_of(name: str) -> str:
    """Return "fit" for "fit.slope" or "fit[]"."""
    return re.split(r"[.\[]", name)[0]
