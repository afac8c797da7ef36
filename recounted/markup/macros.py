"""TeX macros that last: `\\newcommand` and its kin.

They are expanded here, since math-core's own have no optional argument, cannot stand in text, and hold no values.
"""

import re
from collections import deque
from dataclasses import dataclass

from recounted.base import limits
from recounted.markup.spans import MARKER
from recounted.markup.tex import BadTeX

DEFINERS = r"(?:(?:new|renew|provide)command|DeclareMathOperator|g?def|let)"
DEFINITION = re.compile(rf"\\{DEFINERS}(?![a-zA-Z])")
WORD = re.compile(r"\\[a-zA-Z]+")
TOKEN = re.compile(rf"{WORD.pattern}|\\.|#[#\d]|\ufdd0[a-z]\d+\ufdd1|(?s:.)")
COMMENT = re.compile(r"(\\.)|(?:(?<=#\d)|(?<![\d\ufdd1]))%.*")  # after a number, % is left for tex.py to refuse
AS_BUILT_IN = "\ufdd5"  # before a command that \let has taken: no later definition changes it
# TeX takes a macro for one argument, however long it is. So after these it is put in braces.
ARGUMENTS = {
    **dict.fromkeys(("^", "_", r"\sqrt", r"\hat", r"\widehat", r"\bar", r"\overline", r"\underline", r"\vec"), 1),
    **dict.fromkeys((r"\tilde", r"\widetilde", r"\dot", r"\ddot", r"\mathbf", r"\boldsymbol", r"\bm", r"\mathrm"), 1),
    **dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\binom", r"\overset", r"\underset", r"\stackrel"), 2),
}
Tokens = list[str]


@dataclass(frozen=True)
class Macro:
    body: Tokens
    parameters: int = 0
    default: Tokens | None = None  # of the first, if that is optional


def expand(tex: str, macros: dict[str, Macro]) -> str:
    """Return a formula without its macros. What it defines is added to `macros`. Its lines keep their numbers."""
    if not (DEFINITION.search(tex) or any(command in macros for command in re.findall(r"\\[a-zA-Z]+|\\.", tex))):
        return tex
    return _Expansion(tex, macros).run()


class _Expansion:
    def __init__(self, tex: str, macros: dict[str, Macro]) -> None:
        self._macros, self._done = macros, Tokens()
        self._pending = deque(TOKEN.findall(COMMENT.sub(r"\1", tex)))
        self._room = limits.NESTING * limits.FORMULA_CHARACTERS  # for tokens that are put back, to be read again

    def run(self) -> str:
        while self._pending:
            token = self._pending.popleft()
            if DEFINITION.fullmatch(token):
                self._define(token)
            elif token in self._macros:
                self._call(token, self._macros[token])
            else:
                self._done.append(token)
                if token in ARGUMENTS and self._room > 0:  # with no room left, the formula is too long anyway
                    self._brace_arguments(ARGUMENTS[token])
        pairs = zip(self._done, [*self._done[1:], ""], strict=False)
        spaced = (token + " " * bool(WORD.search(token) and following[:1].isalpha()) for token, following in pairs)
        return "".join(spaced).replace(AS_BUILT_IN, "")

    def _call(self, name: str, macro: Macro) -> None:
        arguments = []
        if macro.default is not None:
            given = self._optional()
            arguments.append(macro.default if given is None else given)
        while len(arguments) < macro.parameters:
            arguments.append(self._argument(f"{name} needs {macro.parameters} argument(s)"))
        by_token = {f"#{number}": argument for number, argument in enumerate(arguments, 1)} | {"##": ["#"]}
        body = [part for token in macro.body for part in by_token.get(token, [token])]
        if len(body) >= self._room:
            self._macros[name] = Macro([])  # one fault is enough, and each takes long to find
            raise self._fault(f"{name} expands without end, or past the limit of a formula; does it use itself?")
        self._put_back(body)

    def _put_back(self, tokens: Tokens) -> None:
        self._room -= len(tokens) + 1
        self._pending.extendleft(reversed(tokens))

    def _brace_arguments(self, count: int) -> None:
        taken = Tokens()
        for _ in range(count):
            if self._next() == "{":
                taken += ["{", *self._argument(""), "}"]
            elif (macro := self._macros.get(self._next())) and not macro.parameters:
                taken += ["{", self._pending.popleft(), "}"]
            elif self._next().isalnum():
                taken.append(self._pending.popleft())
        self._put_back(taken)

    def _define(self, definer: str) -> None:
        usage = f"write {definer}" + {"\\let": "\\new\\old", "\\def": "\\name#1{…}"}.get(definer, "{\\name}{…}")
        star = "*" * self._takes("*")
        name = "".join(self._argument(usage)).strip()
        if not re.fullmatch(r"\\(?:[a-zA-Z]+|.)", name):
            raise self._fault(f"{name} cannot be defined: a name is a backslash and letters; {usage}")
        if definer == r"\let":
            self._takes("=")
            old = "".join(self._argument(usage))
            self._macros[name] = self._macros.get(old, Macro([AS_BUILT_IN + old]))
            return
        parameters, default = self._parameters(definer, usage)
        typed = self._argument(usage)
        body = [" " if token == "\n" else token for token in typed]
        self._done += ["\n"] * typed.count("\n")
        if definer == r"\DeclareMathOperator":
            body = [rf"\operatorname{star}", "{", *body, "}"]
        if unknown := [token for token in body if re.fullmatch(r"#\d", token) and int(token[1]) > parameters]:
            raise self._fault(f"{name} uses {unknown[0]}, but has {parameters} argument(s); give their number, as [2]")
        if definer != r"\providecommand" or name not in self._macros:
            self._macros[name] = Macro(body, parameters, default)

    def _parameters(self, definer: str, usage: str) -> tuple[int, Tokens | None]:
        if definer.endswith("def"):
            count = 0
            while self._takes(f"#{count + 1}"):
                count += 1
            typed, default = str(count), None
        else:
            typed, default = "".join(self._optional() or "0").strip(), self._optional()
        if not re.fullmatch(r"\d", typed) or (definer.endswith("def") and self._next() != "{"):
            raise self._fault(usage)
        return int(typed), default

    def _next(self) -> str:
        """Return the next token that is no space, and leave it."""
        while self._pending and self._pending[0].isspace():
            self._done += ["\n"] * (self._pending.popleft() == "\n")
        return self._pending[0] if self._pending else ""

    def _takes(self, token: str) -> bool:
        return self._next() == token and bool(self._pending.popleft())

    def _optional(self) -> Tokens | None:
        return self._up_to("]") if self._takes("[") else None

    def _argument(self, if_missing: str) -> Tokens:
        if self._next() in ("", "}"):
            raise self._fault(if_missing)
        return self._up_to("}") if self._takes("{") else [self._pending.popleft()]

    def _up_to(self, closer: str) -> Tokens:
        tokens, depth = Tokens(), 0
        while self._pending:
            if (token := self._pending.popleft()) == closer and not depth:
                return tokens
            depth += (token == "{") - (token == "}")
            tokens.append(token)
        raise self._fault(f"a {closer} is missing")

    def _fault(self, message: str) -> BadTeX:
        return BadTeX(f"bad TeX: {MARKER.sub('…', message)}", self._done.count("\n"))
