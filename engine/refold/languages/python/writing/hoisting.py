"""Gives variables to the parts of a statement that are repeated, or that make it too long.

return [x / sum(xs) for x in xs]        total = sum(xs)
                                        return [x / total for x in xs]
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from refold.languages.python.writing.collecting import collected
from refold.languages.python.writing.constructs import (
    LAZY,
    REPEATED_PARTS,
    Locals,
    Py,
    always_evaluated,
    block,
    occurrences,
    operations,
    statements_of,
    targets,
)
from refold.languages.python.writing.folds import as_statements
from refold.languages.python.writing.fstrings import crowding
from refold.languages.python.writing.idioms.rewriting import idiomatic
from refold.languages.python.writing.simplification import simplified
from refold.languages.python.writing.spellings import is_lazy, repeated_arguments
from refold.languages.python.writing.value_types import item_of
from refold.languages.python.writing.wishes import MOMENTS, Wishes
from refold.primitives.registry import BUILTINS
from refold.terms.matching import substitute
from refold.terms.term import App, Lit, Op, Term, Var, app, subterms
from refold.terms.types import BOOL, FLOAT, INT, STR
from refold.terms.walk import rewrite, variables

_HOISTED_FROM_LOOPS = Py.COUNTER, "prod", "set", "sorted", "split", "sum", "unique"
"""The operations that are worth doing only once, however short they are."""
_ON_ALL_ITEMS = *_HOISTED_FROM_LOOPS, "lists.descending_by", "max", "min", "sorted_by", Py.EACH
_PARTIAL = Op.DIV, Op.FLOOR_DIV, Op.INDEX, Op.MOD, "index", "max", "max_by", "min", "min_by", "next"
_SEARCHES = "index", "str.find", "str.rfind"
_CONVERSIONS = "datetime.floor", "datetime.parse", "datetime.strptime", "decimal.of", "float", "int"
_FEWEST_OPERATIONS = 2
"""A repeated expression gets a variable if it has more, or so many and a telling name."""
_LONGEST_STATEMENT, _SHORTEST_PART = 30, 10
"""In nodes. A longer statement is cut into two, neither of them shorter than a part."""
_SCALARS = BOOL, FLOAT, INT, STR
_UNNAMED = (
    Op.NIL,
    Op.CONS,
    Op.TUPLE,
    Op.LAMBDA,
    Op.NOT,
    Op.AND,
    Op.OR,
    Py.DRAINED,
    "list",
    "setdefault",
)

_Hoisted = tuple[Term, dict[Term, Term]]
"""Statements that go first, and the replacements that they allow."""


@dataclass(frozen=True)
class Hoister:
    """Rewrites a body so that it repeats no costly work."""

    new: Locals
    wishes: Wishes
    costly: Collection[str]
    """The functions that are worth calling only once."""

    def __call__(self, body: Term) -> Term:
        done, pending = [], list(statements_of(body))
        while pending:
            if changed := self._with_first_hoisted(pending):
                pending = changed
            else:
                done.append(self._inside(pending.pop(0)))
        return block(*done)

    def _inside(self, statement: Term) -> Term:
        """The statement with the blocks that it holds rewritten."""
        if statement.head is Py.FOR:
            return statement.with_args((self(statement.args[0]), *statement.args[1:]))
        return statement.with_args(
            self(part) if part.head is Py.BLOCK else part for part in statement.args
        )

    def _with_first_hoisted(self, statements: list[Term]) -> list[Term] | None:
        """The statements, with something that the first one works out put before it."""
        for first, new in self._candidates(statements):
            self.wishes.types.of(first)  # which learns the types of its variables
            reach = len(statements) if _keeps(block(*statements), *new) else 1
            rewritten = (rewrite(substitute(own, new), _selected) for own in statements[:reach])
            return [*statements_of(first), *rewritten, *statements[reach:]]
        return None

    def _candidates(self, statements: Sequence[Term]) -> Iterator[_Hoisted]:
        statement, values = statements[0], _values(statements[0])
        parts = [part for value in values for part in always_evaluated(value)]
        for part in parts:
            if found := self._loop_for(part):
                yield idiomatic(found[0], self.new), {part: found[1]}
        if statement.head is Py.ASSIGN and isinstance(statement.args[0], Var):
            parts.remove(statement.args[1])  # it has a name
        for part in filter(self._is_worth_naming, parts):
            if occurrences(part, *statements) > 1 and _keeps(block(*statements), part):
                yield self._named(part)
        for call in parts:
            repeated = (call.args[i] for i in repeated_arguments(call.head, len(call.args)))
            yield from (self._named(own) for own in repeated if self._is_too_long_for_twice(own))
        for part in (part for value in values for part in crowding(value) if part in parts):
            yield self._named(part)
        for part in _in_loops(statement):
            yield from self._before_the_loop(part, statement)
        size = sum(value.size for value in values)
        for part in parts if size > _LONGEST_STATEMENT else ():
            if part.head in _ON_ALL_ITEMS and _SHORTEST_PART <= part.size <= size - _SHORTEST_PART:
                yield self._named(part)

    def _loop_for(self, part: Term) -> tuple[Term, Term] | None:
        """The statements that work it out, and what stands for it after them."""
        if part.head is not Op.FOLD:
            return collected(part, self.new)
        classes = {own: self.wishes.types.class_of(own) for own in subterms(part.args[1])}
        return as_statements(part, classes)

    def _before_the_loop(self, part: Term, statement: Term) -> Iterator[_Hoisted]:
        """What can be done once for a part that a loop of the statement repeats."""
        types = self.wishes.types
        if _may_fail(
            *(arg for arg in part.args if _keeps(statement, arg))
        ):  # where the loop has no round
            return
        match part:
            # With a default, since the loop would not have reached it for an empty list
            case App("max" | "min" as head, (items,)) if _keeps(statement, part):
                if types.of(part) in _SCALARS:
                    default = Lit("") if types.of(part) is STR else Lit(0)
                    yield self._named(part, app(f"{head} or else", items, default))
            case App(head) if head in _HOISTED_FROM_LOOPS and _keeps(statement, part):
                yield self._named(part)
            # `x in xs` looks in a set, and `xs.count(x)` in a Counter.
            case App(Op.IN | Op.NOT_IN, (item, items)) if self._can_index(items, statement):
                members = self.new.new("members")
                first = app(Py.ASSIGN, members, app("set", items))
                yield first, {part: part.with_args((item, members))}
            case App("count", (items, item)) if self._can_index(items, statement):
                if not _keeps(statement, item):
                    counts = self.new.new("counts")
                    first = app(Py.ASSIGN, counts, app(Py.COUNTER, items))
                    yield first, {part: app(Op.INDEX, counts, item)}

    def _can_index(self, items: Term, statement: Term) -> bool:
        """Whether it is a list that stays the same, and whose items can go into a set."""
        type_ = self.wishes.types.of(items)
        is_made = items.head in (None, Py.EACH, "split", "values") and not items.ground
        is_hashable = type_.head == "List" and item_of(type_) in _SCALARS
        return is_made and is_hashable and _keeps(statement, items)

    def _is_worth_naming(self, part: Term) -> bool:
        if part.head in self.costly or part.head in _HOISTED_FROM_LOOPS or part.head is Py.EACH:
            return True
        if part.head in _UNNAMED or is_lazy(str(part.head), len(part.args)) or part.ground:
            return False
        is_shifted = part.head in (Op.ADD, Op.SUB) and self.wishes.types.class_of(part) in MOMENTS
        if part.head in _CONVERSIONS or is_shifted:
            return True
        if part.head in _SEARCHES or (part.head in ("max", "min") and len(part.args) == 1):
            return True
        if operations(part) == _FEWEST_OPERATIONS:
            return part.head is not Op.SUB and self.wishes.for_value(part) is not None
        return operations(part) > _FEWEST_OPERATIONS

    def _is_too_long_for_twice(self, argument: Term) -> bool:
        is_call = argument.head in BUILTINS and argument.head != "len" and not argument.ground
        return is_call or operations(argument) > 1 or self._is_worth_naming(argument)

    def _named(self, part: Term, value: Term | None = None) -> _Hoisted:
        wish = "below" if part.head in self.costly else self.wishes.for_any_value(part)
        variable = self.new.new(wish)
        return app(Py.ASSIGN, variable, value or part), {part: variable}


def _may_fail(*terms: Term) -> bool:
    """Whether they surely work out something that has no value for an empty list."""
    heads = (part.head for term in terms for part in always_evaluated(term))
    return any(head in _PARTIAL or str(head).startswith("statistics.") for head in heads)


def _selected(node: Term) -> Term:
    """`a` for `(a, b)[0]`, which is left where the variables of a fold have replaced it."""
    return simplified(node) if node.head is Op.INDEX and node.args[0].head is Op.TUPLE else node


def _keeps(statement: Term, *terms: Term) -> bool:
    """Whether the statement binds and changes none of the variables that the terms depend on."""
    changing = set(variables(*targets(statement)))
    free = (set(variables(term)) - set(variables(*targets(term))) for term in terms)
    return all(map(changing.isdisjoint, free))


def _values(statement: Term) -> Sequence[Term]:
    """The expressions that a statement starts by working out."""
    match statement:
        case App(Py.ASSIGN | Py.APPEND | Py.EXTEND | Py.INCLUDE, (place, value)):
            return [*place.args[1:], value] if place.head is not Op.TUPLE else [value]
        case App(Py.UPDATE, (_, operation)):
            return operation.args[:1] if operation.head in LAZY else operation.args
        case App(Py.WHEN, (value, _, _)) | App(Py.FOR, (_, _, value, _)) | App(Py.RETURN, (value,)):
            return [value]
    return []


def _in_loops(statement: Term) -> Iterator[Term]:
    """The subterms that its loops repeat. The branches of an `if` are left for their own turn."""
    if statement.head is Py.DEF:
        return
    for loop in subterms(statement.args[0] if statement.head is Py.WHEN else statement):
        for position in REPEATED_PARTS.get(loop.head, ()):
            yield from reversed(list(subterms(loop.args[position])))
