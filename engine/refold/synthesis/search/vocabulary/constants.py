"""The constants that a task's expressions may have.

For `f("a-b") = 3` and `f("c-de") = 4`, they are small numbers, empty values, and what recurs in the
examples, such as "-". The task's words supply more: 60 for "minutes", or a number in its docstring.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from refold.synthesis.folding.tables import Rows
from refold.synthesis.search.prices import CONSTRUCTOR, Prices
from refold.synthesis.task_types import TaskTypes
from refold.terms.frozen import Value
from refold.terms.library_values import LIBRARY_CLASSES
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Term, is_constructor, subterms
from refold.terms.types import FLOAT, INT, STR, Type
from refold.terms.values import class_of

_USUAL_NUMBERS = (0, 1, 2, -1, 3, 4, 5, -2, 10, 6, 7, 8, 9, 100, -3, -4, -5)
_FROM_EXAMPLES = 4
_FROM_WORDS = 6
_CATEGORY, _NAMED = 6, 3
"""The cost of a text that a field has several times, and of one that the words name too."""
_SIMPLEST: dict[object, tuple[Term, ...]] = {
    "List": (NIL,),
    "Dict": (App(Op.DICT),),
    "Bool": (FALSE, TRUE),
    "Str": (Lit(""),),
    "Float": (Lit(0), Lit(1)),
}

Literals = Sequence[Sequence[Value]]
"""For each example, the numbers and strings in it."""


@dataclass(frozen=True)
class Constant:
    term: Term
    type_: Type
    cost: int


def constants(
    present: Sequence[Type], rows: Rows, types: TaskTypes, prices: Prices
) -> Iterator[Constant]:
    given = [_literals(App(Op.TUPLE, inputs)) for inputs in rows]
    made = [_literals(output) for output in rows.values()]
    both = [[*inputs, *output] for inputs, output in zip(given, made, strict=True)]
    suggested = [prices.suggested[:_FROM_WORDS]]
    categories = _categories(rows)
    for type_ in present:
        if type_ is STR:
            for text in categories:
                cost = min(prices.literal(text), _NAMED if prices.mentions(text) else _CATEGORY)
                yield Constant(Lit(text), STR, cost)
        for term in _simplest(type_, types):
            yield Constant(term, type_, CONSTRUCTOR)
        values: list[Value] = []
        if type_ is INT:
            values = [*_USUAL_NUMBERS, *_only(int, suggested)[0], *_frequent(_only(int, both))]
        elif type_ is FLOAT:
            values = [*_only(float, suggested)[0], *_frequent(_only(float, both))]
        elif type_ is STR:
            likely = _likely_texts(_only(str, given), _only(str, made))
            values = [*_only(str, suggested)[0], *likely]
        elif type_.head in LIBRARY_CLASSES.values():
            own = [[v for v in row if class_of(Lit(v)) == type_.head] for row in both]
            values = _frequent(own)
        for value in dict.fromkeys(values):
            if value != "" and value not in categories:
                yield Constant(Lit(value), type_, prices.literal(value))


def _categories(rows: Rows) -> list[str]:
    """The texts that a field has several times, such as the states of orders."""
    counts: Counter[str] = Counter()
    for record in dict.fromkeys(n for inputs in rows for value in inputs for n in subterms(value)):
        is_dictionary = record.head is Op.DICT
        if is_dictionary or record.head is Op.TUPLE or is_constructor(record.head):
            fields = record.args[1::2] if is_dictionary else record.args
            counts.update(f.value for f in fields if isinstance(f, Lit) and type(f.value) is str)
    return [text for text, count in counts.most_common(_FROM_EXAMPLES) if count > 1 and text]


def _simplest(type_: Type, types: TaskTypes) -> list[Term]:
    constructors = types.constructors.get(type_, {})
    found: list[Term] = [App(name) for name, fields in constructors.items() if not fields]
    if type_ in types.optional:
        found.append(NONE)
    return [*found, *_SIMPLEST.get(type_.head, ())]


def _literals(term: Term) -> list[Value]:
    """Without the keys of dictionaries, which are the names of fields."""
    nodes = list(subterms(term))
    keys = {key for node in nodes if node.head is Op.DICT for key in node.args[::2]}
    return [node.value for node in nodes if isinstance(node, Lit) and node not in keys]


def _only(class_: type, rows: Literals) -> Literals:
    return [[value for value in row if type(value) is class_] for row in rows]


def _likely_texts(given: Literals, made: Literals) -> list[str]:
    """The commonest punctuation, and outputs that recur without being in their inputs."""
    texts = [text for row in (*given, *made) for text in row]
    marks = Counter(c for text in texts for c in dict.fromkeys(text) if not c.isalnum())
    separators = [re.findall(r"\W{2,3}", " ".join(row)) for row in (*given, *made) if len(row) == 1]
    new = [
        [text for text in output if not any(text in source for source in inputs)]
        for inputs, output in zip(given, made, strict=True)
    ]
    commonest = [mark for mark, _ in marks.most_common(_FROM_EXAMPLES)]
    return [*commonest, *_frequent(separators), *_frequent(new)]


def _frequent(rows: Literals) -> list[Value]:
    """Those that occur in the most rows. One that occurs in a single row would be a lookup."""
    counts = Counter(value for row in rows for value in dict.fromkeys(row))
    return [value for value, count in counts.most_common(_FROM_EXAMPLES) if count > 1]
