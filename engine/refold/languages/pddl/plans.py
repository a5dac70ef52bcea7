"""Plans as planners print them: an `(action arguments)` a line, perhaps with a time and a cost."""

import re
from collections.abc import Iterable

from refold.languages.pddl.forms import Form, Word, place, read_forms
from refold.languages.source import Fault, Span
from refold.terms.strips import Action, Literal, type_of

_TIMING = re.compile(r"step|[\d.]*:?|\[[\d.]*\]?|[\d.]*\]")


def read_plan(text: str) -> tuple[list[tuple[Action, Span]], list[Fault]]:
    nodes, faults = read_forms(text)
    steps = []
    for node in nodes:
        if isinstance(node, Form) and node.words:
            steps.append((Action(node.words[0], tuple(node.words[1:])), node.span))
        elif not (isinstance(node, Word) and _TIMING.fullmatch(node.text)):
            faults.append(Fault(place(node), "syntax", "expected `(action arguments)`"))
    return steps, faults


def show_action(action: Action) -> str:
    return f"({' '.join((action.name, *action.args))})"


def show_plan(plan: Iterable[Action]) -> str:
    return "".join(f"{show_action(action)}\n" for action in plan)


def show_literal(literal: Literal) -> str:
    if type_ := type_of(literal.predicate):
        return f"{literal.args[0]} - {type_}"
    atom = show_action(Action(literal.predicate, literal.args))
    return atom if literal.positive else f"(not {atom})"
