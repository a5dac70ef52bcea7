"""Whether a trace approximates an unfolding of its definition, and where it does not.

    def f(n) = if n == 0 then 1 else n * f(n - 1)

    if n == 0 then 1 else n * (if n - 1 == 0 then 1 else Ω)                  agrees
    if n == 0 then 1 else if n == 1 then 1 else if n == 2 then 3 else Ω      has 3 for 2

The two are walked together, and a call is unfolded only when the trace looks inside it. On each
branch of the trace, its conditions are assumed, and may decide the definition's conditions.
So a flat list of rows (Schmid's linear macros, or Figure 5) compares with a nested unfolding.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.evaluation.unfolding import Unfolder
from refold.terms.matching import substitute
from refold.terms.program import Program, Trace
from refold.terms.spelling import Canon
from refold.terms.term import FALSE, OMEGA, TRUE, App, Op, Term, Var, same_symbol
from refold.terms.values import Symbolic, equal
from refold.terms.walk import Trail, path_of, rewrite

_OPPOSITES = {Op.NE: Op.EQ, Op.GE: Op.LT, Op.GT: Op.LE, Op.NOT_IN: Op.IN}


@dataclass(frozen=True)
class Mismatch:
    """A place where a trace differs from the unfolding."""

    path: tuple[int, ...]
    written: Term
    """What the trace has."""
    unfolded: Term
    """What the definition has."""


@dataclass(frozen=True)
class _Pair:
    """A part of the trace and the part of the unfolding that it has yet to be compared with."""

    written: Term
    unfolded: Term
    trail: Trail
    whole: "_Pair | None" = None
    """The outermost pair above whose written side is complete. A mismatch is reported there."""


@dataclass(frozen=True)
class _Assume:
    condition: Term
    holds: bool


_Step = _Pair | _Assume | None
"""None takes back the latest assumption."""


class _Assumptions:
    """The conditions that are known to hold or to fail on the current branch of the trace."""

    def __init__(self, canon: Canon) -> None:
        self._canon = canon
        self._known: dict[Term, bool] = {}
        self._added: list[list[Term]] = []

    def assume(self, condition: Term, holds: bool) -> None:
        added = []
        pending = [(condition, holds)]
        for condition, holds in pending:  # which grows
            atom, positive = self._atom(condition)
            if atom not in self._known:
                self._known[atom] = holds == positive
                added.append(atom)
                if atom.head is (Op.AND if holds == positive else Op.OR):
                    pending += [(part, holds == positive) for part in atom.args]
        self._added.append(added)

    def retract(self) -> None:
        for atom in self._added.pop():
            del self._known[atom]

    def decide(self, condition: Term, depth: int = 8) -> bool | None:
        """Whether the condition holds, or None if the assumptions do not say."""
        atom, positive = self._atom(condition)
        if atom in self._known:
            return self._known[atom] == positive
        if atom is TRUE or atom is FALSE:
            return (atom is TRUE) == positive
        if not depth or atom.head not in (Op.AND, Op.OR):
            return None
        parts = {self.decide(part, depth - 1) for part in atom.args}
        decisive = atom.head is Op.OR  # one true part decides an `or`, and one false part an `and`
        if decisive in parts:
            return decisive == positive
        if None in parts:
            return None
        return decisive != positive

    def _atom(self, condition: Term) -> tuple[Term, bool]:
        """The condition in a standard form, and whether that has the same truth as it has."""
        atom, positive = self._canon(condition), True
        while atom.head is Op.NOT:
            atom, positive = atom.args[0], not positive
        if isinstance(atom.head, Op) and atom.head in _OPPOSITES:
            return App(_OPPOSITES[atom.head], atom.args), not positive
        return atom, positive


def mismatches(trace: Trace, program: Program, budget: Budget) -> Iterator[Mismatch]:
    """Each place where the trace differs from the unfolding of its definition."""
    return _Comparison(trace, program, budget).run()


class _Comparison:
    def __init__(self, trace: Trace, program: Program, budget: Budget) -> None:
        self.trace, self.program, self.budget = trace, program, budget
        self.unfolder = Unfolder(program, budget)
        self.canon = Canon()
        self.assumptions = _Assumptions(self.canon)
        self.folded = set(trace.mentions) - {trace.name}
        self.inlined: dict[Term, Term] = {}
        reached = [f for f in program.reach([trace.name]) if f in program.functions]
        self.helpers = {f for f in reached if f not in self.folded and not program.is_recursive(f)}

    def run(self) -> Iterator[Mismatch]:
        reported = None
        work: list[_Step] = [_Pair(self.trace.body, self.trace.call, None)]
        while work:
            self.budget.spend(3)
            item = work.pop()
            if item is None:
                self.assumptions.retract()
            elif isinstance(item, _Assume):
                self.assumptions.assume(item.condition, item.holds)
            elif item.whole is None or item.whole is not reported:
                parts = self.compare(item)
                if parts is not None:
                    work += reversed(parts)
                    continue
                reported = item.whole or item
                unfolded = self.resolve(reported.unfolded, reported.written)
                yield Mismatch(path_of(reported.trail), reported.written, unfolded)

    def compare(self, pair: _Pair) -> list[_Step] | None:
        """What is left to check for this pair, or None if it differs."""
        written = pair.written
        if written is OMEGA or written is pair.unfolded:
            return []
        unfolded = self.resolve(pair.unfolded, written)
        if not written.partial and self.canon(written) is self.canon(unfolded):
            return []
        if written.head is Op.IF and (branches := self.branches(written, unfolded, pair.trail)):
            return branches
        if not same_symbol(written, unfolded):
            return None
        whole = pair.whole or (None if written.partial or written.head is Op.IF else pair)
        parts = enumerate(zip(written.args, unfolded.args, strict=True))
        return [_Pair(a, b, (pair.trail, i), whole) for i, (a, b) in parts]

    def branches(self, written: Term, unfolded: Term, trail: Trail) -> list[_Step]:
        """The steps that compare both branches of the trace. Empty if the tests differ."""
        condition, then, otherwise = written.args
        if self.same_test(written, unfolded):
            if_true, if_false = unfolded.args[1:]
        elif unfolded.head is not Op.IF or self.settles(condition, unfolded.args[0]):
            if_true = if_false = unfolded
        else:
            return []
        return [
            *(_Assume(condition, True), self.as_row(condition, then, if_true, (trail, 1)), None),
            *(_Assume(condition, False), _Pair(otherwise, if_false, (trail, 2)), None),
        ]

    def same_test(self, written: Term, unfolded: Term) -> bool:
        if not (written.head is unfolded.head is Op.IF):
            return False
        return self.canon(written.args[0]) is self.canon(self.inline(unfolded.args[0]))

    def resolve(self, term: Term, written: Term) -> Term:
        """The term with calls unfolded and decided branches taken, until its root compares."""
        while True:
            if term.head is Op.IF:
                holds = self.assumptions.decide(self.inline(term.args[0]))
                if holds is None or self.same_test(written, term):
                    return term
                term = term.args[1 if holds else 2]
            elif term.head == written.head or term.head in self.folded:
                return term
            elif self.unfolder.is_call(term):
                term = self.unfolder.step(term)
            else:
                return term

    def inline(self, condition: Term) -> Term:
        """A condition without the non-recursive helpers that the trace does not mention."""

        def rule(node: Term) -> Term:
            is_helper = node.head in self.helpers and self.unfolder.is_call(node)
            return self.inline(self.unfolder.step(node)) if is_helper else node

        return rewrite(condition, rule, self.inlined) if self.helpers else condition

    def settles(self, condition: Term, other: Term) -> bool:
        """Whether knowing the trace's condition can tell the definition's."""
        if self.binding(condition):
            return True
        if condition.partial or self.assumptions.decide(condition) is not None:
            return False
        verdicts = []
        for holds in True, False:
            self.assumptions.assume(condition, holds)
            verdicts.append(self.assumptions.decide(self.inline(other)))
            self.assumptions.retract()
        return verdicts != [None, None]

    def binding(self, condition: Term) -> dict[Term, Term]:
        """The value that a condition such as `n == 2` gives to a variable."""
        match self.canon(condition):
            case App(Op.EQ, (Var() as variable, value) | (value, Var() as variable)) if value.plain:
                return {variable: value}
        return {}

    def as_row(self, condition: Term, written: Term, unfolded: Term, trail: Trail) -> _Pair:
        """The pair for a true branch. Where the condition fixes a parameter, both sides are run."""
        pair = _Pair(written, unfolded, trail)
        binding = self.binding(condition)
        if not binding or written.partial or written is unfolded:
            return pair
        try:
            a, b = (
                evaluate(substitute(side, binding), self.program, self.budget)
                for side in (written, unfolded)
            )
            return _Pair(OMEGA, b, trail) if equal(a, b) else _Pair(a, b, trail, _Pair(a, b, trail))
        except (Stuck, Symbolic):
            return pair
