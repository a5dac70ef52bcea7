"""Step 4 of folding: writes a recurrence as definitions, with names that a person would choose.

    trace f(x) = if p(x) then 0 else if p(g(x)) then 1 else if p(g(g(x))) then 2 else Ω

The recurrence has two parameters, which start from `x` and from 0. The trace has only one, so the
loop becomes a helper. Its first parameter inherits a name, and the second is named as a counter:

    def f(x) = f_loop(x, 0)
    def f_loop(x, i) = if p(x) then i else f_loop(g(x), i + 1)
"""

from collections.abc import Collection

from refold.synthesis.folding.recurrence import Call, Function, Recurrence
from refold.terms.generalisation import known
from refold.terms.matching import substitute
from refold.terms.program import Definition, Trace, fresh
from refold.terms.spelling import integer
from refold.terms.term import NONE, App, Term, Var
from refold.terms.walk import variables


def helper_name(name: str, taken: Collection[str]) -> str:
    return fresh([f"{name}_loop"], taken)


def definitions(found: Recurrence, trace: Trace, taken: Collection[str]) -> tuple[Definition, ...]:
    """The scheme, with the traced function first.

    That function is the loop itself, if the loop starts at once and takes just its parameters.
    """
    start = found.main.calls.get(found.main.skeleton)
    traced_loop = start.callee if start and _passes_on(start, trace) else None
    names: dict[Function, str] = {}
    # For each function: its parameters in order, each with the variable that is written for it.
    signatures: dict[Function, dict[Term, Term]] = {}
    for function in found.functions:
        if start and function is traced_loop:
            names[function] = trace.name
            inner = {argument: parameter for parameter, argument in start.arguments.items()}
            signatures[function] = {inner.get(outer, outer): outer for outer in trace.parameters}
        else:
            names[function] = helper_name(trace.name, {*taken, *trace.mentions, *names.values()})
            signatures[function] = _signature(function, trace)
    if traced_loop is None:
        names = {found.main: trace.name} | names
        signatures[found.main] = {parameter: parameter for parameter in trace.parameters}

    def define(function: Function) -> Definition:
        holes = dict(function.parts)
        for hole, call in function.calls.items():
            # A parameter that the trace never uses is passed on as it is, or else is of no account.
            spare = next(iter(signatures[function]), NONE)
            passed = {p: p if function is traced_loop else spare for p in signatures[call.callee]}
            passed.update(call.arguments.items())
            holes[hole] = App(names[call.callee], tuple(passed.values()))
        body = substitute(substitute(function.skeleton, holes), signatures[function])
        return Definition.of(names[function], signatures[function].values(), body)

    return tuple(map(define, names))


def _passes_on(call: Call, trace: Trace) -> bool:
    """Whether the arguments of a call are distinct parameters of the trace."""
    arguments = list(call.arguments.values())
    return len(set(arguments)) == len(arguments) and set(arguments) <= set(trace.parameters)


def _signature(function: Function, trace: Trace) -> dict[Term, Term]:
    """A helper's parameters, named and ordered after those of the trace that they start from."""

    def origin(parameter: Var) -> tuple[int, int]:
        first = known(function.values[parameter])[0]
        positions = [trace.parameters.index(variable) for variable in variables(first)]
        return min(positions, default=len(trace.parameters)), first.size

    chosen: dict[Term, str] = {}
    for parameter in sorted(function.values, key=origin):
        values = known(function.values[parameter])
        inherited = [variable.name for variable in variables(values[0])][:1]
        if all(integer(value) is not None for value in values):
            usual = ["i", "j", "k"]
        elif inherited:
            usual = ["y", "z", "w"]
        else:
            usual = ["acc"]
        chosen[parameter] = fresh([*inherited, *usual], {*chosen.values(), *trace.mentions})
    return {parameter: Var(name) for parameter, name in chosen.items()}
