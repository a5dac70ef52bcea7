"""Folds rows of inputs and computations: Schmid's Figure 5, and worked examples.

    n = 0: 1     n = 1: 1 * 1     n = 2: 2 * (1 * 1)     n = 3: 3 * (2 * (1 * 1))

    def fac(n) = if n == 0 then 1 else n * fac(n - 1)

Numerals cannot be rewritten one by one, since in `1 * 1` one is n and the other the base value.
So the rows are aligned, and read in columns. The right operand of `*` repeats the row for `n - 1`,
so it is a recursive call. The left operand is 1, 2, 3, which is fitted to the input as `n`.

Each descent (such as `n - 1`) is tried at each recursion point (such as the right operand). A
single row is enough, as it contains the smaller ones.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.synthesis.folding.descents import Descent, base_pattern, descents
from refold.synthesis.folding.fold import Definitions, size
from refold.synthesis.folding.naming import helper_name
from refold.synthesis.folding.tables import Inputs, Rows, Table
from refold.terms.generalisation import Column, generalise
from refold.terms.matching import match, substitute
from refold.terms.program import Definition, Equation, Program, fresh
from refold.terms.spelling import integer, plus
from refold.terms.term import OMEGA, App, Lit, Op, Path, Term, Var, app, same_symbol, subterms
from refold.terms.walk import at, put, variables

Fit = Callable[[Column, dict[Term, Column]], Term | None]
"""Finds a term for a column of the rows, given the values of each part of the input."""

_MAX_DEPTH = 4
_MAX_POINTS = 16
_NO_PROGRAM = Program()


class _Misfit(Exception):
    """The rows do not follow the recursion that is being tried."""


def alignments(
    table: Table, sightings: int, taken: Collection[str], budget: Budget
) -> Iterator[Definitions]:
    """The schemes that reproduce the rows, smallest first.

    Those that fit numerals by a formula come last: people count 1, 2, 3 in their examples, so
    such a fit is often an accident.
    """
    fits: list[Fit] = [_constant_or_part, _formula]
    if sightings == 1:
        # In a single row a 1 may be n or a constant, and only an analogy can tell which.
        fits = [_part, _constant_or_part]
    for fit in fits:
        yield from sorted(_alignments(table, fit, sightings, taken, budget), key=implausibility)


def implausibility(scheme: Definitions) -> int:
    """A scheme's size, plus penalties for unused parameters and numerals that may be an input's."""
    equations = [equation for definition in scheme for equation in definition.equations]
    nodes = [node for equation in equations for node in subterms(equation.body)]
    numerals = [node for node in nodes if integer(node) not in (None, 0, 1)]
    loop = scheme[-1]
    used = {arg for node in nodes if node.head != loop.name for arg in node.args}
    used.update(equation.body for equation in equations)
    columns = zip(*(equation.patterns for equation in loop.equations), strict=True)
    unused = [c for c in columns if all(isinstance(p, Var) and p not in used for p in c)]
    return size(scheme) + 2 * len(numerals) + 4 * len(unused)


def _alignments(
    table: Table, fit: Fit, sightings: int, taken: Collection[str], budget: Budget
) -> Iterator[Definitions]:
    """The scheme of each descent and choice of recursion points that the rows follow."""
    inputs, largest = max(table.rows.items(), key=lambda row: row[1].size)
    # The same task for a helper with one more parameter, which counts up from 1.
    counter = Var(fresh("ijk", {*taken, *(p.name for p in table.parameters)}))
    counted = Table(
        helper_name(table.name, taken),
        (*table.parameters, counter),
        {(*inputs, Lit(1)): term for inputs, term in table.rows.items()},
    )
    start = Definition.of(
        table.name, table.parameters, app(counted.name, *table.parameters, Lit(1))
    )

    def aligned(rows: Table, descent: Descent, calls: dict[Path, Inputs]) -> Definition | None:
        return _Alignment(rows, descent, calls, largest, fit, budget).align(sightings)

    for descent in descents(table.parameters, inputs, {*taken, counter.name}):
        patterns, parts = (*descent.patterns, counter), (*descent.parts, counter)
        with_counter = replace(descent, patterns=patterns, parts=parts)
        for points in _recursion_points(largest, sightings):
            for steps in permutations(descent.steps, len(points)):
                if found := aligned(table, descent, dict(zip(points, steps, strict=True))):
                    yield (found,)
                elif steps == descent.steps[:1] and not descent.by_digits:
                    # Numerals may count up as the input counts down.
                    calls = {points[0]: (*steps[0], plus(counter, 1))}
                    if found := aligned(counted, with_counter, calls):
                        yield start, found


def _recursion_points(term: Term, sightings: int) -> Iterator[tuple[Path, ...]]:
    """The choices of one or two positions near the root for the recursive calls.

    To be seen twice, one of them must start with the same symbol as the whole term.
    """
    paths: list[Path] = [()]
    for path in paths:  # which grows
        if len(path) < _MAX_DEPTH and len(paths) <= _MAX_POINTS:
            paths += [(*path, i) for i in range(len(at(term, path).args))]
    paths = paths[1 : _MAX_POINTS + 1]
    alike = [path for path in paths if same_symbol(term, at(term, path))]
    if sightings == 1 and not alike:
        alike = paths
    yield from ((path,) for path in alike)
    for a, b in combinations(sorted(paths), 2):
        if (a in alike or b in alike) and b[: len(a)] != a:
            yield a, b


@dataclass(frozen=True)
class _Alignment:
    """One attempt to read the rows as a recursion."""

    table: Table
    descent: Descent
    calls: dict[Path, Inputs]
    """The arguments of the recursive call at each recursion point."""
    largest: Term
    """The computation of the largest row."""
    fit: Fit
    budget: Budget

    def align(self, sightings: int) -> Definition | None:
        """The definition, if the rows follow this recursion often enough and reach a base case."""
        try:
            recursive, base = self.unroll()
            if len(recursive) < sightings or not base:
                return None
            body = self.body(recursive, self.descent.patterns, self.descent.parts)
            for point, step in self.calls.items():
                body = put(body, point, App(self.table.name, step))
            return self.define(body, recursive, base)
        except (_Misfit, Stuck):
            return None

    def unroll(self) -> tuple[Rows, Rows]:
        """All the rows that the given ones contain: the recursive ones, and the base cases.

        The recursive ones have Ω in the place of their calls.
        """
        seen = dict(self.table.rows)
        recursive: Rows = {}
        base: Rows = {}
        for inputs in (queue := list(seen)):  # which grows
            self.budget.spend(4)
            term = seen[inputs]
            bound = match(self.descent.patterns, inputs)
            if bound is None or not all(self.reaches(term, point) for point in self.calls):
                base[inputs] = term
                continue
            for point, step in self.calls.items():
                smaller = tuple(self.value(argument, bound) for argument in step)
                is_negative = any((integer(smaller[i]) or 0) < 0 for i in self.descent.decreasing)
                if smaller not in seen:
                    queue.append(smaller)
                if is_negative or seen.setdefault(smaller, at(term, point)) is not at(term, point):
                    raise _Misfit
            for point in self.calls:
                term = put(term, point, OMEGA)
            recursive[inputs] = term
        return recursive, base

    def reaches(self, term: Term, point: Path) -> bool:
        """Whether a row has the same symbols as the largest on the way to a recursion point."""
        above = (point[:length] for length in range(len(point)))
        return all(same_symbol(at(term, path), at(self.largest, path)) for path in above)

    def value(self, term: Term, bound: dict[Term, Term]) -> Term:
        """The value of a term over the patterns' variables, in the row that binds them so."""
        if term in bound:
            return bound[term]
        self.budget.spend(5)
        return evaluate(substitute(term, bound), _NO_PROGRAM, self.budget)

    def body(self, rows: Rows, patterns: Inputs, parts: Sequence[Term]) -> Term:
        """What the rows have in common, with the parts of the input that fill the rest."""
        bindings = [match(patterns, inputs) or {} for inputs in rows]
        columns = {part: tuple(self.value(part, bound) for bound in bindings) for part in parts}

        def give_up(_: Column) -> Term:
            raise _Misfit

        return generalise(
            tuple(rows.values()), give_up, self.budget, lambda c: self.fit(c, columns)
        )

    def define(self, step: Term, recursive: Rows, base: Rows) -> Definition:
        """The definition with this recursive case, and a case for each shape of the base rows."""
        first, patterns = self.descent.decreasing[0], self.descent.patterns
        numbers = [integer(inputs[first]) for inputs in recursive]
        cases: dict[Inputs, Rows] = {}
        for inputs, term in base.items():
            taken = {parameter.name for parameter in self.table.parameters}
            shapes = {i: base_pattern(inputs[i], taken) for i in self.descent.decreasing}
            case = tuple(shapes.get(i, p) for i, p in enumerate(self.table.parameters))
            cases.setdefault(case, {})[inputs] = term
            extent = integer(inputs[first]) or inputs[first].spine
            is_below_the_others = all(n is None or n > extent for n in numbers)
            if not self.descent.can_end_at(inputs[first]) or not is_below_the_others:
                raise _Misfit
        if any(match(case, inputs) is not None for case in cases for inputs in recursive):
            raise _Misfit
        order = sorted(cases, key=lambda case: integer(case[first]) or case[first].size - 1)
        equations = [Equation(c, self.body(cases[c], c, variables(*c))) for c in order]
        if numbers[0] is None:
            return Definition(self.table.name, (*equations, Equation(patterns, step)))
        for equation in reversed(equations):  # on numbers, the paper writes a conditional
            guard = app(Op.EQ, patterns[first], equation.patterns[first])
            step = app(Op.IF, guard, equation.body, step)
        return Definition.of(self.table.name, patterns, step)


def _constant_or_part(column: Column, parts: dict[Term, Column]) -> Term | None:
    """0 or 1 if the column has only that, and else a part of the input with these values."""
    return column[0] if set(column) in ({Lit(0)}, {Lit(1)}) else _part(column, parts)


def _part(column: Column, parts: dict[Term, Column]) -> Term | None:
    """A part of the input with these values."""
    return next((part for part, values in parts.items() if values == column), None)


def _formula(column: Column, parts: dict[Term, Column]) -> Term | None:
    """A part of the input with these values, or a·n + b for a number n among the parts."""
    if copied := _constant_or_part(column, parts):
        return copied
    for part, values in parts.items():
        points = {(integer(x), integer(y)) for x, y in zip(values, column, strict=True)}
        numbers = sorted((x, y) for x, y in points if x is not None and y is not None)
        if len(numbers) == len(points) > 1 and numbers[0][0] != numbers[-1][0]:
            (x0, y0), (x1, y1) = numbers[0], numbers[-1]
            a = (y1 - y0) // (x1 - x0)
            b = y0 - a * x0
            if a and (a == 1 or len(numbers) > 2) and all(y == a * x + b for x, y in numbers):
                scaled = part if abs(a) == 1 else app(Op.MUL, Lit(abs(a)), part)
                return plus(scaled, b) if a > 0 else app(Op.SUB, Lit(b), scaled)
    return None
