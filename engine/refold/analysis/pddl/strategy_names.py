"""Checks the names that a strategy takes from its domain.

load(c, s)          `load` takes 3 arguments, not 2
lode(c, place, s)   `lode` is not defined, and the domain `rocket` has no such name
"""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from refold.languages.rps.module import File, Module
from refold.languages.source import Fault, Span, counted, did_you_mean, line_number
from refold.planning.strips import Domain
from refold.planning.vocabulary import OWN, Vocabulary
from refold.primitives.registry import builtin
from refold.terms.term import is_constructor


class Call(NamedTuple):
    """A call in a strategy, or in a file that it imports."""

    name: str
    arity: int
    file: File
    span: Span
    """Where its name stands."""


def open_calls(module: Module, vocabulary: Vocabulary | None = None) -> Iterator[Call]:
    """The calls of what neither `.rps` nor the strategy defines, also in the files it imports.

    A name of the vocabulary counts even if a built-in has it too, since it hides that built-in.
    """
    defined = {*module.program.functions, *module.program.data, *module.broken}
    of_domain = vocabulary.arities if vocabulary else {}
    for file in module.files:
        equations = (located for f in file.functions.values() for _, located in f.equations)
        for located in equations:
            body = located.declaration.right
            if body is None:
                continue
            for part in body.walk():
                name = part.term.head
                if not isinstance(name, str) or name in defined:
                    continue
                if name in OWN or name in of_domain or not builtin(name):
                    yield Call(name, len(part.term.args), file, part.root.shifted(located.start))


def name_faults(module: Module, domain: Domain) -> list[Fault]:
    """The calls that do not fit the domain. Of those in imported files, only the first is given."""
    if module.faults:  # a failed import might have defined anything
        return []
    vocabulary = Vocabulary(domain)
    arities = vocabulary.arities
    own, imported = [], []
    for call in open_calls(module, vocabulary):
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
    """Whether an unknown name is a fault. A constructor is none, but `Load` for `load` is."""
    return not is_constructor(name) or name.lower() in arities


def _import_of(file: File, module: Module) -> Span:
    """The file's own import, or the first one if it comes through another."""
    imports = dict(module.file.imports)
    return imports.get(file.path, module.file.imports[0][1]).head
