"""Compiles a rule to nested loops over indexes, starting from one of its premises.

    rule deliver if supplied(X), road(X, Y) then supplied(Y)

For new matches of `supplied(X)`, the *join* is this, but for its names and its count of steps:

    def join(roads_from, supplied, new, fire, limit):
        for x, in new:
            for start, y in roads_from((x,), ()):
                if start != x: continue
                if (y,) in supplied: continue  # the conclusion is known already
                fire((x, y))

The next loop is always the one that is guessed to try the fewest values. `roads_from` and
`supplied` are *resources*: they belong to one problem, so the code can serve every problem.

The code is made of fixed text and numbers alone. Names from a document reach it as values.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from refold.proving.facts import Facts
from refold.proving.figure import Figure
from refold.proving.symmetry import interchangeable, view_of
from refold.proving.theory import Rule, Theory, individuals, is_compound
from refold.terms.term import App, Op, Term

Resource = Callable[[Facts, Figure], object]
"""Fetches a table, an index or a test that a join needs, for one problem."""
Loops = Callable[..., int]
"""Takes what is new, a function to call with each binding, and a limit. Returns its steps."""

_LINES_BEFORE_A_LOOP = 2
"""The lines that fetch a loop's items and count them. They end the loop around it."""


class _Option(NamedTuple):
    """A loop that could come next."""

    breadth: float
    """A guess at how many values it tries."""
    emit: Callable[[], None]


@dataclass(frozen=True)
class Join:
    """A compiled join, and the resources that are its first arguments."""

    function: Loops
    resources: tuple[Resource, ...]

    def bound(self, facts: Facts, figure: Figure) -> Loops:
        """The join for one problem."""
        return partial(self.function, *[resource(facts, figure) for resource in self.resources])


class JoinCompiler:
    """Writes one join, loop by loop. A test goes into the outermost loop that has its variables.

    Methods that return a string return an expression of the generated code. With `finds_known`,
    the join also fires where all the conclusions are known.
    """

    def __init__(self, theory: Theory, rule: Rule, finds_known: bool) -> None:
        self.theory, self.rule = theory, rule
        self.loops: list[list[str]] = [[]]
        """The lines before any loop, and then those of each loop, starting with its `for`."""
        self.values: dict[Term, tuple[str, int]] = {}
        """For each individual and object: its name in the code, and the loop that sets it."""
        self.resources: dict[Hashable, tuple[str, Resource]] = {}
        # What has yet to be looped over or tested:
        self._waiting = list(rule.premises)
        self._interchangeable = list(interchangeable(theory, rule))
        self._unknown = list(rule.conclusions)
        if finds_known:
            self._unknown.clear()
        self._ascending: list[Term] = []

    def join(self, trigger: Term, ascending: Iterable[tuple[Term, Term]]) -> Join:
        """The join that starts from new matches of the premise `trigger`.

        It passes over bindings in which one of the `ascending` pairs of variables descends.
        """
        self._waiting.remove(trigger)
        self._ascending += (App(Op.LE, pair) for pair in ascending)
        for constant in *self.rule.individuals, *self.theory.numbers:
            if constant.ground:
                self.values[constant] = self._constant(constant), 0
        if sides := self.theory.sides(trigger):
            self.loops.append(["for left, right in new:"])
            for side, source in zip(sides, ("left", "right"), strict=True):
                self._loop(view_of(self.theory, side)[1], source)
        else:
            self._loop(trigger.args, "new")
        while self._waiting:
            options = map(self._next_loop, self._waiting)
            min(options, key=lambda option: option.breadth).emit()
        while free := self._free(*self.rule.conditions):
            self._loop_all(free[0], is_name=True)
        return self._finish()

    def _next_loop(self, premise: Term) -> _Option:
        """The best loop with which to go on with a premise."""
        sides = self.theory.sides(premise)
        if not sides:
            breadth = 1 + len(self._free(premise)) ** 2 / 2
            return _Option(breadth, partial(self._loop_index, premise))
        # Of an equivalence, one side has to be bound. The other is then found in its class.
        near, far = sorted(sides, key=lambda side: len(self._free(side)))
        if free := self._free(near):
            return _Option(8 ** len(free) * 3, partial(self._loop_all, free[0], bool(near.head)))
        for part in self._interchangeable:
            if set(self._free(premise)) == set(part.args):
                return _Option(2.5, partial(self._loop_representatives, part))
        if near.head:
            return _Option(3, partial(self._loop_class, premise, near, far))
        # A number has a large class, so trying every name for one variable is quicker.
        free = self._free(far)
        if len(free) == 1 and far.head:
            return _Option(3.5, partial(self._loop_all, free[0], True))
        return _Option(4, partial(self._loop_class, premise, near, far))

    def _loop_all(self, variable: Term, is_name: bool) -> None:
        """Loop over all the names, or all the numbers."""

        def candidates(facts: Facts, _: Figure) -> object:
            names, size = facts.universe.names, facts.universe.size
            ids = range(names) if is_name else range(names, size)
            return [(i,) for i in ids]

        self._loop([variable], self._resource(is_name, candidates))

    def _loop_representatives(self, part: Term) -> None:
        """Loop over one object of this type from each class."""
        parts = self._resource(("parts",), lambda facts, _: facts.universe.parts.__getitem__)
        self._loop(part.args, f"list(map({parts}, {self._representatives(part)}.values()))")

    def _loop_class(self, premise: Term, near: Term, far: Term) -> None:
        """Loop over the objects of the shape of `far` that are equal to `near`."""
        self._waiting.remove(premise)
        shape, leaves = view_of(self.theory, far)
        contents = self._resource(("contents",), lambda facts, _: facts.contents)
        self._loop(leaves, f"{contents}[{self._label(near)}][{shape}]")

    def _loop_index(self, premise: Term) -> None:
        """Loop over the facts of a plain predicate that agree with what is bound."""
        self._waiting.remove(premise)
        name = str(premise.head)
        known = tuple(i for i, arg in enumerate(premise.args) if arg in self.values)
        index = self._resource(
            ("index", name, known), lambda facts, _: facts.index(name, known).get
        )
        self._loop(premise.args, f"{index}({self._tuple(premise.args[i] for i in known)}, ())")

    def _loop(self, leaves: Sequence[Term], source: str) -> None:
        """Open a loop over tuples, which binds each of these leaves, or tests it if it is bound."""
        depth, targets, tests = len(self.loops), [], []
        for position, leaf in enumerate(leaves):
            targets.append(name := f"v{depth}_{position}")
            if leaf in self.values:
                tests.append(f"if {name} != {self.values[leaf][0]}: continue")
            else:
                self.values[leaf] = name, depth
        self.loops[-1] += [
            f"steps += len(items{depth} := {source})",
            "if steps > limit: return steps",
        ]
        self.loops.append([f"for {', '.join(targets)}, in items{depth}:", *tests])
        self._test_what_is_bound()

    def _test_what_is_bound(self) -> None:
        """Emit each waiting test whose variables are now bound, the cheapest first."""
        for pair in self._take(self._ascending):
            self._require(" <= ".join(map(self._value, pair.args)))
        for part in self._take(self._interchangeable):
            self._require(
                f"{self._representatives(part)}[{self._label(part)}] == {self._value(part)}"
            )
        for premise in self._take(self._waiting):
            self._require(self._known(premise))
        if self._unknown and not self._free(*self._unknown):
            self._require(f"not ({' and '.join(map(self._known, self._take(self._unknown)))})")

    def _finish(self) -> Join:
        """Emit the last tests and the call of `fire`, and compile the code."""
        facts = *self.rule.premises, *self.rule.conclusions
        for pair in {frozenset(p): p for fact in facts for p in self.theory.apart(fact)}.values():
            self._require(" != ".join(map(self._value, pair)))
        for condition in self.rule.conditions:
            self._require(self._condition(condition))
        for conclusion in self.rule.conclusions:
            for side in self.theory.sides(conclusion):
                self._value(side)  # which passes over a binding that has no such object
        self.loops[-1].append(f"fire({self._tuple(self.rule.individuals)})")
        parameters = [name for name, _ in self.resources.values()]
        lines = [f"def join({', '.join([*parameters, 'new, fire, limit'])}):", " steps = 0"]
        lines += [f" {line}" for line in self.loops[0]]
        for depth, (header, *body) in enumerate(self.loops[1:], start=1):
            lines.append(" " * depth + header)
            lines += [" " * (depth + 1) + line for line in body]
        scope: dict[str, Loops] = {}
        exec("\n".join([*lines, " return steps"]), scope)
        return Join(scope["join"], tuple(resource for _, resource in self.resources.values()))

    def _condition(self, condition: Term) -> str:
        """The test of whether a condition holds."""
        if condition.head is Op.NE:
            return " != ".join(map(self._value, condition.args))
        name = str(condition.head)
        test = self._resource(name, lambda facts, figure: figure.condition(name, facts))
        return f"{test}{self._tuple(condition.args)}"

    def _constant(self, constant: Term) -> str:
        return self._resource(constant, lambda facts, _: facts.ids[constant])

    def _representatives(self, part: Term) -> str:
        return self._resource(
            ("representatives", part.head), lambda facts, _: facts.representatives[str(part.head)]
        )

    def _known(self, fact: Term) -> str:
        """The test of whether a fact is known."""
        if sides := self.theory.sides(fact):
            return " == ".join(map(self._label, sides))
        name = str(fact.head)
        return f"{self._tuple(fact.args)} in {self._resource(name, lambda f, _: f.tables[name])}"

    def _label(self, term: Term) -> str:
        return f"{self._resource(('labels',), lambda facts, _: facts.labels)}[{self._value(term)}]"

    def _value(self, term: Term) -> str:
        """The number of an individual or an object. An object is looked up as early as can be."""
        if term not in self.values:
            type_ = str(term.head)
            table = self._resource(("objects", type_), lambda facts, _: facts.universe.table(type_))
            lookup = table + "".join(f"[{self._value(arg)}]" for arg in term.args)
            depth = max(self.values[arg][1] for arg in term.args) or len(self.loops) - 1
            name = f"o{len(self.values)}"
            self.values[term] = name, depth
            lines = [f"{name} = {lookup}"]
            if not is_compound(term):  # there is no simple object that repeats an individual
                lines.append(f"if {name} is None: continue")
            end = len(self.loops[depth])
            if depth < len(self.loops) - 1:
                end -= _LINES_BEFORE_A_LOOP
            self.loops[depth][end:end] = lines
        return self.values[term][0]

    def _require(self, test: str) -> None:
        self.loops[-1].append(f"if not ({test}): continue")

    def _tuple(self, terms: Iterable[Term]) -> str:
        return f"({''.join(f'{self._value(term)}, ' for term in terms)})"

    def _resource(self, key: Hashable, resource: Resource) -> str:
        """The parameter for a resource. Resources with the same key share one."""
        return self.resources.setdefault(key, (f"r{len(self.resources)}", resource))[0]

    def _free(self, *terms: Term) -> list[Term]:
        """The variables in these terms that no loop binds yet."""
        return [leaf for leaf in individuals(*terms) if leaf not in self.values]

    def _take(self, terms: list[Term]) -> list[Term]:
        """Remove from a list, and return, the terms that have no free variable."""
        ready = [term for term in terms if not self._free(term)]
        terms[:] = [term for term in terms if term not in ready]
        return ready
