"""Gives each declaration its meaning in a theory. One that makes no sense raises `Unreadable`."""

from dataclasses import replace

from refold.languages.rules.checks import (
    check_bound,
    check_condition,
    check_fact,
    check_object,
    known,
    reject,
    require,
)
from refold.languages.rules.printer import COUNTS, show
from refold.languages.rules.syntax import Declaration, name_in
from refold.languages.written import Written
from refold.proving.theory import (
    MAX_FACTS,
    MAX_VARIABLES,
    Chunk,
    Order,
    Problem,
    Recognition,
    Rule,
    Symbol,
    Theory,
    individuals,
)
from refold.terms.term import Lit, Sym, Term, Var

MAX_ARITY, MAX_ORDERS = 8, 240


def with_symbol(declaration: Declaration, theory: Theory) -> Theory:
    """The theory with one more object, predicate or condition."""
    new = _symbol(declaration, theory)
    if declaration.keyword == "object":
        theory = replace(theory, objects=(*theory.objects, new))
    else:
        theory = replace(theory, predicates=(*theory.predicates, new))
    orders = len(theory.spellings(new.name, new.pattern.args))
    message = f"{orders:,} orders of the arguments say the same, and the limit is {MAX_ORDERS}"
    require(orders <= MAX_ORDERS, declaration.head, "too-large", message)
    return theory


def _symbol(declaration: Declaration, theory: Theory) -> Symbol:
    head, is_object = declaration.head, declaration.keyword == "object"
    require(head.term.args, head, "syntax", "expected a name with variables in brackets")
    require(declaration.name not in theory.symbols, head, "duplicate", "this name is taken")
    nested = is_object and all(arg.head for arg in head.term.args)
    leaves = head.parts
    if nested:
        for part in head.parts:
            check_object(part, theory.simple)
        leaves = [leaf for part in head.parts for leaf in part.parts]
    require(len(leaves) <= MAX_ARITY, head, "too-large", f"the limit is {MAX_ARITY} arguments")
    for number, leaf in enumerate(leaves):
        is_new = all(leaf.term is not other.term for other in leaves[:number])
        require(isinstance(leaf.term, Var) and is_new, leaf, "type", "expected a new variable")
    if nested and declaration["symmetric"]:
        message = "declare this symmetry on the predicates that use the object"
        reject(declaration["symmetric"][0], "type", message)
    for side in declaration["means"]:
        if not isinstance(side.term, Var | Lit):
            check_object(side, theory.objects)
        check_bound(side, [head.term], show(head.term))
        check_bound(head, declaration.terms("means"), "what it means")
    return Symbol(
        head.term,
        tuple(_order(other, head.term) for other in declaration["symmetric"]),
        next((_meaning(m, declaration, theory, nested) for m in declaration["as"]), None),
        declaration.terms("means"),
        declaration.keyword == "condition",
    )


def _order(written: Written, pattern: Term) -> Order:
    """The permutation that a symmetry such as `s(B, A)` makes of the symbol's arguments."""
    args = written.term.args
    fits = written.term.head == pattern.head and len(args) == len(pattern.args)
    message = f"expected {show(pattern)} with its arguments in another order"
    require(fits and set(args) == set(pattern.args), written, "type", message)
    return tuple(map(pattern.args.index, args))


def _meaning(written: Written, declaration: Declaration, theory: Theory, nested: bool) -> str:
    """The name after `as`, which has to be a fitting measure or test of the model."""
    if theory.model is None:
        reject(written, "unknown-name", "the theory has no `model`")
    args = declaration.head.term.args
    if declaration.keyword == "object":
        measures = theory.model.measures
        name = known(written, measures, "measure")
        fits = (measures[name].arity, measures[name].nested) == (len(args), nested)
        if nested and not all(theory[arg].meaning for arg in args):
            fits = False
    else:
        name = known(written, theory.model.tests, "test")
        fits = theory.model.tests[name].arity == len(args)
        if declaration.keyword == "condition" and theory.model.tests[name].zero:
            reject(written, "type", f"{name} is an equality, which no figure can prove")
    require(fits, written, "arity", f"{name} does not take the arguments of {declaration.name}")
    return name


def rule(declaration: Declaration, theory: Theory) -> Rule:
    premises, conditions = declaration.terms("if"), declaration.terms("where")
    for written in *declaration["if"], *declaration["then"]:
        found = check_fact(written, theory)
        require(not found.is_condition, written, "type", f"{found.name} belongs after `where`")
    for written in declaration["where"]:
        check_condition(written, theory)
    for written in declaration["then"]:
        check_bound(written, premises + conditions, "a premise or a condition")
    _check_size(declaration)
    is_late, is_chunk = "late" in declaration.clauses, declaration.keyword == "chunk"
    conclusions = declaration.terms("then")
    return Rule(declaration.name, premises, conditions, conclusions, is_late, is_chunk)


def _check_size(declaration: Declaration) -> None:
    facts = [fact for keyword in ("if", "where", "then") for fact in declaration.terms(keyword)]
    variables = [leaf for leaf in individuals(*facts) if isinstance(leaf, Var)]
    for found, noun, limit in (facts, "facts", MAX_FACTS), (variables, "variables", MAX_VARIABLES):
        message = f"this has {len(found)} {noun}, and the limit is {limit}"
        require(len(found) <= limit, declaration.head, "too-large", message)


def chunk(declaration: Declaration, theory: Theory) -> Chunk:
    """A chunk with its counts. Unknown counts are passed over: a later release may write more."""
    counts = {}
    for written in declaration["with"]:
        (count,) = _numbers(written, 1, "expected a count, such as frequency(2)")
        counts[name_in(written.term)] = int(count)
    return Chunk(rule(declaration, theory), **{k: counts[k] for k in COUNTS if k in counts})


def recognition(declaration: Declaration, theory: Theory) -> Recognition:
    head, body = declaration.head, declaration["if"]
    object_types = [symbol.name for symbol in theory.objects]
    others = [w for w in body if isinstance(w.term, Var) or w.term.head in object_types]
    require(others, head, "type", "this needs an object or a variable after `if`")
    for written in head, *others:
        if not isinstance(written.term, Var):
            check_object(written, theory.simple)
    additional = [written for written in body if written not in others]
    facts = [written for written in additional if not check_fact(written, theory).is_condition]
    for written in head, *additional:
        check_bound(written, (w.term for w in (*others, *facts)), "an object or a fact after `if`")
    _check_size(declaration)
    return Recognition(head.term, *(tuple(w.term for w in part) for part in (others, additional)))


def problem(declaration: Declaration, theory: Theory) -> Problem:
    places: dict[Term, complex] = {}
    for written in declaration["at"]:
        require(theory.model, written, "type", "the theory has no `model`, and so no figures")
        x, y = _numbers(written, 2, "expected a point with its place, such as a(0, 1.5)")
        point = Sym(name_in(written.term))
        require(point not in places, written, "duplicate", f"{point.name} already has a place")
        places[point] = complex(x, y)
    for written in *declaration["given"], *declaration["prove"]:
        check_fact(written, theory)
        if not places:
            continue
        for position, arg in enumerate(written.term.args):
            if isinstance(arg, Sym) and arg not in places:
                message = f"{arg.name} has no place in the figure"
                reject(written.part(position), "unknown-name", message)
    (goal,) = declaration.terms("prove")
    return Problem(declaration.name, declaration.terms("given"), goal, tuple(places.items()))


def _numbers(written: Written, count: int, message: str) -> list[float]:
    """The arguments of a term, which have to be this many numbers."""
    values = [arg.value if isinstance(arg, Lit) else None for arg in written.term.args]
    numbers = [value for value in values if isinstance(value, int | float)]
    require(len(numbers) == len(values) == count, written, "type", message)
    return numbers
