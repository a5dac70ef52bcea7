"""Compiles a rule to nested loops over indexes, starting from one of its premises.

The code is made of fixed text and numbers alone. Names from a document reach it as values.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from refold.proving.facts import Facts
from refold.proving.figure import Figure
from refold.proving.symmetry import interchangeable, view_of
from refold.proving.theory import Rule, Theory, individuals
from refold.terms.term import App, Op, Term

Resource = Callable[[Facts, Figure], object]
Loops = Callable[..., int]
"""Takes what is new, a function to call with each binding, and a limit. Returns its steps."""


@dataclass(frozen=True)
class Join:
    function: Loops
    resources: tuple[Resource, ...]

    def bound(self, facts: Facts, figure: Figure) -> Loops:
        return partial(self.function, *[resource(facts, figure) for resource in self.resources])


class Plan:
    """The loops so far. A test goes into the outermost loop that has its variables."""

    def __init__(self, theory: Theory, rule: Rule, finds_known: bool) -> None:
        self.theory, self.rule = theory, rule
        self.loops: list[list[str]] = [[]]
        self.values: dict[Term, tuple[str, int]] = {}
        """For each individual and object: its name in the code, and the loop that sets it."""
        self.resources: dict[Hashable, tuple[str, Resource]] = {}
        self._waiting = list(rule.premises)
        self._delegated = list(interchangeable(theory, rule))
        self._unknown = [] if finds_known else list(rule.conclusions)
        self._ascending: list[Term] = []

    def join(self, trigger: Term, ascending: Iterable[tuple[Term, Term]]) -> Join:
        """Bindings are passed over in which one of the pairs of variables does not ascend."""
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
            min(map(self._way, self._waiting), key=lambda way: way[0])[1]()
        while free := self._free(*self.rule.conditions):
            self._loop_all(free[0], is_name=True)
        return self._finish()

    def _way(self, premise: Term) -> tuple[float, Callable[[], None]]:
        """How to go on with a premise, and a guess at how many values that tries."""
        if sides := self.theory.sides(premise):
            near, far = sorted(sides, key=lambda side: len(self._free(side)))
            if free := self._free(near):
                everyone = partial(self._loop_all, free[0], bool(near.head))
                return 8 ** len(free) * 3, everyone
            for part in self._delegated:
                if set(self._free(premise)) == set(part.args):
                    return 2.5, partial(self._loop_delegates, part)
            if not near.head and len(free := self._free(far)) == 1 and far.head:
                return 3.5, partial(self._loop_all, free[0], True)  # a number has a large class
            return 3 + (not near.head), partial(self._loop_class, premise, near, far)
        return 1 + len(self._free(premise)) ** 2 / 2, partial(self._loop_index, premise)

    def _loop_all(self, variable: Term, is_name: bool) -> None:
        def everyone(facts: Facts, _: Figure) -> object:
            names, size = facts.universe.names, facts.universe.size
            return [(i,) for i in (range(names) if is_name else range(names, size))]

        self._loop([variable], self._use(is_name, everyone))

    def _loop_delegates(self, part: Term) -> None:
        parts = self._use(("parts",), lambda facts, _: facts.universe.parts.__getitem__)
        self._loop(part.args, f"list(map({parts}, {self._delegates(part)}.values()))")

    def _loop_class(self, premise: Term, near: Term, far: Term) -> None:
        self._waiting.remove(premise)
        shape, leaves = view_of(self.theory, far)
        contents = self._use(("contents",), lambda facts, _: facts.contents)
        self._loop(leaves, f"{contents}[{self._label(near)}][{shape}]")

    def _loop_index(self, premise: Term) -> None:
        self._waiting.remove(premise)
        name = str(premise.head)
        known = tuple(i for i, arg in enumerate(premise.args) if arg in self.values)
        index = self._use(("index", name, known), lambda facts, _: facts.index(name, known).get)
        self._loop(premise.args, f"{index}({self._tuple(premise.args[i] for i in known)}, ())")

    def _loop(self, leaves: Sequence[Term], source: str) -> None:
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
        """The cheapest tests first."""
        for pair in self._take(self._ascending):
            self._require(" <= ".join(map(self._value, pair.args)))
        for part in self._take(self._delegated):
            self._require(f"{self._delegates(part)}[{self._label(part)}] == {self._value(part)}")
        for premise in self._take(self._waiting):
            self._require(self._known(premise))
        if self._unknown and not self._free(*self._unknown):
            self._require(f"not ({' and '.join(map(self._known, self._take(self._unknown)))})")

    def _finish(self) -> Join:
        facts = *self.rule.premises, *self.rule.conclusions
        for pair in {frozenset(p): p for fact in facts for p in self.theory.apart(fact)}.values():
            self._require(" != ".join(map(self._value, pair)))
        for condition in self.rule.conditions:
            self._require(self._condition(condition))
        for conclusion in self.rule.conclusions:
            for side in self.theory.sides(conclusion):
                self._value(side)
        self.loops[-1].append(f"fire({self._tuple(self.rule.individuals)})")
        parameters = [name for name, _ in self.resources.values()]
        lines = [f"def join({', '.join([*parameters, 'new, fire, limit'])}):", " steps = 0"]
        for depth, loop in enumerate(self.loops):
            lines += [" " * (depth + (i > 0 or not depth)) + line for i, line in enumerate(loop)]
        scope: dict[str, Loops] = {}
        exec("\n".join([*lines, " return steps"]), scope)
        return Join(scope["join"], tuple(resource for _, resource in self.resources.values()))

    def _condition(self, condition: Term) -> str:
        if condition.head is Op.NE:
            return " != ".join(map(self._value, condition.args))
        name = str(condition.head)
        test = self._use(name, lambda facts, figure: figure.condition(name, facts))
        return f"{test}{self._tuple(condition.args)}"

    def _constant(self, constant: Term) -> str:
        return self._use(constant, lambda facts, _: facts.ids[constant])

    def _delegates(self, part: Term) -> str:
        return self._use(("delegates", part.head), lambda facts, _: facts.delegates[str(part.head)])

    def _known(self, fact: Term) -> str:
        if sides := self.theory.sides(fact):
            return " == ".join(map(self._label, sides))
        name = str(fact.head)
        return f"{self._tuple(fact.args)} in {self._use(name, lambda f, _: f.tables[name])}"

    def _label(self, term: Term) -> str:
        return f"{self._use(('labels',), lambda facts, _: facts.labels)}[{self._value(term)}]"

    def _value(self, term: Term) -> str:
        if term not in self.values:
            kind = str(term.head)
            table = self._use(("objects", kind), lambda facts, _: facts.universe.table(kind))
            lookup = table + "".join(f"[{self._value(arg)}]" for arg in term.args)
            depth = max(self.values[arg][1] for arg in term.args) or len(self.loops) - 1
            name, _ = self.values[term] = f"o{len(self.values)}", depth
            lines = [f"{name} = {lookup}"]
            lines += [] if term.args[0].head else [f"if {name} is None: continue"]
            end = len(self.loops[depth]) - 2 * (depth < len(self.loops) - 1)
            self.loops[depth][end:end] = lines
        return self.values[term][0]

    def _require(self, test: str) -> None:
        self.loops[-1].append(f"if not ({test}): continue")

    def _tuple(self, terms: Iterable[Term]) -> str:
        return f"({''.join(f'{self._value(term)}, ' for term in terms)})"

    def _use(self, key: Hashable, resource: Resource) -> str:
        return self.resources.setdefault(key, (f"r{len(self.resources)}", resource))[0]

    def _free(self, *terms: Term) -> list[Term]:
        return [leaf for leaf in individuals(*terms) if leaf not in self.values]

    def _take(self, terms: list[Term]) -> list[Term]:
        """Removes and returns those that have no free variable."""
        ready = [term for term in terms if not self._free(term)]
        terms[:] = [term for term in terms if term not in ready]
        return ready
