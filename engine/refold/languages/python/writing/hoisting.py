"""Names work on a whole list and does it once, where a loop or a statement would repeat it.

return [x / sum(xs) for x in xs]        total = sum(xs)
                                        return [x / total for x in xs]
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from refold.languages.python.writing.collecting import COLLECTING, collected
from refold.languages.python.writing.constructs import (
    Locals,
    Py,
    block,
    occurrences,
    statements_of,
    targets,
)
from refold.terms.matching import substitute
from refold.terms.term import App, Lit, Op, Term, app, subterms
from refold.terms.walk import variables

_NAMES = {
    "max": "largest",
    "min": "smallest",
    "prod": "product",
    "sorted": "ordered",
    "split": "words",
    "sum": "total",
    "unique": "distinct",
}
_REPEATED_PARTS: dict[object, tuple[int, ...]] = {
    Py.EACH: (0, 3),
    Py.FOR: (0,),
    Py.WHILE: (0, 1),
    Op.LAMBDA: (1,),
}
"""For each loop, the positions of the arguments that are evaluated in every round."""
_LAZY = Op.IF, Op.AND, Op.OR, Py.WHEN


@dataclass(frozen=True)
class Hoister:
    """Rewrites a body so that it repeats no costly work."""

    new: Locals
    hashable: Collection[Term]
    """The lists whose items can go into a set."""
    costly: Collection[str]
    """The functions that are worth calling only once."""

    def __call__(self, body: Term) -> Term:
        return block(*map(self._statement, statements_of(body)))

    def _statement(self, statement: Term) -> Term:
        if statement.head is Py.DEF:
            return statement.with_args((*statement.args[:2], self(statement.args[2])))
        if found := next(self._candidates(statement), None):
            first, new = found
            return block(first, self._statement(substitute(statement, new)))
        if statement.head is Py.WHEN:
            return statement.with_args((statement.args[0], *map(self, statement.args[1:])))
        return statement

    def _candidates(self, statement: Term) -> Iterator[tuple[Term, dict[Term, Term]]]:
        """Each statement that could go before this one, with the replacements that it allows."""
        changing = set(variables(*targets(statement)))

        def is_invariant(term: Term) -> bool:
            return changing.isdisjoint(set(variables(term)) - set(variables(*targets(term))))

        for node in filter(is_invariant, _always_evaluated(statement)):
            if node.head in COLLECTING:
                statements, result = collected(node, self.new)
                yield self(statements), {node: result}
            elif occurrences(node, statement) > 1 and (name := self._name(node)):
                yield self._named(name, node, node)
        for node in _in_loops(statement):
            match node:
                # With a default, since the loop would not have reached it for an empty list
                case App("max" | "min" as head, (items,)) if is_invariant(node):
                    yield self._named(_NAMES[head], app(f"{head} or else", items, Lit(0)), node)
                case App(head) if head in _NAMES and self._name(node) and is_invariant(node):
                    yield self._named(_NAMES[str(head)], node, node)
                # `x in xs` looks in a set, and `xs.count(x)` in a Counter.
                case App(Op.IN | Op.NOT_IN, (item, items)) if items in self.hashable:
                    members = self.new.new("members")
                    yield (
                        app(Py.ASSIGN, members, app("set", items)),
                        {node: node.with_args((item, members))},
                    )
                case App("count", (items, item)) if items in self.hashable and not is_invariant(
                    item
                ):
                    counts = self.new.new("counts")
                    yield (
                        app(Py.ASSIGN, counts, app("Counter", items)),
                        {node: app(Op.INDEX, counts, item)},
                    )

    def _name(self, node: Term) -> str | None:
        """The name for its value, or None if it is too cheap to need one."""
        if node.head in self.costly:
            return "below"
        if node.head in ("max", "min") and len(node.args) > 1:
            return None
        return _NAMES.get(str(node.head))

    def _named(self, name: str, value: Term, old: Term) -> tuple[Term, dict[Term, Term]]:
        variable = self.new.new(name)
        return app(Py.ASSIGN, variable, value), {old: variable}


def _always_evaluated(term: Term) -> Iterator[Term]:
    """The subterms that no condition or loop can skip, outermost first."""
    yield term
    skipped = _REPEATED_PARTS.get(term.head, ())
    parts = term.args[:1] if term.head in _LAZY else term.args
    for position, part in enumerate(parts):
        if position not in skipped:
            yield from _always_evaluated(part)


def _in_loops(statement: Term) -> Iterator[Term]:
    """The subterms that its loops repeat. The branches of an `if` are left for their own turn."""
    for loop in subterms(statement.args[0] if statement.head is Py.WHEN else statement):
        for position in _REPEATED_PARTS.get(loop.head, ()):
            yield from reversed(list(subterms(loop.args[position])))
