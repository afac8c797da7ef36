"""Slips in a project's template that Jinja lets pass, and that would leave a page blank or unchanged."""

from collections.abc import Iterator
from html.parser import HTMLParser

from jinja2 import Environment, nodes

from recounted.base.faults import Fault, Refusal, suggestion


def check_template(environment: Environment, name: str) -> None:
    assert environment.loader
    source, file, _ = environment.loader.get_source(environment, name)
    if faults := [*_left_open(environment, source, str(file)), *_unknown_blocks(environment, name, str(file))]:
        raise Refusal(*faults)


def _left_open(environment: Environment, source: str, file: str) -> Iterator[Fault]:
    lines = [""] * (source.count("\n") + 2)  # the HTML alone, on its own lines
    for first, kind, text in environment.lex(source):
        for number, line in enumerate(text.split("\n") if kind == "data" else (), first):
            lines[number] += line
    (parser := HTMLParser()).feed("\n".join(lines[1:]))
    if parser.rawdata.startswith("<!--"):
        yield Fault(file, parser.getpos()[0], "this comment never ends; close it with -->")
    elif element := parser.cdata_elem:  # type: ignore[attr-defined, unused-ignore]
        last = max(number for number, text in enumerate(lines) if f"<{element}" in text.lower())
        yield Fault(file, last, f"this <{element}> never ends; close it with </{element}>")


def _unknown_blocks(environment: Environment, name: str, file: str) -> Iterator[Fault]:
    own, *above = _lineage(environment, name)
    known = {block.name for template in above for block in template.find_all(nodes.Block)}
    called = {attribute.attr for attribute in own.find_all(nodes.Getattr)}  # as in self.name()
    for block in own.body if above else ():
        if isinstance(block, nodes.Block) and block.name not in known | called:
            hint = suggestion(block.name, known) or f"; the blocks are {', '.join(sorted(known))}"
            yield Fault(file, block.lineno, f"no template that this extends has a block {block.name!r}{hint}")


def _lineage(environment: Environment, name: str) -> Iterator[nodes.Template]:
    """Yield a template, and each that it extends by a typed name."""
    assert environment.loader
    visited = set()
    while name not in visited:
        visited.add(name)
        source, file, _ = environment.loader.get_source(environment, name)
        yield (template := environment.parse(source, name, file))
        if (extends := template.find(nodes.Extends)) and isinstance(extends.template, nodes.Const):
            name = environment.join_path(extends.template.value, name)
