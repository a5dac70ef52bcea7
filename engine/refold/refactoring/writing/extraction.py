"""Writes a plan as code: the common function, and the call in each of the two functions.

def _lowest_or_highest(xs, compare):        def lowest(xs):
    best = xs[0]                                return _lowest_or_highest(xs, compare=…)
    for x in xs:
        if compare(x, best): …
"""

import ast
import builtins
import keyword
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from refold.languages.python.source import tree_of
from refold.refactoring.annotation.pair_types import PairTypes, is_typed
from refold.refactoring.annotation.reuse import received_from
from refold.refactoring.annotation.signature import Common, Signature, signature
from refold.refactoring.choice.holes import Hole, Passing
from refold.refactoring.choice.plan import Plan
from refold.refactoring.comparison.draft import Draft
from refold.refactoring.comparison.parts import name_of
from refold.refactoring.comparison.sites import SIDES
from refold.refactoring.text import code_lines, laid_out, reindented, with_quotes_of
from refold.refactoring.unsafe import Unsafe
from refold.refactoring.workspace.surroundings import Receiver
from refold.refactoring.writing.callers import Call, Caller
from refold.refactoring.writing.comments import check_comments
from refold.refactoring.writing.common_body import alias_of, common_body
from refold.refactoring.writing.home import Home
from refold.refactoring.writing.naming import flag_name, parameter_names
from refold.terms.program import claim
from refold.terms.term import Term

_OFTEN_PATCHED = {"input", "open", "print"}
"""Built-in functions that tests replace in one module, as in `patch("module.open")`."""


@dataclass(frozen=True)
class Extraction:
    """The common function and its calls, as code at the left margin."""

    code: str
    """The common function. Empty, if one of the two is that already."""
    calls: tuple[Call, ...]
    is_method: bool
    saved: int
    """The lines that it saves. The new function's blank lines and an import count against it."""
    global_names: tuple[str, ...] = ()
    """The global names that the callers pass, each from its own file."""
    annotations: tuple[str, ...] = ()
    """Those of the common function."""
    lines_for_types: int = 0
    """About how many more lines it would save without annotations."""


def extraction(plan: Plan, home: Home) -> Extraction:
    """The code for a plan. Raises `Unsafe` if it cannot be written."""
    try:
        return _Writer(plan, home).extraction()
    except SyntaxError:
        raise Unsafe("their layout does not allow it") from None


class _Writer:
    def __init__(self, plan: Plan, home: Home) -> None:
        self.plan, self.home, self.left = plan, home, plan.pairing.bodies[0]
        self.holes = _named(plan, {home.name, home.operator})
        anys = [words.any if is_typed(plan) else None for words in home.vocabularies]
        self.callers = [Caller(plan, side, self.holes, home.operator, anys[side]) for side in SIDES]
        kept = "\n".join(self.callers[1].values.values())
        self.body = common_body(plan, home.name, self.holes, kept)
        self.global_names = self.globals_to_pass() if home.is_apart else []
        if self.global_names and plan.regions[0].is_recursive:
            self.body = common_body(plan, home.name, self.holes, kept, self.global_names)
        self.style = with_quotes_of(self.left.source.text, home.style)

    def globals_to_pass(self) -> list[str]:
        """The global names that the right function's code would look up in the wrong file.

        They are passed, so its file keeps a use for each import, and a test that patches one there
        still works.
        """
        left, right = self.plan.pairing.bodies
        used = {node.id for node in ast.walk(tree_of(self.body)) if isinstance(node, ast.Name)}
        defined = {name for name, _ in right.function.origins}
        names = sorted(used & right.global_names & (defined | _OFTEN_PATCHED) - left.scope.keys())
        for name in names:
            if name not in left.function.stable or name not in right.function.stable:
                raise Unsafe(f"{name} may not mean the same in both files")
        return names

    def extraction(self) -> Extraction:
        found = self.addition() if self.plan.callee is None else self.reuse(self.plan.callee)
        adds_function = bool(found.code) and not found.is_method
        adds_import = any(call.uses_operator or call.annotations for call in found.calls)
        adds_import |= bool(self.home.vocabularies[0].imports(found.annotations))
        if self.home.is_closed and (adds_function or adds_import):
            raise Unsafe(
                "the module deletes its private functions, and would be left with a new name"
            )
        old = "\n".join(self.replaced(call) for call in found.calls)
        check_comments(self.plan, old, "\n".join([found.code, *(c.code for c in found.calls)]))
        if self.style.formatter and self.overflows(found):
            raise Unsafe("a line would be too long")
        return found

    def overflows(self, found: Extraction) -> bool:
        """Whether the new code has a line that is too long, though the old code had none."""
        return self.widest(found) > self.style.width >= max(map(self.widest_before, found.calls))

    def width(self, code: str, depth: int) -> int:
        return max(self.style.columns(row, depth) for row in code.split("\n"))

    def depth(self, is_method: bool) -> int:
        """How many blocks the common function is in."""
        return self.left.function.depth if is_method else 0

    def widest(self, found: Extraction) -> int:
        depths = [body.function.depth for body in self.plan.pairing.bodies]
        calls = (self.width(call.code, depths[call.side] + 1) for call in found.calls)
        return max(self.width(found.code, self.depth(found.is_method)), *calls)

    def widest_before(self, call: Call) -> int:
        return self.width(self.replaced(call), self.plan.pairing.bodies[call.side].function.depth)

    def replaced(self, call: Call) -> str:
        """The lines that a call replaces."""
        lines = self.plan.pairing.bodies[call.side].source.text.split("\n")
        return "\n".join(lines[call.first : call.last + 1])

    def saved_by(self, calls: Sequence[Call]) -> int:
        """The lines that the calls save, less the import that they may need."""
        saved = sum(code_lines(self.replaced(call)) - code_lines(call.code) for call in calls)
        return saved - 1 if any(call.uses_operator for call in calls) else saved

    def reuse(self, side: int) -> Extraction:
        """The extraction in which the other side calls this one as it is."""
        region, caller = self.plan.regions[side], self.callers[1 - side]
        passed = list(self.callers[side].values.values())
        leading = (own for own in region.body.parameters if name_of(own) not in passed)
        inputs = [self.plan.pairing.common(side, own) for own in leading]
        is_method = region.receiver is not None
        received = received_from(side, self.types(is_method))
        call = caller.call(region.body.node.name, inputs, is_method, self.style, passed, received)
        return Extraction("", (call,), is_method, self.saved_by([call]))

    def addition(self) -> Extraction:
        """The extraction that adds a new function, which both sides call."""
        inputs = self.inputs()
        if receiver := self.receiver(inputs):
            inputs = list(dict.fromkeys([receiver, *inputs]))
        is_method = receiver is not None
        name = self.home.method if is_method and self.home.method else self.home.name
        common = Common(self.body, inputs, self.holes, self.global_names, is_method)
        typed = signature(common, self.types(is_method))
        code, holes = self.definition(name, typed, is_method), list(self.holes)
        calls = tuple(
            caller.call(name, inputs, is_method, self.style, holes, received, self.global_names)
            for caller, received in zip(self.callers, typed.received, strict=True)
        )
        annotations = [*typed.parameters.values(), typed.result]
        annotations += [self.home.vocabularies[0].any for _ in typed.untyped_locals]
        blank_lines = 1 if is_method else 2
        saved = self.saved_by(calls) - code_lines(code) - blank_lines
        return Extraction(
            code,
            calls,
            is_method,
            saved,
            tuple(self.global_names),
            tuple(filter(None, annotations)),
            self.lines_for_types(name, code, typed, is_method),
        )

    def lines_for_types(self, name: str, code: str, typed: Signature, is_method: bool) -> int:
        if not any(typed.parameters.values()) and not typed.result:
            return 0
        bare = self.definition(name, Signature(dict.fromkeys(typed.parameters), None), is_method)
        in_callers = sum(bool(one.result) for one in typed.received)
        return code_lines(code) - code_lines(bare) + in_callers

    def types(self, is_method: bool) -> PairTypes:
        scope = self.home.in_class if is_method else self.home.top_level
        return PairTypes(self.plan, scope, self.home.vocabularies[0])

    def inputs(self) -> list[Term]:
        """The variables to pass. Those that only the callers' own arguments use are left out."""
        if self.plan.regions[0].is_recursive:
            return self.plan.inputs
        nodes = list(ast.walk(tree_of(self.body)))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        used.update(*(node.names for node in nodes if isinstance(node, ast.Nonlocal)))
        return [variable for variable in self.plan.inputs if name_of(variable) in used]

    def receiver(self, inputs: list[Term]) -> Term | None:
        """`self` or `cls`, if the common function is to be a method."""
        ours, theirs = self.plan.regions
        needs_class = ours.needs_class or theirs.needs_class
        is_alike = ours.body.function.receiver is theirs.body.function.receiver
        counterpart = theirs.receiver and self.plan.pairing.to_left[theirs.receiver]
        is_allowed = self.home.method and not (needs_class and self.home.base)
        if is_allowed and is_alike and counterpart and counterpart is ours.receiver:
            is_natural = self.home.prefers_method and counterpart in inputs
            return counterpart if needs_class or is_natural else None
        if needs_class:
            raise Unsafe("they use super() or a private name, and cannot safely share a method")
        return None

    def definition(self, name: str, typed: Signature, is_method: bool) -> str:
        """The common function's code."""
        parameters = (f"{own}: {hint}" if hint else own for own, hint in typed.parameters.items())
        keyword = "async def" if self.plan.regions[0].awaits else "def"
        arrow = f" -> {typed.result}" if typed.result else ""
        header = f"{keyword} {name}({', '.join(parameters)}){arrow}:"
        declared = [f"{own}: {self.home.vocabularies[0].any}\n" for own in typed.untyped_locals]
        if is_method and self.left.function.receiver is Receiver.CLASS:
            header = f"@classmethod\n{header}"
        body, depth = (
            reindented("".join([*declared, self.body]), "", self.style.indent),
            self.depth(is_method),
        )
        if self.is_formatted():
            return laid_out(f"{header}\n{body}", self.style, depth)
        stub = laid_out(f"{header}\n{self.style.indent}pass", self.style, depth)
        header, _, _ = stub.rpartition("\n")
        return f"{header}\n{body}"

    def is_formatted(self) -> bool:
        """Whether the old code is formatted. Code that was laid out by hand stays so."""
        text = Draft(self.left).take_lines(self.plan.regions[0].statements)
        return laid_out(text, self.style, self.left.function.depth + 1) == text


def _named(plan: Plan, taken: set[str]) -> dict[str, Hole]:
    """One hole for each parameter, by the parameter's name: values first, and a flag last."""
    taken |= {*vars(builtins), *keyword.kwlist, *map(name_of, plan.pairing.to_left.values())}
    taken.update(*(body.names for body in plan.pairing.bodies))
    firsts: dict[Hashable, Hole] = {}
    for hole in sorted(plan.holes, key=lambda hole: hole.passing.value):
        firsts.setdefault(hole.key, hole)
    names = [body.function.name for body in plan.pairing.bodies]
    flag = flag_name(names[plan.flagged_side], names[1 - plan.flagged_side])

    def name(hole: Hole) -> str:
        if target := alias_of(hole, plan):
            return name_of(target.term)
        return claim([flag] if hole.passing is Passing.FLAG else parameter_names(hole), taken)

    return {name(hole): hole for hole in firsts.values()}
