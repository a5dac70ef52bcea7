"""Steps 2 and 3: the body that recurs, and the substitution from each segment to the next.

The body is what a function's segments have in common, and what differs becomes a parameter. The
values of a called segment's parameters are then expressed over those of its caller. A value that
cannot be expressed shows a hidden parameter, which needs a substitution in its turn.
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
    calls: dict[Term, Call] = field(default_factory=dict)

    @property
    def values(self) -> dict[Var, Column]:
        return self.parameters.values if self.parameters else {}

    def express(self, column: Column, preferred: Var | None = None) -> Term:
        return self.parameters.express(column, preferred) if self.parameters else column[0]


@dataclass(eq=False)
class Call:
    callee: Function
    segments: Column
    """The segment that each of the caller's segments calls here."""
    arguments: dict[Var, Term] = field(default_factory=dict)


@dataclass(frozen=True)
class Recurrence:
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
    functions = {
        entry: Function(tuple(segmentation.occurrences[entry]), Parameters(canon, budget))
        for entry in segmentation.entries
    }
    for entry, function in [(None, main), *functions.items()]:
        if not _find_body(function, entry, segmentation, functions):
            return None
    limit = sum(len(function.values) for function in functions.values()) + _MAX_HIDDEN
    rows = {f: {segment: row for row, segment in enumerate(f.segments)} for f in functions.values()}
    calls = [(f, call) for f in (main, *functions.values()) for call in f.calls.values()]
    fewest = sightings + 1
    while missing := [(f, c, p) for f, c in calls for p in c.callee.values if p not in c.arguments]:
        for caller, call, parameter in missing:
            values, row = call.callee.values[parameter], rows[call.callee]
            column = tuple([OMEGA if s is OMEGA else values[row[s]] for s in call.segments])
            seen = len(known(column))
            if caller is not main:
                fewest = min(fewest, seen)
            if not seen or fewest < sightings:
                return None
            unchanged = parameter if call.callee is caller else None
            call.arguments[parameter] = caller.express(column, unchanged)
        if sum(len(function.values) for function in functions.values()) > limit:
            return None
    fewest = min(fewest, *(len(known(call.segments)) for f, call in calls if f is not main))
    return Recurrence(main, list(functions.values()), fewest) if fewest >= sightings else None


def _find_body(
    function: Function,
    entry: Path | None,
    segmentation: Segmentation,
    functions: dict[Path, Function],
) -> bool:
    """False if a part of the body was never explored, other than a case that is undefined."""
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
    for hole, column in sorted(columns.items(), key=lambda item: -len(known(item[1]))):
        function.parts[hole] = function.express(column)
    return explored
