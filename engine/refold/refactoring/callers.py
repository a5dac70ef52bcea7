"""What each of the two functions has in place of the statements that it gives up."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from refold.languages.python.style import Style
from refold.refactoring.draft import Draft
from refold.refactoring.holes import Hole, Kind
from refold.refactoring.operators import is_operator, operator_of
from refold.refactoring.parts import Part, spelled
from refold.refactoring.plan import Plan
from refold.refactoring.text import tidied
from refold.refactoring.timing import free_variables, is_steady
from refold.terms.program import claim
from refold.terms.term import Term


@dataclass(frozen=True)
class Call:
    side: int
    first: int
    last: int
    """The lines that it replaces, where that of `def` is 0."""
    code: str
    uses_operator: bool


class Caller:
    def __init__(self, plan: Plan, side: int, holes: Mapping[str, Hole], operator: str) -> None:
        """`holes` are by the names of their parameters, and `operator` names that module."""
        self._plan, self._side, self._operator = plan, side, operator
        self._stretch, self._holes = plan.stretches[side], holes
        self.values = {name: self._value(hole) for name, hole in holes.items()}

    def call(
        self,
        name: str,
        inputs: Sequence[Term],
        is_method: bool,
        style: Style,
        keywords: Sequence[str],
        global_names: Sequence[str] = (),
    ) -> Call:
        """`keywords` are what the callee calls the holes. `global_names` are passed as they are."""
        stretch, body = self._stretch, self._stretch.body
        depth = body.function.depth + 1
        owns = (self._plan.pairing.own(self._side, variable) for variable in inputs)
        arguments = [spelled(own) if own and own in stretch.given else "None" for own in owns]
        called = f"{arguments.pop(0)}.{name}" if is_method else name
        definitions = []
        for (parameter, value), passed in zip(self.values.items(), keywords, strict=True):
            is_lambda = self._holes[parameter].kind is Kind.FUNCTION and value.startswith("lambda ")
            if is_lambda and not _fits(f"{passed}={value},", style, depth):
                parameters, _, result = value.removeprefix("lambda").partition(":")
                header = f"def {parameter}({parameters.strip()}):"
                definitions.append(f"{header}\n{style.indent}return ({result.strip()})\n")
                value = parameter
            arguments.append(f"{passed}={value}")
        arguments += [f"{name}={name}" for name in global_names]
        keyword = "yield from " * stretch.yields + "await " * stretch.awaits
        statement, replaced = self._statement(f"{keyword}{called}({', '.join(arguments)})")
        span, text = Draft(body).lines(replaced, with_remarks=True), body.source.text
        code = tidied("".join([*definitions, statement]), style, depth)
        is_first = replaced[0].node is body.node.body[0]
        if definitions and not is_first and not text[: span.start].endswith("\n\n"):
            code = "\n" + code
        first, last = (text.count("\n", 0, offset) for offset in (span.start, span.end))
        uses_operator = any(map(self._is_operator, self._holes.values()))
        return Call(self._side, first, last, code, uses_operator)

    def _statement(self, call: str) -> tuple[str, list[Part]]:
        """With the statements that it replaces."""
        stretch = self._stretch
        outputs = (self._plan.pairing.own(self._side, v) for v in self._plan.stretches[0].outputs)
        results = ", ".join(spelled(variable) for variable in outputs if variable)
        if results and Draft(stretch.body).take_lines(stretch.after, True) != f"return {results}":
            return f"{results} = {call}", [*stretch.statements]
        if results or stretch.gives_value:
            call = f"({call})" if stretch.yields else call
            return f"return {call}", [*stretch.statements, *stretch.after]
        return call, [*stretch.statements]

    def _is_operator(self, hole: Hole) -> bool:
        is_bare = bool(hole.arguments) and not hole.variables
        return is_bare and is_operator(hole.site, hole.arguments, self._side)

    def _value(self, hole: Hole) -> str:
        part, draft = hole.site.parts[self._side], Draft(self._stretch.body)
        if hole.kind is Kind.FLAG:
            return str(self._side == self._plan.flagged_side)
        if self._is_operator(hole):
            return f"{self._operator}.{operator_of(part.node)}"
        if hole.kind is Kind.VALUE:
            return draft.take(part)
        names = self._parameters(hole)
        for argument, name in zip(hole.arguments, names, strict=False):
            draft.put(argument.parts[self._side], name)
        parameters, result = ", ".join(names), draft.take(part)
        if isinstance(part.node, ast.Call) and is_steady(part.below[0], self._stretch):
            called = Draft(self._stretch.body).take(part.below[0])
            if result == f"{called}({parameters})" and called.partition(".")[0] not in names:
                return called
        return f"lambda {parameters}: {result}"

    def _parameters(self, hole: Hole) -> list[str]:
        taken = {*self._stretch.body.names}
        wishes = ["value", "x"] if len(hole.arguments) == 1 else ["a", "b", "c", "x", "y"]
        names = [claim(wishes, taken) for _ in hole.arguments]
        used = free_variables(hole.site.parts[self._side])
        for variable in hole.variables:
            own = self._plan.pairing.own(self._side, variable)
            unused = "_", f"_{spelled(variable)}"
            names.append(spelled(own) if own and own in used else claim(unused, taken))
        return names


def _fits(argument: str, style: Style, depth: int) -> bool:
    """A lambda of several lines is hard to read, and formatters disagree on its layout."""
    call = f"_(\n{style.indent}_,  # keeps each argument on its line\n{style.indent}{argument}\n)"
    lines = tidied(call, style, depth).split("\n")[2:-1]
    return len(lines) == 1 and style.columns(lines[0], depth) <= style.width
