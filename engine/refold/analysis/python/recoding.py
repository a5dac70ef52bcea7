"""Chooses which of a stub's tuples, and other sequences, the learners are to see as lists.

    f((4, 1, 7, 2), (0, 5)) == (4, 1, 2)        ->      f([4, 1, 7, 2], (0, 5)) == [4, 1, 2]

A tuple is a sequence if its type hint says so, if its length varies, or if it has many items of
one type. A stub with one such tuple has its tuples of three like items taken for sequences too.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from refold.languages.python.nodes import Def, last_name, parameters_of
from refold.languages.python.shapes import SEQUENCES, Coding, Shape, items_in
from refold.terms.program import Example
from refold.terms.term import NONE, Op, Term, subterms
from refold.terms.values import MAX_NESTING, class_of, is_list

_LONGEST_RECORD = 3
_OPEN_HINTS = {"Collection", "Iterable", "Sequence"}


@dataclass(frozen=True)
class Recoding:
    inputs: tuple[Shape, ...]
    output: Shape

    @staticmethod
    def of(examples: Sequence[Example], node: Def) -> "Recoding":
        hints = [*(parameter.annotation for parameter in parameters_of(node.args)), node.returns]
        hints = hints[-len(examples[0].inputs) - 1 :]  # without a `self` that is no parameter
        columns = list(zip(*((*one.inputs, one.output) for one in examples), strict=True))
        chooser = _Chooser([value for column in columns for value in column])
        for column, hint in zip(columns, hints, strict=True):  # to see which tuples are listed
            chooser.shape(column, hint)
        *inputs, output = map(chooser.shape, columns, hints)
        if output.coding is Coding.MIXED and all(own.coding is not Coding.MIXED for own in inputs):
            output = Shape()  # it does not follow the class of an argument
        return Recoding(tuple(inputs), output)

    def example(self, example: Example) -> Example:
        inputs = tuple(map(Shape.encoded, self.inputs, example.inputs))
        return replace(example, inputs=inputs, output=self.output.encoded(example.output))

    def arguments(self, inputs: Sequence[Term]) -> tuple[Term, ...]:
        """The learners' inputs as Python would have them."""
        return tuple(map(Shape.decoded, self.inputs, inputs))


class _Chooser:
    def __init__(self, values: Sequence[Term]) -> None:
        nodes = [node for value in values for node in subterms(value)]
        self._has_lists = any(map(is_list, nodes))
        self._hashed = {key for node in nodes for key in _keys(node)}
        self._listed: set[Term] = set()
        """The tuples that have been taken for sequences so far."""

    def shape(self, values: Sequence[Term], hint: ast.expr | None = None, depth: int = 0) -> Shape:
        """The shape for all the values that stand in one place."""
        values = [value for value in dict.fromkeys(values) if value is not NONE]
        classes = set(map(class_of, values))
        if depth > MAX_NESTING:
            return Shape()
        if classes == {"Tuple"} and not self._are_sequences(values, hint, depth):
            fields = zip(*(value.args for value in values), strict=False)
            return Shape(parts=tuple(self.shape(field, None, depth + 1) for field in fields))
        if classes == {"Dict"}:
            held = [part for value in values for part in value.args[1::2]]
            return Shape(parts=(self.shape(held, None, depth + 1),))
        if not classes or not classes <= SEQUENCES or classes in ({"Set"}, {"Str"}):
            return Shape()
        if depth and "Str" in classes:  # as in a record, or a tree of words
            return Shape()
        items = [item for value in values for item in items_in(value)]
        if classes == {"Tuple"} and self._are_nested(items):
            self._listed.update(values)
            return Shape(Coding.NESTED)
        parts = (self.shape(items, None, depth + 1),)
        if classes == {"List"}:
            return Shape(Coding.KEPT, parts)
        self._listed.update(value for value in values if value.head is Op.TUPLE)
        return Shape(Coding.TUPLE if classes == {"Tuple"} else Coding.MIXED, parts)

    def _are_sequences(self, tuples: Sequence[Term], hint: ast.expr | None, depth: int) -> bool:
        if depth and not self._hashed.isdisjoint(tuples):  # as a list, it could be no key
            return False
        lengths = {len(one.args) for one in tuples}
        if len(lengths) > 1:
            return True
        if (is_open := _is_open(hint)) is not None:
            return is_open
        if any(one.args and one in self._listed for one in tuples):
            return True
        classes = {class_of(item) for one in tuples for item in one.args}
        are_alike = len(classes) == 1 or classes == {"Int", "Float"}
        shortest = _LONGEST_RECORD if self._listed and not depth else _LONGEST_RECORD + 1
        return are_alike and lengths.pop() >= shortest

    def _are_nested(self, items: Sequence[Term]) -> bool:
        """Whether some are tuples and some are not, as in a tree."""
        classes = set(map(class_of, items)) - {"None"}
        return "Tuple" in classes and len(classes) > 1 and not self._has_lists


def _is_open(hint: ast.expr | None) -> bool | None:
    """Whether a type hint allows any number of items. None if it does not say."""
    match hint:
        case ast.Subscript(name, ast.Tuple([*_, last])) if last_name(name).lower() == "tuple":
            return isinstance(last, ast.Constant) and last.value is Ellipsis
        case ast.Subscript(name) if last_name(name) in _OPEN_HINTS:
            return True
    return None


def _keys(node: Term) -> Iterator[Term]:
    """The parts of a value that Python has to hash."""
    if node.head is Op.SET:
        yield from node.args
    elif node.head is Op.DICT:
        yield from node.args[::2]
