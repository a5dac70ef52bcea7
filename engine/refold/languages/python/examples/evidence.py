"""From claims to what a learner can use.

A claim is evaluated with the stub left undefined. What remains has calls of the stub in it, and is
taken apart alongside the expected value: `[f(n) for n in range(3)]` gives three examples. They only
guide the search. A body is judged by the claims themselves.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from refold.budget import Budget
from refold.languages.python.examples.claims import (
    STEPS,
    Bearing,
    Check,
    Claim,
    Form,
    Holds,
    Place,
    Prints,
    Raises,
    Unusable,
)
from refold.languages.python.examples.equations import Sense, equations, is_data, without_tolerance
from refold.languages.python.examples.instances import instance_with
from refold.languages.python.examples.judge import Judge
from refold.languages.python.examples.raising import Raising, raising
from refold.languages.python.examples.subject import Subject
from refold.languages.python.interface import Role
from refold.terms.program import Example
from refold.terms.term import FALSE, TRUE, App, Lit, Op, Term, same_symbol, subterms
from refold.terms.values import MAX_ITEMS, equal, is_list, make_list, parts_of

_COLLECTED = {"list": {Op.CONS, Op.NIL}, "tuple": {Op.TUPLE}}


class Order(Enum):
    """What the examples say of the order of a result's items."""

    GIVEN = auto()
    SORTED = auto()
    """Nothing, as in `sorted(f(x)) == [1, 2]`."""
    SET = auto()
    """Nothing, nor how often each occurs, as in `set(f(x)) == {1, 2}`."""


_ORDERS = {"sorted": Order.SORTED, "set": Order.SET}


@dataclass
class Evidence:
    checks: dict[Check, Place] = field(default_factory=dict)
    """All that a body has to pass."""
    unusable: list[Unusable] = field(default_factory=list)
    examples: dict[Example, Place] = field(default_factory=dict)
    raising: list[Raising] = field(default_factory=list)
    conditions: int = 0
    """How many claims show no result, as `len(f(3)) == 8` does not."""
    iterated: set[int] = field(default_factory=set)
    """The parameters that are sometimes given an iterator."""
    collected: set[bool] = field(default_factory=set)
    """Whether results are taken as in `list(f(…))`. Both values occur if only some are."""

    order: Order = Order.GIVEN
    computed: set[Term] = field(default_factory=set)
    """The values that were worked out, and not written in a test."""

    @property
    def count(self) -> int:
        return len(self.examples) + len(self.raising) + self.conditions

    @property
    def places(self) -> list[Place]:
        return list(dict.fromkeys([*self.checks.values(), *(one.place for one in self.unusable)]))

    def left_out(self, bearing: Bearing) -> list[Unusable]:
        return [one for one in self.unusable if one.bearing is bearing]


def evidence_for(subject: Subject, found: Iterable[Claim | Unusable]) -> Evidence:
    reader = _Reader(subject)
    for one in dict.fromkeys(found):
        if isinstance(one, Unusable):
            reader.evidence.unusable.append(one)
        elif one.check not in reader.evidence.checks:
            reader.add(one.check, one.place)
    return reader.finished()


class _Reader:
    def __init__(self, subject: Subject) -> None:
        self.evidence = Evidence(computed=subject.computed)
        self._subject, self._stub = subject, subject.symbol
        self._raising: dict[tuple[Term, ...], list[Raises]] = {}
        self._conditions: dict[tuple[Term, Term], Place] = {}

    def add(self, check: Check, place: Place) -> None:
        subject, evidence = self._subject, self.evidence
        if not subject.bearing(check.term):
            if not self._holds_anyway(check):
                reason = "it expects something to be changed in place, which Refold never does"
                evidence.unusable.append(Unusable(place, reason))
            return
        residue = subject.value(check.term) or check.term
        if residue.size > MAX_ITEMS:
            evidence.unusable.append(Unusable(place, f"its values have over {MAX_ITEMS:,} parts"))
            return
        evidence.checks[check] = place
        for call in self._calls(check.term):
            lazy = (i for i, arg in enumerate(call.args) if arg in subject.lifted.iterators)
            evidence.iterated.update(lazy)
        match check:
            case Holds():
                for part in _conjuncts(check.term):  # an `and` is stuck on the stub's first call
                    self._add_equation(subject.worked_out(part), TRUE, place, Sense.TRUTH)
            case Prints(values=()):
                self._conditions[residue, Lit(check.want)] = place
            case Prints(values=values, forms=forms):
                sense = Sense.EQUAL if Form.PRETTY in forms else Sense.PRINTED  # pprint sorts keys
                for term, value in values:
                    self._add_equation(subject.worked_out(term), value, place, sense)
            case Raises():
                self._add_raising(residue, check, place)

    def finished(self) -> Evidence:
        evidence = self.evidence
        self._complete()
        self._add_instances()
        if all(is_list(one.output) and one.output.spine <= 1 for one in evidence.examples):
            self._add_unordered()
        evidence.examples = dict(_tightest(_with_numbers_as_truths(evidence.examples)))
        evidence.raising = list(raising(self._raising))
        evidence.conditions = len(self._conditions)
        return evidence

    def _holds_anyway(self, check: Check) -> bool:
        declared = [one.declared for one in self._subject.home.names.declarations.values()]
        budget = Budget()
        with budget.at_most(STEPS):
            return Judge(declared, self._subject.program, budget).failure(check) is None
        return False

    def _add_raising(self, residue: Term, check: Raises, place: Place) -> None:
        calls = self._calls(residue)
        if len(calls) != 1 or not self._is_known(calls[0]):
            self._conditions[residue, Lit(check.spelling)] = place
            return
        self._raising.setdefault(calls[0].args, []).append(check)
        if calls[0] in residue.args:  # a generator would not have started yet
            self.evidence.collected.add(False)

    def _add_equation(self, whole: Term, wanted: Term, place: Place, claimed: Sense) -> None:
        for term, value, sense in equations(whole, wanted, claimed):
            plain, tolerance = without_tolerance(value)
            is_collected = plain.head in _COLLECTED.get(str(term.head), ()) and len(term.args) == 1
            call = term.args[0] if is_collected else term
            if self._is_known(call):
                output = make_list(plain.args) if is_collected and not is_list(plain) else plain
                is_printed = sense is Sense.PRINTED and not tolerance
                example = Example(self._stub, call.args, output, tolerance, is_printed)
                self.evidence.examples.setdefault(example, place)
                self.evidence.collected.add(is_collected)
            elif self._subject.bearing(term):
                self._conditions[term, value] = place

    def _complete(self) -> None:
        """Conditions that show a result after all: a predicate's truth, or each part of a tuple."""
        examples = self.evidence.examples
        outputs = [example.output for example in examples]
        is_predicate = all(output in (TRUE, FALSE) for output in outputs)
        parts: dict[Term, dict[int, tuple[Term, Term]]] = {}
        for (term, value), place in list(self._conditions.items()):
            match term:
                case App(Op.NOT, (call,)) if self._is_known(call) and is_predicate:
                    examples.setdefault(Example(self._stub, call.args, Lit(value is FALSE)), place)
                    del self._conditions[term, value]
                case App(Op.INDEX, (call, Lit(int(position)))) if self._is_known(call):
                    parts.setdefault(call, {})[position] = term, value
                case App("isinstance", (call, _)) if any(call is e.call for e in examples):
                    del self._conditions[term, value]  # the other half of `is True`
        for call, own in parts.items():
            found = [own[position] for position in range(len(own)) if position in own]
            whole = App(Op.TUPLE, tuple(value for _, value in found))
            if len(found) == len(own) > 1 and all(same_symbol(whole, other) for other in outputs):
                example = Example(self._stub, call.args, *without_tolerance(whole))
                examples.setdefault(example, self._conditions[found[0]])
                for condition in found:
                    del self._conditions[condition]

    def _add_instances(self) -> None:
        """Conditions on the attributes of a result, where they tell which record it is."""
        declared = [one.declared for one in self._subject.home.names.declarations.values()]
        fields: dict[object, str] = {d.symbol: d.name for d in declared if d.role is Role.ATTRIBUTE}
        by_call: dict[Term, list[tuple[Term, Term]]] = {}
        for term, value in self._conditions:
            if term.head in fields and self._is_known(term.args[0]):
                by_call.setdefault(term.args[0], []).append((term, value))
        for call, conditions in by_call.items():
            attributes = {fields[term.head]: value for term, value in conditions}
            if found := instance_with(attributes, call, [d for d in declared if d.is_record]):
                example = Example(self._stub, call.args, *without_tolerance(found))
                self.evidence.examples.setdefault(example, self._conditions[conditions[0]])
                for condition in conditions:
                    del self._conditions[condition]

    def _add_unordered(self) -> None:
        """Where no test shows an order, the sorted items will do as a result."""
        for (term, value), place in list(self._conditions.items()):
            order = _ORDERS.get(str(term.head))
            has_items = is_list(value) or value.head is Op.SET
            if order and has_items and len(term.args) == 1 and self._is_known(term.args[0]):
                example = Example(self._stub, term.args[0].args, make_list(list(parts_of(value))))
                self.evidence.examples.setdefault(example, place)
                self.evidence.order = order
                del self._conditions[term, value]

    def _calls(self, term: Term) -> list[Term]:
        return [node for node in subterms(term) if node.head == self._stub]

    def _is_known(self, call: Term) -> bool:
        return call.head == self._stub and all(map(is_data, call.args))


def _conjuncts(term: Term) -> Iterator[Term]:
    while term.head is Op.AND:
        first, term = term.args
        yield first
    yield term


def _with_numbers_as_truths(examples: dict[Example, Place]) -> dict[Example, Place]:
    """The examples with True for 1 and False for 0, if the other outputs are truth values."""
    truths: dict[Term, Term] = {Lit(1): TRUE, Lit(0): FALSE, TRUE: TRUE, FALSE: FALSE}
    outputs = {example.output for example in examples}
    if not outputs <= truths.keys() or outputs.isdisjoint([TRUE, FALSE]):
        return examples
    return {replace(e, output=truths[e.output]): place for e, place in examples.items()}


def _tightest(examples: dict[Example, Place]) -> Iterator[tuple[Example, Place]]:
    """The examples, less each with a tolerance that allows another of the same call."""
    by_call: dict[Term, list[Example]] = {}
    for example in examples:
        by_call.setdefault(example.call, []).append(example)
    for example, place in examples.items():
        best = min(by_call[example.call], key=lambda one: (one.tolerance, not one.is_printed))
        if example is best or not equal(best.output, example.output, tolerance=example.tolerance):
            yield example, place
