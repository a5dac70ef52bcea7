"""Writes the common function and its calls."""

import ast
import builtins
import keyword
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from refold.languages.python.source import tree_of
from refold.languages.python.style import Style
from refold.refactoring.callers import Call, Caller
from refold.refactoring.draft import Draft
from refold.refactoring.helper import alias_of, common_body
from refold.refactoring.holes import Hole, Kind
from refold.refactoring.naming import flag_name, parameter_names
from refold.refactoring.parts import spelled
from refold.refactoring.plan import Plan
from refold.refactoring.remarks import check_remarks
from refold.refactoring.signature import signature
from refold.refactoring.sites import SIDES
from refold.refactoring.stretch import Unsafe
from refold.refactoring.surroundings import Receiver
from refold.refactoring.text import code_lines, shifted, tidied, with_quotes_of
from refold.terms.program import claim
from refold.terms.term import Term

_OFTEN_PATCHED = {"input", "open", "print"}
"""Built-in functions that tests replace in one module, as in `patch("module.open")`."""


@dataclass(frozen=True)
class Home:
    """What the file offers to the common function."""

    name: str = "_common"
    operator: str = "operator"
    """What that module is or can be called."""
    style: Style = field(default_factory=Style)
    method: str | None = None
    """Its name as a method beside the two, if it may be one."""
    prefers_method: bool = False
    """Whether it is to be one even if a function would do."""
    can_annotate: bool = False
    """Whether the left function's annotations mean the same at the top level."""
    callees: tuple[int, ...] = ()
    """The sides that the other may call, if it turns out that they are the scheme already."""
    is_closed: bool = False
    """Whether no global name may be added."""
    is_apart: bool = False
    """Whether the right function is in another file."""


@dataclass(frozen=True)
class Extraction:
    """Its code is at the left margin."""

    code: str
    """Empty, if one of the two is the common function already."""
    calls: tuple[Call, ...]
    is_method: bool
    saved: int
    """Lines, after those that set the new function off, and the import."""
    global_names: tuple[str, ...] = ()
    """Those that the callers pass, each from its own file."""


def extraction(plan: Plan, home: Home) -> Extraction:
    try:
        return _Writer(plan, home).extraction()
    except SyntaxError:
        raise Unsafe("their layout does not allow it") from None


class _Writer:
    def __init__(self, plan: Plan, home: Home) -> None:
        self.plan, self.home, self.left = plan, home, plan.pairing.bodies[0]
        self.holes = _named(plan, {home.name, home.operator})
        self.callers = [Caller(plan, side, self.holes, home.operator) for side in SIDES]
        kept = "\n".join(self.callers[1].values.values())
        self.body = common_body(plan, home.name, self.holes, kept)
        self.global_names = self.globals_to_pass() if home.is_apart else []
        if self.global_names and plan.stretches[0].is_recursive:
            self.body = common_body(plan, home.name, self.holes, kept, self.global_names)
        self.style = with_quotes_of(self.left.source.text, home.style)

    def globals_to_pass(self) -> list[str]:
        """Those that the right function's code would otherwise look up in the wrong file.

        So its file keeps a use for each import, and a test that patches one there still works.
        """
        left, right = self.plan.pairing.bodies
        used = {node.id for node in ast.walk(tree_of(self.body)) if isinstance(node, ast.Name)}
        defined = {name for name, _ in right.function.origins}
        names = sorted(used & right.global_names & (defined | _OFTEN_PATCHED) - left.scope.keys())
        for name in names:
            if name not in left.function.steady or name not in right.function.steady:
                raise Unsafe(f"{name} may not mean the same in both files")
        return names

    def extraction(self) -> Extraction:
        found = self.addition() if self.plan.callee is None else self.reuse(self.plan.callee)
        is_global = any(call.uses_operator for call in found.calls) or (
            found.code and not found.is_method
        )
        if is_global and self.home.is_closed:
            raise Unsafe(
                "the module deletes its private functions, and would be left with a new name"
            )
        old = "\n".join(self.replaced(call) for call in found.calls)
        check_remarks(self.plan, old, "\n".join([found.code, *(c.code for c in found.calls)]))
        if self.style.formatter and self.overflows(found):
            raise Unsafe("a line would be too long")
        return found

    def overflows(self, found: Extraction) -> bool:
        """Whether the new code has a line that is too long, though the old code had none."""
        return self.widest(found) > self.style.width >= max(map(self.widest_before, found.calls))

    def width(self, code: str, depth: int) -> int:
        return max(self.style.columns(row, depth) for row in code.split("\n"))

    def widest(self, found: Extraction) -> int:
        depths = [body.function.depth for body in self.plan.pairing.bodies]
        calls = (self.width(call.code, depths[call.side] + 1) for call in found.calls)
        return max(self.width(found.code, depths[0] * found.is_method), *calls)

    def widest_before(self, call: Call) -> int:
        return self.width(self.replaced(call), self.plan.pairing.bodies[call.side].function.depth)

    def replaced(self, call: Call) -> str:
        lines = self.plan.pairing.bodies[call.side].source.text.split("\n")
        return "\n".join(lines[call.first : call.last + 1])

    def saved_by(self, calls: Iterable[Call]) -> int:
        return sum(code_lines(self.replaced(call)) - code_lines(call.code) for call in calls)

    def reuse(self, side: int) -> Extraction:
        """The other side calls this one as it is."""
        stretch, caller = self.plan.stretches[side], self.callers[1 - side]
        passed = list(self.callers[side].values.values())
        leading = (own for own in stretch.body.parameters if spelled(own) not in passed)
        inputs = [self.plan.pairing.common(side, own) for own in leading]
        is_method = stretch.receiver is not None
        call = caller.call(stretch.body.node.name, inputs, is_method, self.style, passed)
        saved = self.saved_by([call]) - call.uses_operator
        return Extraction("", (call,), is_method, saved)

    def addition(self) -> Extraction:
        inputs = self.inputs()
        if receiver := self.receiver(inputs):
            inputs = list(dict.fromkeys([receiver, *inputs]))
        is_method = receiver is not None
        name = self.home.method if is_method and self.home.method else self.home.name
        code = self.definition(name, inputs, is_method)
        calls = tuple(
            caller.call(name, inputs, is_method, self.style, list(self.holes), self.global_names)
            for caller in self.callers
        )
        uses_operator = any(call.uses_operator for call in calls)
        added = code_lines(code) + (1 if is_method else 2) + uses_operator
        saved = self.saved_by(calls) - added
        return Extraction(code, calls, is_method, saved, tuple(self.global_names))

    def inputs(self) -> list[Term]:
        """Not those that only the callers' own arguments use."""
        if self.plan.stretches[0].is_recursive:
            return self.plan.inputs
        nodes = list(ast.walk(tree_of(self.body)))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        used.update(*(node.names for node in nodes if isinstance(node, ast.Nonlocal)))
        return [variable for variable in self.plan.inputs if spelled(variable) in used]

    def receiver(self, inputs: list[Term]) -> Term | None:
        """`self` or `cls`, if the common function is to be a method."""
        ours, theirs = self.plan.stretches
        needs_class = ours.needs_class or theirs.needs_class
        is_alike = ours.body.function.receiver is theirs.body.function.receiver
        counterpart = theirs.receiver and self.plan.pairing.lefts[theirs.receiver]
        if self.home.method and is_alike and counterpart and counterpart is ours.receiver:
            is_natural = self.home.prefers_method and counterpart in inputs
            return counterpart if needs_class or is_natural else None
        if needs_class:
            raise Unsafe("they use super() or a private name, and cannot safely share a method")
        return None

    def definition(self, name: str, inputs: list[Term], is_method: bool) -> str:
        can_annotate = is_method or self.home.can_annotate
        header = signature(self.plan, name, inputs, self.holes, self.global_names, can_annotate)
        if is_method and self.left.function.receiver is Receiver.CLASS:
            header = f"@classmethod\n{header}"
        body, depth = (
            shifted(self.body, "", self.style.indent),
            self.left.function.depth * is_method,
        )
        if self.is_formatted():
            return tidied(f"{header}\n{body}", self.style, depth)
        return (
            tidied(f"{header}\n{self.style.indent}pass", self.style, depth).rpartition("\n")[0]
            + f"\n{body}"
        )

    def is_formatted(self) -> bool:
        """Code that was laid out by hand stays so."""
        text = Draft(self.left).take_lines(self.plan.stretches[0].statements)
        return tidied(text, self.style, self.left.function.depth + 1) == text


def _named(plan: Plan, taken: set[str]) -> dict[str, Hole]:
    """One hole for each parameter: values first, and a flag last."""
    taken |= {*vars(builtins), *keyword.kwlist, *map(spelled, plan.pairing.lefts.values())}
    taken.update(*(body.names for body in plan.pairing.bodies))
    firsts: dict[Hashable, Hole] = {}
    for hole in sorted(plan.holes, key=lambda hole: hole.kind.value):
        firsts.setdefault(hole.key, hole)
    names = [body.function.name for body in plan.pairing.bodies]
    flag = flag_name(names[plan.flagged_side], names[1 - plan.flagged_side])

    def name(hole: Hole) -> str:
        if target := alias_of(hole, plan):
            return spelled(target.term)
        return claim([flag] if hole.kind is Kind.FLAG else parameter_names(hole), taken)

    return {name(hole): hole for hole in firsts.values()}
