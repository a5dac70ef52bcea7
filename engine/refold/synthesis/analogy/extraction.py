"""Writes the common scheme of two definitions as a function, and each of them as a call of it.

For `fac` and `nsum`, the scheme and the first of the two are:

    def fac_nsum(f, x, n) = if n == 0 then x else f(n, fac_nsum(f, x, n - 1))
    def fac(n) = fac_nsum(fac_f, 1, n)
    def fac_f(a, b) = a * b
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from refold.primitives.registry import BUILTINS
from refold.synthesis.analogy.anti_unification import Binding
from refold.synthesis.analogy.comparison import Comparison
from refold.synthesis.analogy.forms import SELF
from refold.synthesis.analogy.second_order import apply, projections
from refold.terms.matching import bind, substitute
from refold.terms.program import Definition, Equation, Program, claim
from refold.terms.term import NONE, App, Op, Sym, Term, Var, app, subterms
from refold.terms.values import is_list, is_value
from refold.terms.walk import bottom_up, name_of, names, variables


@dataclass(frozen=True)
class _Hole:
    """A variable of the anti-instance, as a parameter of the common scheme."""

    binding: Binding
    parameter: Var
    extra: tuple[Term, ...]
    """Variables of the scheme that its values use. They become further arguments."""


class Extraction:
    """The common scheme of a comparison. Its names avoid those that are `taken`.

    The scheme's parameters are its holes, then the fixed parameters that it uses, and then the
    moving ones.
    """

    def __init__(self, comparison: Comparison, taken: Collection[str]) -> None:
        self._comparison = comparison
        left, right = (form.definition for form in comparison.forms)
        self._taken = {*taken, *left.mentions, *right.mentions, left.name, right.name}
        self._name = self._fresh(f"{left.name}_{right.name}")
        self._equations = comparison.forms[0].equations
        self._fixed = {symbol for side in comparison.fixed for symbol in side.values()}
        term = comparison.best.term
        local = {v.name for e in self._equations for v in variables(*e.patterns)}
        local |= {*left.mentions, *right.mentions, *names(*self._fixed)}
        self._holes = []
        for binding in sorted(comparison.best.bindings, key=lambda binding: not binding.arity):
            used = [v for v in variables(*binding.sides) if v not in projections(binding.arity)]
            if binding.arity or used:  # there are no closures, so a function is given all it needs
                used += [Var(name) for name in names(*binding.sides) if Sym(name) in self._fixed]
            usual = "fghk" if binding.arity or used else "xyzuvw"
            self._holes.append(_Hole(binding, Var(claim(usual, local)), tuple(used)))
        needed = [*names(term), *(v.name for h in self._holes for v in variables(*h.extra))]
        self._used_fixed = [name for name in dict.fromkeys(needed) if Sym(name) in self._fixed]

    def scheme(self) -> Definition:
        """The anti-instance as a definition."""
        holes = {hole.binding.variable: hole for hole in self._holes}
        passed = (*(hole.parameter for hole in self._holes), *map(Var, self._used_fixed))

        def combine(node: Term, args: Sequence[Term]) -> Term:
            hole = holes.get(node.args[0] if node.head is Op.CALL else node)
            if node.head == SELF:
                return App(self._name, (*passed, *args))
            if hole is None:
                return node.with_args(args)
            arguments = (*args[1:], *hole.extra)
            return app(Op.CALL, hole.parameter, *arguments) if arguments else hole.parameter

        bodies = [
            bind(bottom_up(body, combine), self._used_fixed)
            for body in self._comparison.best.term.args
        ]
        pairs = zip(self._equations, bodies, strict=True)
        return Definition(
            self._name, tuple(Equation((*passed, *e.patterns), body) for e, body in pairs)
        )

    def rewritten(self, side: int, program: Program) -> tuple[Definition, ...] | None:
        """One side as a call, with its helpers. None if that could change what it does."""
        form, fixed = self._comparison.forms[side], self._comparison.fixed[side]
        own = [str(name_of(symbol)) for symbol in fixed.values()]
        taken = {*self._taken, *own}
        parameters: dict[int, Term] = {i: Var(name) for i, name in zip(fixed, own, strict=True)}
        for i, position in enumerate(form.moving):
            patterns = [equation.patterns[i] for equation in form.equations]
            given = [pattern.name for pattern in patterns if isinstance(pattern, Var)]
            usual = "xs" if any(map(is_list, patterns)) else "t"
            parameters[position] = Var(claim([*given, usual], taken))
        function_names = {*program.functions, *program.data, *BUILTINS, *own}
        helpers, arguments = [], []
        for hole in self._holes:
            value = hole.binding.sides[side]
            inputs = (*projections(hole.binding.arity), *hole.extra)
            if not _is_safe(value, bool(inputs), program):
                return None
            if not inputs:
                arguments.append(value)
            elif (
                isinstance(value.head, str)
                and value.args == inputs
                and value.head in function_names
            ):
                arguments.append(App(value.head) if value.head[0].isupper() else Sym(value.head))
            else:
                helpers.append(
                    self._helper(f"{form.definition.name}_{hole.parameter.name}", hole, value)
                )
                arguments.append(Sym(helpers[-1].name))
        arguments += [Sym(name) if name in own else NONE for name in self._used_fixed]
        arguments += [parameters[position] for position in form.moving]
        call = bind(App(self._name, tuple(arguments)), own)
        # The symbols of fixed parameters are shared, but each definition keeps its own names.
        wanted = [*form.fixed.values(), *(parameters[position] for position in form.moving)]
        if len(set(wanted)) == len(wanted):
            call = substitute(call, {parameters[i]: variable for i, variable in form.fixed.items()})
            parameters |= form.fixed
        ordered = (parameters[position] for position in sorted(parameters))
        return Definition.of(form.definition.name, ordered, call), *helpers

    def _helper(self, name: str, hole: _Hole, value: Term) -> Definition:
        """A function for one side's value of a hole."""
        taken = {*names(value), *(variable.name for variable in variables(*hole.extra))}
        args = [Var(claim("abcd", taken)) for _ in range(hole.binding.arity)]
        body = bind(apply(value, args), self._used_fixed)
        return Definition.of(self._fresh(name), (*args, *hole.extra), body)

    def _fresh(self, name: str) -> str:
        return claim([name], self._taken)


def _is_safe(value: Term, is_function: bool, program: Program) -> bool:
    """Whether a value can be passed as an argument without changing what is computed.

    Arguments are evaluated before a call, so they must hold nothing that a test was protecting.
    """
    nodes = list(subterms(value))
    if any(node.head == SELF for node in nodes):
        return False
    if is_function:
        return value.head not in (Op.AND, Op.OR) or not set(value.args) & set(projections(2))
    is_computed = any(d.name in names(value) and not d.arity for d in program.definitions)
    return not is_computed and all(is_value(node) or isinstance(node, Sym) for node in nodes)
