"""Run a compiled page with one set of values. Each tag fails alone, so one run reports every fault."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from jinja2 import Template, TemplateError, Undefined
from jinja2.runtime import Macro

from recounted.base import limits
from recounted.base.faults import Mistake, suggestion
from recounted.template.compiler import PageTemplate
from recounted.template.controls import Controlled, control
from recounted.template.filters import FUNCTIONS, refuse_rounding, settled
from recounted.template.operations import compare, computable, unpacked
from recounted.template.printed import FAILED, NOTHING, Comparison, Condition, Knob, Output, Printed, TypedEnds
from recounted.template.shown import Joined, Listing, Prose, Writer
from recounted.template.tables import table
from recounted.values.formatting import is_number

Later = Callable[[], Any]
ReadListing = Callable[[str, str, TypedEnds | None], str]
# What an operator or a filter can make of the author's data.
DATA_ERRORS = (ArithmeticError, AssertionError, AttributeError, LookupError, MemoryError, NameError, RecursionError)
DATA_ERRORS += (TemplateError, TypeError, ValueError)  # type: ignore[assignment]


class Echo(Exception):
    """A failure that only follows from a fault which is already reported. It is also the value of a failed `set`."""


class _Stop(Exception):
    """A fault after which the page's other tags cannot be run."""


def run(page: PageTemplate, values: Mapping[str, Any], are_whole: bool, writer: Writer, listing: ReadListing) -> Output:
    """`are_whole` is false after a fault in a values.py, when a missing name proves nothing."""
    page.run = state = Run(page, values, are_whole, writer, listing)
    try:
        steps = [step.partition(":") for step in page.page.render().split()] if page.page else []
    except _Stop as stop:
        return Output([], [], list(page.imports), [*page.faults, stop.args])
    finally:
        page.run = None  # the template is kept, and must not keep the values
    printed = [state.printed[int(index)] for _, _, index in steps if index]
    faults = [*page.faults, *state.faults]
    return Output([int(step) for step, _, _ in steps], printed, list(page.imports), faults, state.conditions())


class Run:
    """What the compiled code calls. `tag` is always a tag's number."""

    def __init__(
        self, page: PageTemplate, values: Mapping[str, Any], are_whole: bool, writer: Writer, listing: ReadListing
    ) -> None:
        self.printed: list[Printed] = []
        self.faults: dict[tuple[int, str], None] = {}
        self._page, self._values, self._writer, self._read_listing = page, values, writer, listing
        self._are_whole = are_whole
        self._functions = FUNCTIONS | {"listing": self._listing, "table": table, "control": control}
        self._arguments: dict[str, list[str]] = {}  # of the macro being entered: the values that each came from
        self._compared: list[tuple[str, Any, Any]] = []
        self._outcomes: dict[tuple[int, int, tuple[str, ...]], list[str]] = {}  # of conditions
        self._has_failed = False
        self._tag = self._caller = self._turns = self._macro_depth = 0

    def conditions(self) -> list[Condition]:
        found = self._outcomes.items()
        return [Condition(tag, caller, list(names), "".join(each)) for (tag, caller, names), each in found if names]

    # Whole tags

    def quote(self, tag: int, typed: str, names: list[str], value: Later) -> str:
        with self._alone(tag, f"cannot show {{{{ {typed} }}}}: "):
            if isinstance(result := value(), Prose):
                return self._step(tag, NOTHING) + result.steps
            if isinstance(result, Controlled):
                knob = Knob(result.function, result.key, self._writer.text(result.label))
                return self._step(tag, self._writer.printed(result.value, typed, names).but(control=knob))
            return self._step(tag, self._writer.printed(result, typed, names))
        return self._step(tag, FAILED)

    def claim(
        self,
        tag: int,
        typed: str,
        standard_form: str,
        givens: list[Any],
        has_or: bool,
        names: list[str],
        operands: list[tuple[str, Later]],
        test: Later,
    ) -> str:
        self._compared = []
        with self._alone(tag):
            holds = test()
            if not (isinstance(holds, bool) or is_number(holds)) or holds != holds:
                raise Mistake(f"the claim {typed} is not true or false; compare something, or use all(…) or any(…)")
            if not holds:
                raise Mistake(f"the claim {typed} is false{_describe(operands)}; rewrite the sentence around it")
            comparisons: list[Comparison] = []
            with suppress(OverflowError):  # an integer beyond any float
                for sign, *sides in [] if has_or else self._compared:  # one side of an `or` need not hold as shown
                    typed_sides = [float(side) for side in sides if side in givens or -side in givens]
                    comparisons.append(Comparison(sign, float(sides[0]), float(sides[1]), typed_sides))
            return self._step(tag, Printed("claim", typed, names, standard_form, comparisons=comparisons))
        return self._step(tag, NOTHING)

    def refuse(self, tag: int, message: str) -> str:
        self.faults[tag, message] = None
        return self._step(tag, FAILED)

    def test(self, tag: int, names: list[str], test: Later, follows_another: bool) -> bool:
        if not (follows_another and self._has_failed):
            with self._alone(tag):
                holds, caller = bool(computable(test())), self._caller if self._macro_depth else tag
                self._outcomes.setdefault((tag, caller, tuple(names)), []).append(str(int(holds)))
                return holds
        return False

    def items(self, tag: int, items: Later, shape: Any) -> list[Any]:
        with self._alone(tag):
            if not isinstance(source := items(), Iterable):
                raise Mistake(f"a loop needs a list, not {source!r}")
            return [unpacked(item, shape) for item in source if self._count_turn()]
        return []

    def assign(self, tag: int, value: Later, shape: Any) -> Any:
        with self._alone(tag):
            return unpacked(value(), shape)
        return self.echo(shape)

    def imported(self, tag: int, path: str) -> Template | None:
        self._tag = tag
        self._count_turn()
        return self._page.imports[path]

    def echo(self, shape: Any = None) -> Any:
        return Echo if shape is None else list(map(self.echo, shape))

    # Parts of expressions

    def look_up(self, name: str, local: Any) -> Any:
        if local is Echo:
            raise Echo
        if not isinstance(local, Undefined):
            return local
        if local._undefined_hint:  # a macro's missing argument, or a name that an imported file lacks
            raise Mistake(f"{name!r} was not given or not imported")
        if name in self._values:
            return self._values[name]
        if not self._are_whole:
            raise Echo
        if name in ("round", "format", "str"):
            refuse_rounding()
        if name == "claim":
            raise Mistake("claim takes one test and stands alone, as in {{ claim(a < b) }}")
        hint = suggestion(name, [*self._values, *self._functions]) if len(self.faults) < limits.SUGGESTIONS else ""
        raise Mistake(f"unknown name {name!r}{hint or '; give it a value in values.py'}")

    def function(self, name: str, local: Any) -> Any:
        """A value cannot be called, so one named `max` leaves max(…) its meaning."""
        is_ours = name in self._functions and not isinstance(local, Macro)
        return self._functions[name] if is_ours else self.look_up(name, local)

    def call(self, function: Any, sources: Later, arguments: list[Any], named: dict[str, Any]) -> Any:
        if isinstance(function, Macro):
            return self._call_macro(function, sources(), arguments, named)
        if function == self._listing:
            return function(*arguments, **named)
        if function is control:
            return control(dict(sources()), self._values, *arguments, **named)
        if function is table:
            made = table(dict(sources()), self._values, *arguments, **named)
            self._count_turn(sum(map(len, made.rows)))
            return made
        if not callable(function) or isinstance(function, Iterable):  # Jinja's `loop` is both
            raise Mistake("a page cannot call the author's functions; compute the result in values.py")
        return settled(function(*map(computable, arguments), **named))

    def compare(self, left: Any, steps: list[tuple[str, Later]]) -> bool:
        for sign, operand in steps:
            right = operand()
            if is_number(left) and is_number(right):
                self._compared.append((sign, left, right))
            if not compare(sign, left, left := right):
                return False
        return True

    def or_undefined(self, value: Later) -> Any:
        with suppress(Mistake):
            return value()
        return Undefined()

    def too_deep(self) -> None:
        raise Mistake("it is too long or too deeply nested; compute it in values.py")

    def origins(self, parts: list[tuple[Any, str, str]]) -> list[str]:
        found: list[str] = []
        for shadow, name, path in parts:
            roots = shadow if isinstance(shadow, list) else [name] if name in self._values else []
            found += [root + path for root in roots]
        return list(dict.fromkeys(found))

    def argument(self, name: str, of_default: list[str]) -> list[str]:
        return self._arguments.get(name, of_default)

    def _call_macro(self, macro: Macro, sources: list[Any], arguments: list[Any], named: dict[str, Any]) -> Prose:
        self._count_turn()
        if self._macro_depth >= limits.NESTING:
            raise _Stop(self._tag, f"macros call each other deeper than the limit of {limits.NESTING}")
        parameters = dict(enumerate(macro.arguments)) | {name: name for name in macro.arguments}
        self._arguments = {}
        for key, names in sources:
            parameter = parameters.get(key, "varargs" if isinstance(key, int) else "kwargs")
            self._arguments.setdefault(parameter, []).extend(names)
        self._caller = self._caller if self._macro_depth else self._tag
        self._macro_depth += 1
        try:
            return Prose(macro(*arguments, **named))
        finally:
            self._macro_depth -= 1

    def _listing(self, path: Any = None, name: Any = "", *more: Any, _typed_ends: Any = None) -> Listing:
        path = self._writer.plain(path) if isinstance(path, Joined) else path
        if more or not (isinstance(path, str) and isinstance(name, str)):
            raise Mistake('write listing("path/from/content.py", "name"), or leave out the name for the whole file')
        return Listing(self._read_listing(path, name, _typed_ends and TypedEnds(*_typed_ends)))

    @contextmanager
    def _alone(self, tag: int, introduction: str = "") -> Iterator[None]:
        """Note a failure as this tag's fault, and go on."""
        self._tag, self._has_failed = tag, False
        try:
            yield
        except (Echo, Mistake, *DATA_ERRORS) as error:
            self._has_failed = True
            reason = str(error) if isinstance(error, Mistake) else f"{type(error).__name__}: {error}"
            if not isinstance(error, Echo):
                self.faults[tag, reason if reason.startswith("unknown name") else introduction + reason] = None

    def _step(self, tag: int, printed: Printed) -> str:
        self.printed.append(printed)
        return f" {2 * tag + 1}:{len(self.printed) - 1} "

    def _count_turn(self, count: int = 1) -> bool:
        self._turns += count
        if self._turns > limits.LOOP_TURNS:
            raise _Stop(self._tag, f"loops and macros turn more than the limit of {limits.LOOP_TURNS:,} times")
        return True


def _describe(operands: list[tuple[str, Later]]) -> str:
    parts = {}
    for spelling, value in operands:
        with suppress(Echo, Mistake, *DATA_ERRORS):  # a part that `and` never reached
            text = repr(value())
            parts[spelling] = f"{spelling} = {text if len(text) <= 80 else text[:80] + '…'}"
    return f" ({', '.join(parts.values())})" if parts else ""
