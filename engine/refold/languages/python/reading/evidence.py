"""From claims to what a learner can use.

A claim is evaluated with the stub left undefined. What remains has calls of the stub in it, and is
taken apart alongside the expected value: `[f(n) for n in range(3)]` gives three examples.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from refold.budget import Budget
from refold.languages.python.reading.claims import STEPS, Claim, Place, Raises, Unusable
from refold.languages.python.reading.declarations import Namespace
from refold.terms.evaluation import value_within
from refold.terms.natives import builtin
from refold.terms.program import Example, Program
from refold.terms.term import (
    FALSE,
    TRUE,
    App,
    Lit,
    Op,
    Term,
    app,
    is_constructor,
    same_symbol,
    subterms,
)
from refold.terms.values import MAX_ITEMS, is_list, is_value, items_of, make_list
from refold.terms.walk import names

_COLLECTED = {"list": {Op.CONS, Op.NIL}, "tuple": {Op.TUPLE}}


class _Sense(Enum):
    """In which a term is claimed to have a value."""

    SHOWN = auto()
    EQUAL = auto()
    TRUTH = auto()


@dataclass(frozen=True)
class Raising:
    inputs: tuple[Term, ...]
    raises: Raises


@dataclass(frozen=True)
class Check:
    """A claim that shows no output of the stub, as `len(f(3)) == 8`, but that it has to meet."""

    place: Place
    term: Term
    value: Term
    is_shown: bool


@dataclass
class Evidence:
    examples: dict[Example, Place] = field(default_factory=dict)
    shown: set[Example] = field(default_factory=set)
    """Those whose output is compared as text, so that 2 is not 2.0, and keys have an order."""
    raising: dict[Raising, Place] = field(default_factory=dict)
    checks: list[Check] = field(default_factory=list)
    unusable: list[Unusable] = field(default_factory=list)
    iterated: set[int] = field(default_factory=set)
    """The parameters that are sometimes given an iterator."""
    collected: set[bool] = field(default_factory=set)
    """Whether results are taken as in `list(f(…))`. Both values occur if only some are."""

    @property
    def places(self) -> list[Place]:
        others = [*(check.place for check in self.checks), *(one.place for one in self.unusable)]
        return list(dict.fromkeys([*self.examples.values(), *self.raising.values(), *others]))


def evidence_for(
    stub: str,
    claims: Iterable[Claim | Unusable],
    program: Program,
    iterators: set[Term],
    home: Namespace,
) -> Evidence:
    evidence = Evidence()
    passed: set[Term] = set()  # to calls that show no result
    for claim in claims:
        if isinstance(claim, Unusable):
            evidence.unusable.append(claim)
            continue
        residue = value_within(STEPS, claim.term, program, Budget())
        if stub not in program.reach(names(claim.term)):
            if claim.term in passed and residue is not claim.outcome:
                reason = "it expects an argument to be changed in place, which Refold never does"
                evidence.unusable.append(Unusable(claim.place, reason))
            continue
        for call in (node for node in subterms(claim.term) if node.head == stub):
            evidence.iterated |= {i for i, arg in enumerate(call.args) if arg in iterators}
            passed.update(call.args)
        if missing := [
            n for n in program.reach(names(claim.term)) if n != stub and not is_defined(n, program)
        ]:
            reason = f"Refold cannot work out {missing[0]} without running it"
            evidence.unusable.append(Unusable(claim.place, reason))
            continue
        if isinstance(claim.outcome, Raises) and not home.can_raise(claim.outcome.exception):
            reason = "its exception is not built in, and has no plain name in the function's file"
            evidence.unusable.append(Unusable(claim.place, reason))
            continue
        _add(claim, residue or claim.term, stub, program, evidence)
    _complete(stub, evidence)
    return evidence


def is_defined(name: str, program: Program) -> bool:
    return name in program.functions or is_constructor(name) or bool(builtin(name))


def _add(claim: Claim, residue: Term, stub: str, program: Program, evidence: Evidence) -> None:
    if any(isinstance(t, Term) and t.size > MAX_ITEMS for t in (residue, claim.outcome)):
        reason = f"its values have over {MAX_ITEMS:,} parts"
        evidence.unusable.append(Unusable(claim.place, reason))
        return
    if isinstance(claim.outcome, Raises):
        calls = [node for node in subterms(residue) if node.head == stub]
        if len(calls) == 1 and _is_known(calls[0], stub):
            evidence.raising.setdefault(Raising(calls[0].args, claim.outcome), claim.place)
        else:
            evidence.unusable.append(Unusable(claim.place, "it is not clear which call raises"))
        return
    for term, value, sense in _equations(residue, claim.outcome):
        is_collected = value.head in _COLLECTED.get(str(term.head), ()) and len(term.args) == 1
        if _is_known(term, stub) and sense is _Sense.TRUTH:
            evidence.checks.append(Check(claim.place, app(Op.NOT, term), _negated(value), False))
        elif _is_known(call := term.args[0] if is_collected else term, stub):
            output = make_list(value.args) if is_collected and not is_list(value) else value
            evidence.examples.setdefault(example := Example(stub, call.args, output), claim.place)
            evidence.shown |= {example} if sense is _Sense.SHOWN else set()
            evidence.collected.add(is_collected)
        elif stub in program.reach(names(term)):
            evidence.checks.append(Check(claim.place, term, value, sense is _Sense.SHOWN))


def _equations(residue: Term, value: Term) -> Iterator[tuple[Term, Term, _Sense]]:
    pending = [(residue, value, _Sense.SHOWN)]
    while pending:
        term, value, sense = pending.pop()
        match term:
            case App(Op.EQ, (left, right)) if value is TRUE and (_is_data(left) or _is_data(right)):
                sides = (left, right) if _is_data(right) else (right, left)
                pending.append((*sides, _Sense.EQUAL))
            case App(Op.NOT, (negated,)) if value in (TRUE, FALSE):
                pending.append((negated, _negated(value), _Sense.TRUTH))
            case App(Op.AND, parts) if value is TRUE:
                pending += [(part, TRUE, _Sense.TRUTH) for part in reversed(parts)]
            case App("all" | "any" as name, (items,)) if is_list(items) and value is (
                TRUE if name == "all" else FALSE
            ):
                pending += [(item, value, _Sense.TRUTH) for item in items_of(items)][::-1]
            case App(Op.CONS | Op.TUPLE) if same_symbol(term, value):
                pairs = zip(reversed(term.args), reversed(value.args), strict=True)
                pending += [(*pair, sense) for pair in pairs]
            case _:
                yield term, value, sense


def _negated(truth: Term) -> Term:
    return FALSE if truth is TRUE else TRUE


def _complete(stub: str, evidence: Evidence) -> None:
    """Checks that show a result after all: a predicate's truth, or each part of a tuple."""
    outputs = [example.output for example in evidence.examples]
    parts: dict[Term, dict[int, Check]] = {}
    for check in list(evidence.checks):
        match check.term:
            case App(Op.NOT, (call,)) if _is_known(call, stub) and {*outputs} <= {TRUE, FALSE}:
                example = Example(stub, call.args, _negated(check.value))
                evidence.examples.setdefault(example, check.place)
                evidence.checks.remove(check)
            case App(Op.INDEX, (call, Lit(int(position)))) if _is_known(call, stub):
                parts.setdefault(call, {})[position] = check
    for call, own in parts.items():
        checks = [own[position] for position in range(len(own)) if position in own]
        whole = App(Op.TUPLE, tuple(check.value for check in checks))
        if len(checks) == len(own) > 1 and all(same_symbol(whole, other) for other in outputs):
            evidence.examples.setdefault(Example(stub, call.args, whole), checks[0].place)


def _is_known(call: Term, stub: str) -> bool:
    return call.head == stub and all(map(_is_data, call.args))


def _is_data(term: Term) -> bool:
    """Functions count, as in `key=len`."""
    return all(is_value(node) or (node.head is None and node.ground) for node in subterms(term))
