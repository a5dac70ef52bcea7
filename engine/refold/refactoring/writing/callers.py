"""The call that each of the two functions has in place of the statements that it gives up.

    def lowest(xs):
        return _lowest_or_highest(xs, compare=operator.lt)

Variables are passed by position, and holes by keyword.
"""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from refold.languages.python.style import Style
from refold.refactoring.annotation.results import Received
from refold.refactoring.choice.holes import Hole, Passing
from refold.refactoring.choice.operators import is_operator, operator_of
from refold.refactoring.choice.plan import Plan
from refold.refactoring.comparison.draft import Draft
from refold.refactoring.comparison.parts import Part, name_of
from refold.refactoring.safety.motion import free_variables, is_stable
from refold.refactoring.text import laid_out
from refold.refactoring.unsafe import Unsafe
from refold.terms.program import claim, fresh
from refold.terms.term import Term


@dataclass(frozen=True)
class Call:
    """The new code of one side, at the left margin."""

    side: int
    first: int
    last: int
    """The first and the last line that it replaces, where that of `def` is 0."""
    code: str
    uses_operator: bool
    annotations: tuple[str, ...] = ()
    """Those that Refold has made up for it."""


class Caller:
    """Writes the call of one side."""

    def __init__(
        self, plan: Plan, side: int, holes: Mapping[str, Hole], operator: str, any_: str | None
    ) -> None:
        """`holes` are by the names of their parameters. `operator` is the name of that module.

        `any_` is the file's name for `Any`, if what the caller defines must be annotated.
        """
        self._any = any_
        self._plan, self._side, self._operator = plan, side, operator
        self._region, self._holes = plan.regions[side], holes
        self.values = {name: self._value(hole) for name, hole in holes.items()}

    def call(
        self,
        name: str,
        inputs: Sequence[Term],
        is_method: bool,
        style: Style,
        keywords: Sequence[str],
        received: Received,
        global_names: Sequence[str] = (),
    ) -> Call:
        """The call of the function `name`.

        `keywords` are what the callee calls the holes. `global_names` are passed as they are.
        """
        region, body = self._region, self._region.body
        depth = body.function.depth + 1
        owns = (self._plan.pairing.own(self._side, variable) for variable in inputs)
        arguments = [
            name_of(own) if own and own in region.bound_at_start else "None" for own in owns
        ]
        called = f"{arguments.pop(0)}.{name}" if is_method else name
        definitions = []
        for (parameter, value), passed in zip(self.values.items(), keywords, strict=True):
            is_lambda = self._holes[parameter].passing is Passing.FUNCTION and value.startswith(
                "lambda "
            )
            if is_lambda and not _fits(f"{passed}={value},", style, depth):
                parameters, _, result = value.removeprefix("lambda").partition(":")
                header = self._header(parameter, parameters.strip())
                definitions.append(f"{header}\n{style.indent}return ({result.strip()})\n")
                value = parameter
            arguments.append(f"{passed}={value}")
        arguments += [f"{name}={name}" for name in global_names]
        call = f"{called}({', '.join(arguments)})"
        if region.awaits:
            call = f"await {call}"
        if region.yields:
            call = f"yield from {call}"
        statement, replaced = self._statement(call, received)
        span, text = Draft(body).lines(replaced, with_comments=True), body.source.text
        code = laid_out("".join([*definitions, statement]), style, depth)
        is_first = replaced[0].node is body.node.body[0]
        if definitions and not is_first and not text[: span.start].endswith("\n\n"):
            code = "\n" + code
        first, last = (text.count("\n", 0, offset) for offset in (span.start, span.end))
        uses_operator = any(map(self._is_operator, self._holes.values()))
        annotations = (self._any,) if definitions and self._any else ()
        return Call(self._side, first, last, code, uses_operator, annotations)

    def _header(self, name: str, parameters: str) -> str:
        """The first line of a function that stands for a long lambda."""
        if self._any is None:
            return f"def {name}({parameters}):"
        if self._any.partition(".")[0] in self._region.body.scope:
            raise Unsafe(f"a variable hides the type {self._any}")
        typed = (f"{parameter}: {self._any}" for parameter in parameters.split(", ") if parameter)
        return f"def {name}({', '.join(typed)}) -> {self._any}:"

    def _statement(self, call: str, received: Received) -> tuple[str, list[Part]]:
        """The statement around a call, and the statements that it replaces."""
        region = self._region
        outputs = (self._plan.pairing.own(self._side, v) for v in self._plan.regions[0].outputs)
        results = ", ".join(name_of(variable) for variable in outputs if variable)
        if results:
            rest = Draft(region.body).take_lines(region.after, with_comments=True)
            if rest != f"return {results}":
                target = f"{results}: {received.variable}" if received.variable else results
                return f"{target} = {call}", [*region.statements]
        if results or region.gives_value:
            call = f"({call})" if region.yields else call
            if received.result:
                name = fresh(["result", "found"], {*region.body.names, *self._holes})
                statements = f"{name}: {received.result} = {call}\nreturn {name}"
                return statements, [*region.statements, *region.after]
            return f"return {call}", [*region.statements, *region.after]
        return call, [*region.statements]

    def _is_operator(self, hole: Hole) -> bool:
        """Whether this side passes a function of the `operator` module for a hole."""
        is_bare = bool(hole.arguments) and not hole.variables
        return is_bare and is_operator(hole.site, hole.arguments, self._side)

    def _value(self, hole: Hole) -> str:
        """The argument that this side passes for a hole."""
        part, draft = hole.site.parts[self._side], Draft(self._region.body)
        if hole.passing is Passing.FLAG:
            return str(self._side == self._plan.flagged_side)
        if self._is_operator(hole):
            return f"{self._operator}.{operator_of(part.node)}"
        if hole.passing is Passing.VALUE:
            return draft.take(part)
        names = self._parameters(hole)
        for argument, name in zip(hole.arguments, names, strict=False):
            draft.put(argument.parts[self._side], name)
        parameters, result = ", ".join(names), draft.take(part)
        if isinstance(part.node, ast.Call) and is_stable(part.below[0], self._region):
            called = Draft(self._region.body).take(part.below[0])
            if result == f"{called}({parameters})" and called.partition(".")[0] not in names:
                return called
        return f"lambda {parameters}: {result}"

    def _parameters(self, hole: Hole) -> list[str]:
        """The parameters of the lambda that this side passes for a hole."""
        taken = {*self._region.body.names}
        preferred = ["value", "x"] if len(hole.arguments) == 1 else ["a", "b", "c", "x", "y"]
        names = [claim(preferred, taken) for _ in hole.arguments]
        used = free_variables(hole.site.parts[self._side])
        for variable in hole.variables:
            own = self._plan.pairing.own(self._side, variable)
            unused = "_", f"_{name_of(variable)}"
            names.append(name_of(own) if own and own in used else claim(unused, taken))
        return names


def _fits(argument: str, style: Style, depth: int) -> bool:
    """Whether an argument fits on one line.

    A lambda of several lines is hard to read, and formatters disagree on its layout.
    """
    call = f"_(\n{style.indent}_,  # keeps each argument on its line\n{style.indent}{argument}\n)"
    lines = laid_out(call, style, depth).split("\n")[2:-1]
    return len(lines) == 1 and style.columns(lines[0], depth) <= style.width
