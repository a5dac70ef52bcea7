"""Plans as planners print them: an `(action arguments)` a line, perhaps with a time and a cost.

    0: (load c1 earth) [1]
    0: (load c2 earth) [1]
    1: (fly earth moon)

This is two *happenings*, since the steps that have one time are done together.
"""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby, pairwise
from typing import NamedTuple

from refold.languages.pddl.forms import Form, Node, Word, place, read_forms, stray_byte
from refold.languages.source import LINE_BREAK, Fault, Span
from refold.planning.strips import Action, Literal, type_of

_EXPECTED = "expected `(action arguments)`"
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?"
_BETWEEN_STEPS = re.compile(
    rf"(?:\[ ?(?:{_NUMBER})? ?\]|{_NUMBER}(?=\n|\Z))?\s?"
    rf"(?:(?:step\s?)?(?P<time>{_NUMBER})(?:\s?:\s?| |\Z))?"
)
"""The cost of one step and then the time of the next, with one space or line break a gap."""


class Step(NamedTuple):
    """An action as it stands in a plan's file."""

    action: Action
    span: Span
    time: Decimal | None


def read_plan(text: str) -> tuple[list[list[Step]], list[Fault]]:
    """The happenings in the order of their times, or else the first fault."""
    forms = read_forms(text)
    if fault := stray_byte(text) or forms.too_deep:
        return [], [fault]
    faults = [*forms.commas[:1]]
    faults += [Fault(span, "syntax", "this bracket closes nothing") for span in forms.spare]
    steps: list[Step] = []
    between: list[Word] = []
    for node in forms.nodes:
        if isinstance(node, Word):
            between.append(node)
            continue
        time = _time(text, between, node, faults)
        between = []
        words = [item.text for item in node.items if isinstance(item, Word)]
        if any(node is unclosed.form for unclosed in forms.unclosed):
            faults.append(Fault(node.opening, "syntax", "this bracket is not closed"))
        elif words and len(words) == len(node.items):
            steps.append(Step(Action(words[0], tuple(words[1:])), node.span, time))
        else:
            faults.append(Fault(place(node), "syntax", _EXPECTED))
    _time(text, between, None, faults)
    if faults:
        return [], [min(faults, key=lambda fault: fault.span)]
    return _happenings(steps)


def _time(
    text: str, words: Sequence[Word], step: Form | None, faults: list[Fault]
) -> Decimal | None:
    """The time that the words before a step give it. If they are malformed, that is a fault."""
    nodes: list[Node] = [*words, step] if step else [*words]
    written = ""
    for word, following in zip(words, [*nodes[1:], None], strict=False):
        written += word.text
        if following:
            written += "\n" if LINE_BREAK.search(text, word.span.end, following.span.start) else " "
    found = _BETWEEN_STEPS.match(written)
    assert found is not None  # all of it is optional
    if found.end() < len(written):
        wrong = words[len(re.findall(r"\s", written[: found.end()]))]
        faults.append(Fault(wrong.span, "syntax", _EXPECTED))
    return Decimal(found["time"]) if found["time"] else None


def _happenings(steps: Sequence[Step]) -> tuple[list[list[Step]], list[Fault]]:
    """The steps, grouped and sorted by their times."""
    times = [step.time for step in steps if step.time is not None]
    if all(earlier < later for earlier, later in pairwise(times)):
        return [[step] for step in steps], []
    if untimed := [step for step in steps if step.time is None]:
        message = "this step needs a time, since the others are not in the order of theirs"
        return [], [Fault(untimed[0].span, "syntax", message)]
    in_order = sorted(steps, key=lambda step: step.time or 0)
    return [list(together) for _, together in groupby(in_order, lambda step: step.time)], []


def show_action(action: Action) -> str:
    return f"({' '.join((action.name, *action.args))})"


def show_plan(plan: Iterable[Action]) -> str:
    return "".join(f"{show_action(action)}\n" for action in plan)


def show_literal(literal: Literal) -> str:
    """A literal as PDDL writes it. That of a type predicate is `object - type`."""
    if type_ := type_of(literal.predicate):
        return f"{literal.args[0]} - {type_}"
    atom = show_action(Action(literal.predicate, literal.args))
    return atom if literal.positive else f"(not {atom})"
