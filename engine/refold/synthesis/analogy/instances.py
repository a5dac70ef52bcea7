"""Makes plain definitions of an abstract scheme, so that it is a source like any other.

    def fac_nsum(f, x, n) = if n == 0 then x else f(n, fac_nsum(f, x, n - 1))
    def fac(n) = fac_nsum(fac_f, 1, n)
    def fac_f(a, b) = a * b

`spelled_out` gives `fac` its own recursion back. Where no definition gives values to the scheme's
variables, `generic` leaves them as uninterpreted symbols, and `fillings` tries the usual values.
"""

from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from refold.synthesis.analogy.forms import form_of
from refold.synthesis.analogy.second_order import apply, projections
from refold.synthesis.analogy.variations import NEUTRAL, OPERATORS, ORDER_MATTERS
from refold.terms.matching import substitute
from refold.terms.program import Definition, Equation, claim
from refold.terms.term import WILDCARD, App, Lit, Op, Sym, Term, Var, app, subterms
from refold.terms.walk import name_of, names, rewrite

_MAX_FILLINGS = 600


class _Value(NamedTuple):
    """What a variable of a scheme is replaced by."""

    term: Term
    """Where it is not called."""
    function: Term | None = None
    """Where it is called, over `π₁`, `π₂`, …. Without this, `term` names the function."""


def spelled_out(caller: Definition, functions: Mapping[str, Definition]) -> Definition | None:
    """The scheme that a definition only calls, with the values of that call in place.

    None unless the call gives constants to some variables, and passes on all its own parameters.
    """
    (equation, *others), own = caller.equations, caller.equations[0].patterns
    scheme = functions.get(str(equation.body.head))
    arguments = equation.body.args
    if others or scheme is None or scheme is caller or len(arguments) != scheme.arity:
        return None
    passed = [argument for argument in arguments if not argument.ground]
    given = {i: argument for i, argument in enumerate(arguments) if argument.ground}
    if len(passed) != len(own) or set(passed) != set(own) or not given:
        return None
    if not all(isinstance(one, Var) for one in own) or not given.keys() <= {*_variables(scheme)}:
        return None
    called = _called(scheme)
    values = {}
    for i, argument in given.items():
        helper = functions.get(name_of(argument) or "") if i in called else None
        values[i] = _Value(argument, _inlined(helper) if helper else None)
    plain = _instantiated(scheme, values)
    return plain.permuted(caller.name, [passed.index(parameter) for parameter in own])


def generic(scheme: Definition, arity: int) -> Definition | None:
    """The scheme as a function of so many parameters, with symbols for its other variables."""
    positions = _surplus(scheme, arity)
    if not positions:
        return None
    taken = {scheme.name, *scheme.mentions}
    values = {}
    for i in positions:
        column = (equation.patterns[i] for equation in scheme.equations)
        given = [one.name for one in column if isinstance(one, Var) and one is not WILDCARD]
        values[i] = _Value(Sym(claim([*given, "x"], taken)))
    return _instantiated(scheme, values)


def fillings(scheme: Definition, arity: int) -> Iterator[Definition]:
    """The scheme as a function of so many parameters, with operators and neutral elements."""
    positions, called = _surplus(scheme, arity), _called(scheme)
    if not positions:
        return
    scheme, choices = _ending_below_zero(scheme), []
    for i in positions:
        if i in called:
            choices.append([_Value(Sym("\nfunction"), one) for one in _functions(called[i])])
        else:
            choices.append([_Value(constant) for constant in NEUTRAL])
    for choice in islice(product(*choices), _MAX_FILLINGS):
        yield _instantiated(scheme, dict(zip(positions, choice, strict=True)))


def least_arity(scheme: Definition) -> int:
    """How many parameters it has left when those for functions and constants are given values."""
    form = form_of(scheme)
    return len(form.moving) if form.is_recursive else scheme.arity - len(_called(scheme))


def _ending_below_zero(scheme: Definition) -> Definition:
    """With the base case `n <= 0` for `n == 0` where `n` is counted down, as the search has it."""

    def restate(equation: Equation) -> Equation:
        calls = (node for node in subterms(equation.body) if node.head == scheme.name)
        arguments = (argument for call in calls for argument in call.args)
        counted_down = {one.args[0] for one in arguments if one.head in (Op.SUB, Op.FLOOR_DIV)}
        match equation.body:
            case App(Op.IF, (App(Op.EQ, (n, zero)), base, step)) if zero is Lit(0):
                if n in counted_down and scheme.name not in names(base):
                    return Equation(equation.patterns, app(Op.IF, app(Op.LE, n, zero), base, step))
        return equation

    return Definition(scheme.name, tuple(map(restate, scheme.equations)))


def _variables(scheme: Definition) -> list[int]:
    """The positions of the parameters that a constant can replace."""
    form = form_of(scheme)
    if form.is_recursive:
        return list(form.fixed)
    columns = zip(*(equation.patterns for equation in scheme.equations), strict=True)
    return [i for i, column in enumerate(columns) if all(isinstance(p, Var) for p in column)]


def _called(scheme: Definition) -> dict[int, int]:
    """The positions of the parameters that are called, each with its number of arguments."""
    found = {}
    for equation in scheme.equations:
        for node in subterms(equation.body):
            if node.head is Op.CALL and node.args[0] in equation.patterns:
                found[equation.patterns.index(node.args[0])] = len(node.args) - 1
    return found


def _surplus(scheme: Definition, arity: int) -> list[int]:
    """The variables to replace so that `arity` parameters are left: the functions, and the first.

    Without a recursion or a function, nothing shows that a parameter is a variable of a scheme.
    """
    count, called = scheme.arity - arity, _called(scheme)
    if count < max(len(called), 1) or not (called or scheme.name in scheme.mentions):
        return []
    chosen = sorted(_variables(scheme), key=lambda i: i not in called)[:count]
    return sorted(chosen) if len(chosen) == count and called.keys() <= {*chosen} else []


def _functions(arity: int) -> list[Term]:
    """The usual values for a function variable."""
    first, *others = holes = projections(arity) or [Lit(0)]
    if not others:
        with_itself = [app(Op.ADD, first, first), app(Op.MUL, first, first)]
        with_one = [app(Op.ADD, first, Lit(1)), app(Op.SUB, first, Lit(1))]
        return [first, *with_itself, *with_one]
    orders = [(head, holes) for head in (*OPERATORS, Op.CONS)]
    orders += [(head, holes[::-1]) for head in (*OPERATORS, Op.CONS) if head in ORDER_MATTERS]
    found = []
    for head, (chain, *rest) in orders:
        for hole in rest:
            chain = app(head, chain, hole)
        found.append(chain)
    return found


def _inlined(helper: Definition) -> Term | None:
    """Its body over `π₁`, `π₂`, …, if it has no cases and no recursion."""
    first, *others = helper.equations
    is_plain = not others and all(isinstance(pattern, Var) for pattern in first.patterns)
    if not is_plain or helper.name in helper.mentions:
        return None
    return substitute(first.body, dict(zip(first.patterns, projections(helper.arity), strict=True)))


def _instantiated(scheme: Definition, values: Mapping[int, _Value]) -> Definition:
    """The scheme without the parameters at these positions."""
    kept = [i for i in range(scheme.arity) if i not in values]

    def restate(equation: Equation) -> Equation:
        own = {equation.patterns[i]: value for i, value in values.items()}

        def rule(node: Term) -> Term:
            if node.head == scheme.name and len(node.args) == scheme.arity:
                return node.with_args(node.args[i] for i in kept)
            if node.head is not Op.CALL or node.args[0] not in own:
                return node
            term, function = own[node.args[0]]
            if function is not None:
                return apply(function, node.args[1:])
            name = name_of(term)
            return App(name, node.args[1:]) if name else node

        constants = {variable: value.term for variable, value in own.items()}
        body = substitute(rewrite(equation.body, rule), constants)
        return Equation(tuple(equation.patterns[i] for i in kept), body)

    return Definition(scheme.name, tuple(map(restate, scheme.equations)))
