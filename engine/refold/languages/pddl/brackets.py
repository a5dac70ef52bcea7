"""Where a bracket is missing or spare.

Counting shows only that a section is out of balance, at its end. The slip itself is just before
the first thing that does not fit where it stands. If everything fits, indentation may tell.

    :precondition (and (clear ?x (on ?x ?y))
                       ^^^^^^ this bracket is not closed before `(on`
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from refold.languages.pddl.forms import PARTS, Form, Node, Word
from refold.languages.pddl.sections import ACTIONS, SECTIONS, Stretch
from refold.languages.source import LINE_BREAK, Fault, Span, line_number

_WIDEST_MARGIN = 200


class _Position(NamedTuple):
    """Where a node stands, with the node before it."""

    parent: Form | None
    """The form that it is an item of, or None if it stands among the sections."""
    node: Node
    before: Node | None


def bracket_fault(text: str, stretch: Stretch, misfit: Fault | None) -> Fault | None:
    """The stretch's fault of brackets, if it has one. `misfit` is its first fault of syntax."""
    if stretch.unclosed:
        return _missing(text, stretch, misfit)
    if stretch.spare:
        return _spare(text, stretch, misfit)
    return None


def _missing(text: str, stretch: Stretch, misfit: Fault | None) -> Fault:
    """The fault for a stretch in which a `)` is missing, or a `(` is spare."""
    form, before = stretch.unclosed[0]
    if misfit is None or misfit.span.start > form.end:
        is_outer = form.head in ("define", *ACTIONS)
        suspects = form.items[-1:] if is_outer else [form]
        last = form.items[-1] if form.items else None
        return _unclosed_by_layout(text, suspects) or _not_closed(text, form, last, before)
    match _position(stretch.nodes, misfit.span.start):
        case _Position(Form() as parent, Word(), None):  # it has too few parts
            if fault := _unclosed_by_layout(text, [parent]):
                return fault
        case _Position(Form() as parent, Form() as node, previous) if _is_named(node):
            is_inside_section = parent is not stretch.nodes[0] or parent.head == ":goal"
            if previous and (fault := _unclosed_by_layout(text, [previous], is_whole=True)):
                return fault
            if previous and is_inside_section:
                return _not_closed(text, parent, previous, f"`({node.head}`")
    return _with_hint(misfit, "is there a `(` too many here, or a `)` missing?")


def _spare(text: str, stretch: Stretch, misfit: Fault | None) -> Fault:
    """The fault for a stretch in which a `)` is spare, or a `(` is missing."""
    spare = stretch.spare[0]
    if misfit is None or misfit.span.start > spare.start:
        match stretch.nodes[0]:
            case Form(items=[Word(":constraints"), Form() as first, _, *_]):
                return _closed_by_layout(text, [first]) or _closed_early(first)
        at_end = Fault(spare, "syntax", "there is a `)` too many here")
        return _closed_by_layout(text, stretch.nodes[:1]) or at_end
    match _position(stretch.nodes, misfit.span.start):
        case _Position(_, node, Form() as previous) if not _may_follow_bracket(node):
            return _closed_by_layout(text, [previous]) or _closed_early(previous)
        case _Position(Form() as parent, Word(), None):  # it has too few parts
            return _closed_by_layout(text, [parent]) or _closed_early(parent)
        case _Position(None, Word(word), Form() as previous):
            is_section = any(word in keywords for keywords in SECTIONS.values())
            return misfit if is_section else _closed_early(previous)
    return _with_hint(misfit, "is there a `(` missing here, or a `)` too many?")


def _is_named(form: Form) -> bool:
    """Whether a form starts with a name, as a formula does."""
    return bool(form.head) and form.head[0] not in "?-:"


def _may_follow_bracket(node: Node) -> bool:
    """Whether it could be the first word of a form that has lost its `(`."""
    return isinstance(node, Word) and node.text[0] not in "?-" and node.text not in PARTS


def _position(nodes: Sequence[Node], offset: int, parent: Form | None = None) -> _Position | None:
    """The position of the node that starts at the offset, at any depth."""
    previous = None
    for node in nodes:
        if node.span.start == offset:
            return _Position(parent, node, previous)
        if isinstance(node, Form) and node.start < offset < node.end:
            return _position(node.items, offset, node)
        previous = node
    return None


def _with_hint(fault: Fault, hint: str) -> Fault:
    """The fault with a question added, unless it asks one already."""
    if fault.message.endswith("?"):
        return fault
    return replace(fault, message=f"{fault.message}; {hint}")


def _not_closed(text: str, form: Form, last: Node | None, before: str) -> Fault:
    """The fault for an open form, marked where its `)` belongs, which is after `last`."""
    end = last.span.end if last else form.opening.end
    while end > form.opening.end and text[end - 1].isspace():
        end -= 1
    if not LINE_BREAK.search(text, form.start, end):
        return Fault(form.opening, "syntax", f"this bracket is not closed before {before}")
    opening = f"the bracket on line {line_number(text, form.start)}"
    message = f"a `)` is missing after this: {opening} is not closed before {before}"
    return Fault(last.span if isinstance(last, Word) else Span(end - 1, end), "syntax", message)


def _closed_early(form: Form) -> Fault:
    message = f"this bracket closes `({form.head}` too early"
    return Fault(Span(form.end - 1, form.end), "syntax", message)


def _unclosed_by_layout(text: str, nodes: Sequence[Node], is_whole: bool = False) -> Fault | None:
    """The first form inside these with an item that is indented as if it came after the form.

    With `is_whole`, the nodes themselves may be that form too.
    """
    faults = []
    for form in _nested(nodes):
        is_section_part = form.head.startswith(":") or (form in nodes and not is_whole)
        if not is_section_part and (found := _outdented(text, form)):
            last, item = found
            faults.append((item.start, _not_closed(text, form, last, f"`({item.head}`")))
    return min(faults, key=lambda pair: pair[0])[1] if faults else None


def _outdented(text: str, form: Form) -> tuple[Node, Form] | None:
    """The first item that goes back to the form's own margin, with the item before it."""
    margin = _margin(text, form.start)
    depths: list[int] = []
    for previous, item in pairwise(form.items):
        if isinstance(item, Form) and _starts_line(text, item):
            depth = len(_margin(text, item.start))
            is_aligned = depth == len(margin) and depth not in depths
            goes_back = bool(depths) and depths[-1] > len(margin) - len(margin.lstrip()) >= depth
            if isinstance(previous, Form) and (is_aligned or goes_back):
                return previous, item
            depths.append(depth)
    return None


def _closed_by_layout(text: str, nodes: Sequence[Node]) -> Fault | None:
    """The first form inside these whose next neighbour looks like one of its own items."""
    early = []
    for parent in _nested(nodes):
        for form, item in pairwise(parent.items):
            if not (isinstance(form, Form) and isinstance(item, Form)):
                continue
            if form.words in (["and"], ["or"]):
                early.append(form)
            elif _starts_line(text, item):
                inner = (own for own in form.items[1:] if isinstance(own, Form))
                columns = {len(_margin(text, own.start)) for own in inner}
                column = len(_margin(text, item.start))
                if column in columns and column > len(_margin(text, form.start)):
                    early.append(form)
    return _closed_early(min(early, key=lambda form: form.end)) if early else None


def _nested(nodes: Sequence[Node]) -> Iterator[Form]:
    """The forms that have others inside them, at any depth."""
    for node in nodes:
        if isinstance(node, Form) and not node.words:
            yield node
            yield from _nested(node.items)


def _margin(text: str, offset: int) -> str:
    """What stands before the offset on its line."""
    before = text[max(0, offset - _WIDEST_MARGIN) : offset]
    return before[max(before.rfind("\n"), before.rfind("\r")) + 1 :].expandtabs()


def _starts_line(text: str, form: Form) -> bool:
    return not _margin(text, form.start).strip()
