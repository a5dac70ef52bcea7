"""Finds where a trace differs from the unfolding of a guessed scheme, symbol for symbol.

    guess   def f(x) = if p(x) then a else f(g(x))
    trace   if p(x) then a else if p(h(x)) then a else if p(g(g(x))) then a else Ω

There is one difference, in the second segment: `h(x)` is *written* where `g(x)` is *due*.

Unlike a test of the trace, this goes by the text alone: a slip that keeps a value is still a slip.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from refold.budget import Budget
from refold.evaluation.approximation import Mismatch
from refold.evaluation.unfolding import Unfolder
from refold.synthesis.folding.readings import flat_rows
from refold.terms.matching import substitute
from refold.terms.program import Definition, Program, Trace
from refold.terms.spelling import Canon
from refold.terms.term import OMEGA, Op, Path, Term, same_symbol
from refold.terms.walk import Trail, names, outside_in, path_of

MAX_DIFFERENCES = 12


@dataclass(frozen=True)
class Difference:
    """A place where the trace departs from the scheme."""

    mismatch: Mismatch
    segment: Path
    """Where its segment starts."""
    is_local: bool
    """False if it lies on the way to Ω, and what follows it does not fit the scheme either."""

    @property
    def is_in_first_segment(self) -> bool:
        return not self.segment


def differences(
    trace: Trace, scheme: tuple[Definition, ...], budget: Budget
) -> tuple[Difference, ...]:
    """The first differences, in the order of the text. A part without Ω differs as a whole."""
    comparison = _Comparison(Program(scheme), bool(flat_rows(trace.body)), budget)
    found = islice(comparison.mismatches(trace.body, trace.call), MAX_DIFFERENCES)
    return tuple(
        Difference(mismatch, segment, comparison.resumes_after(mismatch))
        for mismatch, segment in found
    )


def is_one_slip(found: Sequence[Difference]) -> bool:
    """Whether mending a single segment would remove all these differences."""
    return len({one.segment for one in found}) == 1 and all(one.is_local for one in found)


class _Comparison:
    """Walks down a trace, and unfolds the scheme beside it as far as is needed."""

    def __init__(self, scheme: Program, is_flat: bool, budget: Budget) -> None:
        self._scheme, self._is_flat, self._budget = scheme, is_flat, budget
        self._unfolder, self._canon = Unfolder(scheme, budget), Canon()

    def mismatches(self, whole: Term, call: Term) -> Iterator[tuple[Mismatch, Path]]:
        """Each mismatch, and where its segment starts."""
        stack: list[tuple[Term, Term, Trail, Trail]] = [(whole, call, None, None)]
        while stack:
            self._budget.spend(2)
            written, due, trail, segment = stack.pop()
            if written is OMEGA or written is due:
                continue
            while self._unfolder.is_call(due):
                due, segment = self._unfolder.step(due), trail
            if self._is_flat and written.head is Op.IF and due.head is not Op.IF:
                due, segment = self._as_row(due), trail
            if not written.partial and self._canon(written) is self._canon(due):
                continue
            if self._has_same_outline(written, due):
                for i in reversed(range(len(written.args))):
                    stack.append((written.args[i], due.args[i], (trail, i), segment))
                continue
            if not written.partial and self._canon(written) is written:
                due = self._canon(due)  # the user counts `xs[2]`, and not `xs[1:][1:][0]`
            yield Mismatch(path_of(trail), written, due), path_of(segment)

    def resumes_after(self, mismatch: Mismatch) -> bool:
        """Whether the rest fits, once a symbol is changed, left out or put in at the mismatch."""
        written, due = mismatch.written, mismatch.unfolded
        rests = [arg for arg in written.args if arg.partial and arg is not OMEGA]
        if not rests:
            return True
        calling = [arg for arg in due.args if self._leads_on(arg)]
        if any(self._fits(written, arg) for arg in calling):
            return True
        return all(any(self._fits(rest, other) for other in (due, *calling)) for rest in rests)

    def _as_row(self, term: Term) -> Term:
        """`f(if p then a else b)` as a flat trace has it: `if p then f(a) else f(b)`."""
        for node in outside_in(term):
            self._budget.spend()
            inner = self._unfolder.step(node) if self._unfolder.is_call(node) else node
            if inner.head is Op.IF:
                condition, *branches = inner.args
                rows = [substitute(term, {node: branch}) for branch in branches]
                return inner.with_args([condition, *rows])
        return term

    def _has_same_outline(self, written: Term, due: Term) -> bool:
        """Whether the two go on at the same places, so that any blame lies with the arguments."""
        if not same_symbol(written, due):
            return False
        pairs = list(zip(written.args, due.args, strict=True))
        if written.head is Op.IF:
            return all(self._leads_on(b) for a, b in pairs if a.partial and a is not OMEGA)
        return written.partial and all(self._leads_on(b) for a, b in pairs if a.partial)

    def _leads_on(self, term: Term) -> bool:
        """Whether the term leads on to another segment: it holds Ω, or a call of the scheme."""
        return term.partial or any(name in self._scheme.functions for name in names(term))

    def _fits(self, written: Term, due: Term) -> bool:
        return next(self.mismatches(written, due), None) is None
