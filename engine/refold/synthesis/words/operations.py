"""The operations that are counted, and the way to find them in a term.

An operation is a primitive's plain call, one of its forms, a loop, a conditional or recursion.
`n % 2 == 0` has three: `%`, `==`, and the form that tests for an even number. It also has the
constants 2 and 0. In the files of counts, each of these goes by a label.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from refold.primitives.primitive import Overload, Primitive
from refold.primitives.registry import BUILTIN_PREFIX, PRIMITIVES
from refold.terms.matching import match
from refold.terms.term import Head, Lit, Op, Scalar, Term, Var, subterms

Key = Head | Term
"""An operation: the head of a plain call or of a construct, or else a form."""

Constant = int | float | str

RECURSION = "<recursion>"
VARIABLE, CONSTANT = "<variable>", "<constant>"
"""The labels of leaves, as the children in pairs."""

_CONSTANT_MARK = "="
_MIRRORED: dict[Key, Op] = {Op.LT: Op.GT, Op.LE: Op.GE}
_LARGEST_WHOLE_FLOAT, _MOST_BITS = 1e15, 1000


def key_of(primitive: Primitive, overload: Overload) -> Key:
    return primitive.name if overload.form is None else overload.form


def python_name(primitive: Primitive) -> str:
    """What Python calls it, as `len`, `.zfill` or `urllib.parse.quote`, or else its own name."""
    match primitive.python.owner if primitive.python else None:
        case None:
            return str(primitive.name)
        case "builtins":
            return primitive.short_name
        case "method":
            return f".{primitive.short_name}"
        case module:
            return f"{module}.{primitive.short_name}"


def label_of(key: Key) -> str:
    """Such as `len`, `ADD` or `EQ(MOD(#1,2),0)`. `a < b` counts as `b > a`."""
    match key:
        case Op():
            return _MIRRORED.get(key, key).name
        case str():
            return key.removeprefix(BUILTIN_PREFIX)
        case Lit(value):
            return json.dumps(value, default=str)
        case Term(head=str() | Op() as head):
            args = key.args[::-1] if head in _MIRRORED else key.args
            return f"{label_of(head)}({','.join(map(label_of, args))})"
    return key.name if isinstance(key, Var) else VARIABLE


def constant_label(value: Scalar) -> str:
    """Such as `=60` or `=","`. 60.0 counts as 60."""
    if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_WHOLE_FLOAT:
        value = int(value)
    elif isinstance(value, int) and value.bit_length() > _MOST_BITS:  # too long for `str`
        value = hex(value)
    return _CONSTANT_MARK + json.dumps(value, default=str)


def is_constant(label: str) -> bool:
    return label.startswith(_CONSTANT_MARK)


def constant_of(label: str) -> Constant:
    value: Constant = json.loads(label.removeprefix(_CONSTANT_MARK))
    return value


def labels_in(term: Term) -> list[str]:
    """The operations and constants of a term, each once."""
    found = []
    for node in subterms(term):
        if isinstance(node, Lit):
            found.append(constant_label(node.value))
        elif node.head is not None:
            found.append(label_of(node.head))
            found += [label for form, label in _forms().get(node.head, ()) if fits(form, node)]
    return list(dict.fromkeys(found))


def fits(form: Term, term: Term) -> bool:
    return match([form], [term]) is not None


@dataclass(frozen=True)
class Pair:
    """An operation and the root of one of its arguments, by their labels."""

    parent: str
    child: str
    sibling: str | None = None
    """For the second of two arguments, the root of the first."""

    @property
    def context(self) -> str:
        return f"{self.parent} after {self.sibling}" if self.sibling else self.parent


def pairs_in(term: Term) -> Iterator[Pair]:
    """A loop's body counts as its argument. A form's root makes no pair with its own parts."""
    for node in subterms(term):
        if node.head is None or node.head is Op.LAMBDA:
            continue
        forms = [form for form, _ in _forms().get(node.head, ()) if fits(form, node)]
        fixed = [
            arg for form in forms for own, arg in zip(form.args, node.args, strict=True) if own.args
        ]
        args = node.args[::-1] if node.head in _MIRRORED else node.args
        sibling = None
        for arg in dict.fromkeys(args):
            root = _root_label(arg.args[-1] if arg.head is Op.LAMBDA else arg)
            if arg not in fixed:
                yield Pair(label_of(node.head), root, sibling)
            if len(args) == 2:
                sibling = root


def _root_label(term: Term) -> str:
    if isinstance(term, Lit) or term.head is Op.NIL:
        return CONSTANT
    return VARIABLE if term.head is None else label_of(term.head)


@cache
def _forms() -> dict[Head | None, list[tuple[Term, str]]]:
    """The forms of all the primitives with their labels, by their heads."""
    overloads = (overload for one in PRIMITIVES.values() for overload in one.overloads)
    by_head: dict[Head | None, list[tuple[Term, str]]] = {}
    for form in dict.fromkeys(overload.form for overload in overloads):
        if form is not None:
            by_head.setdefault(form.head, []).append((form, label_of(form)))
    return by_head
