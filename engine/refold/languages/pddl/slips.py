"""One error for each slip, out of all that reading has found wrong.

A slip of syntax garbles the rest of its section. So a section gets one such error and no other,
and the names that it may have been meant to declare go unchecked in the rest of the file.

A *slip* is one mistake in typing. If `(:predicates (claer ?x))` has one, each use of `clear` is a
mismatch, but the only error is at `claer`.
"""

from collections import defaultdict

from refold.languages.pddl.brackets import bracket_fault
from refold.languages.pddl.forms import Form, words_in
from refold.languages.pddl.scope import REQUIREMENTS, Scope, Unknown, WrongArity, WrongType
from refold.languages.pddl.sections import Outline, Stretch
from refold.languages.pddl.usage import Usage
from refold.languages.pddl.wrong_names import unknown_names, wrong_arities
from refold.languages.pddl.wrong_types import wrong_types
from refold.languages.source import Fault, Span

_DECLARING = ":requirements", ":types", ":constants", ":predicates", ":functions", ":objects"


def one_for_each_slip(outline: Outline, scope: Scope) -> list[Fault]:
    """The file's faults, in order. The scope is left with the names that are in doubt."""
    if not outline.kind:
        _doubt(outline.text, Span(0, len(outline.text)), scope)
        return outline.faults
    found: dict[Stretch, list[Fault]] = defaultdict(list)
    for fault in sorted(dict.fromkeys(outline.faults + scope.faults), key=lambda f: f.span.start):
        found[outline.stretch_at(fault.span.start)].append(fault)

    faults: list[Fault] = []
    garbled: set[Stretch] = set()
    for stretch in sorted(outline.stretches, key=_may_declare, reverse=True):
        misfit = next(filter(_garbles, found[stretch]), None)
        if slip := bracket_fault(outline.text, stretch, misfit):
            faults.append(slip)
        elif misfit and not (misfit in scope.uncertain and scope.has_garbled_declarations):
            faults.append(misfit)
        if not misfit:
            faults += found[stretch]
            continue
        garbled.add(stretch)
        if _may_declare(stretch):
            _doubt(outline.text, stretch.span, scope)

    def is_intact(span: Span) -> bool:
        return outline.stretch_at(span.start) not in garbled

    scope.missing = {name: span for name, span in scope.missing.items() if is_intact(span)}
    uses = sorted((use for use in scope.mismatches if is_intact(use.span)), key=lambda u: u.span)
    usage = Usage(outline, scope)
    faults += unknown_names((use for use in uses if isinstance(use, Unknown)), usage)
    faults += wrong_arities((use for use in uses if isinstance(use, WrongArity)), usage)
    faults += wrong_types((use for use in uses if isinstance(use, WrongType)), usage)
    return sorted(faults, key=lambda fault: fault.span)


def _garbles(fault: Fault) -> bool:
    """Whether a fault may have made the rest of its section be misread."""
    return fault.is_error and fault.code in ("syntax", "duplicate")


def _may_declare(stretch: Stretch) -> bool:
    """Whether a stretch declares names, or has stray text that might."""
    section, *strays = stretch.nodes
    return bool(strays) or (isinstance(section, Form) and section.head in _DECLARING)


def _doubt(text: str, span: Span, scope: Scope) -> None:
    """Leave every name in a garbled part of the text unchecked from here on."""
    words = set(words_in(text, span))
    # A name may be joined to its `-`, or to its type as well.
    joined = {word[:at] for word in words for at, sign in enumerate(word) if sign == "-"}
    scope.doubt(words | joined)
    scope.has_garbled_declarations = True
    for requirement in words & REQUIREMENTS:
        scope.allow(requirement)
