"""Unfolding: a definition's Kleene sequence (Schmid §4). Folding is its inverse.

    def f(n) = if n == 0 then 1 else n * f(n - 1)

is, at depth 2,

    if n == 0 then 1 else n * (if n - 1 == 0 then 1 else (n - 1) * Ω)
"""

from collections.abc import Collection

from refold.budget import Budget
from refold.evaluation.cases import as_conditional
from refold.terms.matching import substitute
from refold.terms.program import Equation, Program, Trace
from refold.terms.term import OMEGA, App, Op, Term, subterms
from refold.terms.walk import Recursion, names, run


class Unfolder:
    """Replaces a call by the body of its definition."""

    def __init__(self, program: Program, budget: Budget) -> None:
        self.program, self.budget = program, budget
        self._equations: dict[str, Equation] = {}

    def equation(self, name: str) -> Equation:
        if name not in self._equations:
            definition = self.program.functions[name]
            self._equations[name] = as_conditional(definition, self.program, self.budget)
        return self._equations[name]

    def is_call(self, term: Term) -> bool:
        definition = self.program.functions.get(term.head) if isinstance(term.head, str) else None
        return definition is not None and definition.arity == len(term.args)

    def step(self, call: Term) -> Term:
        equation = self.equation(str(call.head))
        self.budget.spend(min(equation.body.size, 1_000))
        return substitute(equation.body, dict(zip(equation.patterns, call.args, strict=True)))


def unfold(name: str, depth: int, program: Program, budget: Budget) -> Trace:
    """The trace that expands the recursion `depth` times, with Ω for the calls that remain.

    Mutually recursive functions count down together, and each sub-scheme starts afresh.
    """
    unfolder = Unfolder(program, budget)
    expanded = _schemes(name, unfolder)
    reach = {f: program.reach(program.functions[f].mentions) for f in expanded}
    done: dict[tuple[Term, int], Term] = {}

    def expand(call: Term, remaining: int) -> Recursion[Term]:
        function = str(call.head)
        if remaining == 0 and function in reach[function]:
            return OMEGA
        if (call, remaining) not in done:
            equation = unfolder.equation(function)
            known = dict(zip(equation.patterns, call.args, strict=True))
            for node in subterms(equation.body, skip=known):
                budget.spend(2)
                known[node] = term = node.with_args(known[arg] for arg in node.args)
                if node.head in expanded and unfolder.is_call(node):
                    is_own = function in reach[str(node.head)]
                    known[node] = yield expand(term, remaining - 1 if is_own else depth)
            done[call, remaining] = known[equation.body]
        return done[call, remaining]

    parameters = unfolder.equation(name).patterns
    return Trace(name, parameters, run(expand(App(name, parameters), depth)))


def _schemes(name: str, unfolder: Unfolder) -> Collection[str]:
    """The functions to expand: this one, those that lead back to it, and its sub-schemes.

    Other helpers stay folded. So does one that is used in a condition, or that takes or is the
    argument of an expanded call: its expansion would be copied into every test on that value.
    """
    program = unfolder.program
    reached = [f for f in program.reach([name]) if f in program.functions]
    recursive = {f for f in reached if program.is_recursive(f)}
    own = {f for f in reached if name in program.reach([f])}
    candidates = own | {f for f in reached if recursive.intersection(program.reach([f]))}
    folded: set[str] = set()
    visited = [name]
    for function in visited:  # which grows
        for node in subterms(unfolder.equation(function).body):
            if node.head is Op.IF:
                folded.update(names(node.args[0]))
            elif node.head in candidates and (inner := candidates.intersection(names(*node.args))):
                folded.update(inner, [str(node.head)])
        mentions = program.functions[function].mentions
        visited += [f for f in mentions if f in candidates - (folded - own) and f not in visited]
    return set(visited) - (folded - own)
