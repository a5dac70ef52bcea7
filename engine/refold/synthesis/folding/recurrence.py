"""Steps 2 and 3 of folding: the body that recurs, and the substitution between segments.

    segment 1   if p(x)       then a else f(x,    …)
    segment 2   if p(g(x))    then a else f(g(x), …)
    segment 3   if p(g(g(x))) then a else Ω

The body is what the segments have in common, `if p(v) then a else f(v, …)`. What differs becomes
a parameter, and is known by its *column* of values, one for each segment: `x`, `g(x)`, `g(g(x))`.
The values in the called segments, `g(x)` and `g(g(x))`, are then expressed over those in their
callers, which gives the substitution `v ↦ g(v)`, seen twice.

A value that cannot be expressed shows a hidden parameter, which needs a substitution in its turn.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from refold.budget import Budget
from refold.synthesis.folding.parameters import Parameters
from refold.synthesis.folding.segmentation import Segmentation
from refold.terms.generalisation import Column, below, known
from refold.terms.spelling import Canon
from refold.terms.term import OMEGA, Op, Path, Term, Var
from refold.terms.walk import reachable, variables

_MAX_HIDDEN = 6


@dataclass(eq=False)
class Function:
    """A function of the scheme, before it has a name."""

    segments: Column
    parameters: Parameters | None
    """None for the main program, whose parameters are those of the trace."""
    skeleton: Term = OMEGA
    """The paths to Ω, with a hole for each of the parts and calls."""
    parts: dict[Term, Term] = field(default_factory=dict)
    """For each hole that leads to no Ω, the term over the parameters that fills it."""
    calls: dict[Term, Call] = field(default_factory=dict)
    """For each other hole, the call that fills it."""

    @property
    def values(self) -> dict[Var, Column]:
        """Each parameter's value in each segment."""
        return self.parameters.values if self.parameters else {}

    def express(self, column: Column, preferred: Var | None = None) -> Term:
        """A term over the parameters that has these values in the segments."""
        return self.parameters.express(column, preferred) if self.parameters else column[0]


@dataclass(eq=False)
class Call:
    """A recursion point in the body of a function."""

    callee: Function
    segments: Column
    """The segment that each of the caller's segments calls here."""
    arguments: dict[Var, Term] = field(default_factory=dict)
    """The substitution: for each parameter of the callee, a term over those of the caller."""


@dataclass(frozen=True)
class Recurrence:
    """The bodies and substitutions of a scheme. `main` may be no more than one call."""

    main: Function
    functions: list[Function]
    sightings: int
    """How often the least attested substitution was seen."""

    def transient(self) -> list[tuple[Function, Var]]:
        """The parameters whose values never feed back into themselves."""
        sources: dict[tuple[Function, Var], list[tuple[Function, Var]]] = {}
        for caller in self.functions:
            for call in caller.calls.values():
                for parameter, argument in call.arguments.items():
                    used = [(caller, variable) for variable in variables(argument)]
                    sources.setdefault((call.callee, parameter), []).extend(used)

        def feeding(parameter: tuple[Function, Var]) -> list[tuple[Function, Var]]:
            return sources.get(parameter, [])

        everyone = [(function, p) for function in self.functions for p in function.values]
        return [one for one in everyone if one not in reachable(feeding(one), feeding)]


def recurrence(
    term: Term, segmentation: Segmentation, sightings: int, canon: Canon, budget: Budget
) -> Recurrence | None:
    """The scheme for this segmentation, if each substitution is seen often enough."""
    main = Function((term,), None)
    by_entry = {
        entry: Function(tuple(segmentation.occurrences[entry]), Parameters(canon, budget))
        for entry in segmentation.entries
    }
    for entry, function in [(None, main), *by_entry.items()]:
        if not _find_body(function, entry, segmentation, by_entry):
            return None
    functions = list(by_entry.values())
    seen = _find_substitutions(main, functions, sightings)
    return None if seen is None else Recurrence(main, functions, seen)


def _find_substitutions(main: Function, functions: list[Function], sightings: int) -> int | None:
    """Fill in the arguments of every call, and return how often the least attested was seen.

    None, if that is less than `sightings`, or if it takes too many hidden parameters.
    """

    def parameter_count() -> int:
        return sum(len(function.values) for function in functions)

    limit = parameter_count() + _MAX_HIDDEN
    rows = {f: {segment: row for row, segment in enumerate(f.segments)} for f in functions}
    calls = [(caller, call) for caller in (main, *functions) for call in caller.calls.values()]
    fewest = sightings + 1
    while True:  # expressing an argument may add a hidden parameter, which needs arguments too
        missing = [
            (caller, call, parameter)
            for caller, call in calls
            for parameter in call.callee.values
            if parameter not in call.arguments
        ]
        if not missing:
            break
        for caller, call, parameter in missing:
            # The parameter's value in the segment that each of the caller's segments calls.
            values, row = call.callee.values[parameter], rows[call.callee]
            column = tuple([OMEGA if s is OMEGA else values[row[s]] for s in call.segments])
            seen = len(known(column))
            if caller is not main:
                fewest = min(fewest, seen)
            if not seen or fewest < sightings:
                return None
            unchanged = parameter if call.callee is caller else None
            call.arguments[parameter] = caller.express(column, unchanged)
        if parameter_count() > limit:
            return None
    for caller, call in calls:
        if caller is not main:
            fewest = min(fewest, len(known(call.segments)))
    return fewest if fewest >= sightings else None


def _find_body(
    function: Function,
    entry: Path | None,
    segmentation: Segmentation,
    functions: dict[Path, Function],
) -> bool:
    """Fill in the function's skeleton, parts and calls. Return whether the trace shows them all.

    Only the `then` branch of a conditional may be Ω in every segment: that case is undefined.
    """
    columns: dict[Term, Column] = {}
    explored = True

    def visit(position: Path, column: Column) -> Term:
        nonlocal explored
        hole = Var(f"#hole{len(columns) + len(function.calls)}")
        target = segmentation.calls.get(position, position)
        if target in segmentation.symbols:
            column = tuple([term if term.partial else OMEGA for term in column])
        if target in functions and position != entry:
            function.calls[hole] = Call(functions[target], column)
        elif symbol := segmentation.symbols.get(position):
            parts = (visit((*position, i), below(column, i)) for i in range(len(symbol.args)))
            return symbol.with_args(parts)
        else:
            is_case = position[-1] == 1 and segmentation.symbols[position[:-1]].head is Op.IF
            explored = explored and (is_case or bool(known(column)))
            columns[hole] = column
        return hole

    function.skeleton = visit(entry or (), function.segments)
    # The best known columns go first, so that they give the parameters which the others use.
    for hole, column in sorted(columns.items(), key=lambda item: -len(known(item[1]))):
        function.parts[hole] = function.express(column)
    return explored
