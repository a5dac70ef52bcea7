"""Checks the names that a strategy takes from its domain."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from refold.languages.rps.module import File, Module
from refold.languages.source import Fault, Span, counted, did_you_mean, line_number
from refold.planning.strips import Domain
from refold.planning.vocabulary import Vocabulary
from refold.primitives.natives import builtin
from refold.terms.term import is_constructor


class Call(NamedTuple):
    name: str
    arity: int
    file: File
    span: Span
    """Of the name."""


def open_calls(module: Module) -> Iterator[Call]:
    """The calls of what neither `.rps` nor the strategy defines, also in the files it imports."""
    defined = {*module.program.functions, *module.program.data, *module.broken}
    for file in module.files:
        equations = (located for f in file.functions.values() for _, located in f.equations)
        for located in equations:
            body = located.declaration.right
            for part in body.walk() if body else []:
                name = part.term.head
                if isinstance(name, str) and name not in defined and not builtin(name):
                    yield Call(name, len(part.term.args), file, part.root.shifted(located.start))


def name_faults(module: Module, domain: Domain) -> list[Fault]:
    """Those in an imported file are marked at the imports, by the first of them."""
    if module.faults:  # a failed import might have defined anything
        return []
    arities = Vocabulary(domain).arities
    own, imported = [], []
    for call in open_calls(module):
        if call.name in arities and arities[call.name] != call.arity:
            wanted = counted(arities[call.name], "argument")
            code, message = "arity", f"`{call.name}` takes {wanted}, not {call.arity}"
        elif call.name not in arities and _is_meant_for_domain(call.name, arities):
            hint = did_you_mean(call.name.lower(), [*arities, *module.program.functions])
            problem = f"is not defined, and the domain `{domain.name}` has no such name"
            code, message = "unknown-name", f"`{call.name}` {problem}{hint}"
        else:
            continue
        if call.file is module.file:
            own.append(Fault(call.span, code, message))
        else:
            line = line_number(call.file.text, call.span.start)
            where = f"on line {line} of {posixpath.basename(call.file.path)}"
            imported.append(Fault(_import_of(call.file, module), code, f"{where}, {message}"))
    return sorted([*own, *imported[:1]], key=lambda fault: fault.span)


def _is_meant_for_domain(name: str, arities: dict[str, int]) -> bool:
    """A constructor needs no declaration. But `Load` is a slip for the action `load`."""
    return not is_constructor(name) or name.lower() in arities


def _import_of(file: File, module: Module) -> Span:
    """The file's own import, or the first one if it comes through another."""
    imports = dict(module.file.imports)
    return imports.get(file.path, module.file.imports[0][1]).head
