"""Functions of sets. The union, intersection and difference of two are operators."""

from collections.abc import Sequence
from typing import Any

from refold.primitives.primitive import Overload, Primitive, Python, X, Y
from refold.terms.term import Op, app


def _intersection(sets: Sequence[Any]) -> frozenset[Any]:
    return frozenset(sets[0]).intersection(*sets[1:])


PRIMITIVES = [
    Primitive(
        "set(items?)",
        "As a set: the distinct items",
        frozenset,
        Overload("List[a] -> Set[a]"),
        Overload("Str -> Set[Str]", summary="The set of its distinct characters or letters"),
        Overload("Dict[k, v] -> Set[k]", summary="The set of its keys"),
        Overload("Set[a] -> Set[a]", enumerated=False),
        Overload(
            "Seq -> Bool",
            form=app(Op.EQ, app("len", app("set", X)), app("len", X)),
            function=lambda items: len(set(items)) == len(items),
            summary="Whether all the items are unique, distinct or different",
        ),
        Overload(
            "Seq -> Bool",
            form=app(Op.NE, app("len", app("set", X)), app("len", X)),
            function=lambda items: len(set(items)) != len(items),
            summary="Whether it has duplicates: an item that is repeated",
        ),
        python=Python("builtins", ("@set()", "@set({0*})")),
    ),
    Primitive(
        "set.issubset(part, whole)",
        "Whether the first is a subset: all its items are contained in the second",
        lambda part, whole: frozenset(part).issubset(whole),
        Overload("Set[a], Set[a] -> Bool"),
        Overload(
            "Seq, Seq -> Bool",
            form=app("set.issubset", app("set", X), app("set", Y)),
            function=lambda part, whole: set(part).issubset(whole),
        ),
        python=Python("method", ("{0.} <= {1.}",)),
    ),
    Primitive(
        "set.issuperset(whole, part)",
        "Whether the first is a superset: it includes all the items of the second",
        lambda whole, part: frozenset(whole).issuperset(part),
        Overload("Set[a], Set[a] -> Bool"),
        Overload(
            "Seq, Seq -> Bool",
            form=app("set.issuperset", app("set", X), app("set", Y)),
            function=lambda whole, part: set(whole).issuperset(part),
        ),
        python=Python("method", ("{0.} >= {1.}",)),
    ),
    Primitive(
        "set.isdisjoint(these, those)",
        "Whether they are disjoint: they have no item in common, and do not overlap",
        lambda these, those: frozenset(these).isdisjoint(those),
        Overload("Set[a], Set[a] -> Bool", commutes=True),
        Overload(
            "Seq, Seq -> Bool",
            commutes=True,
            form=app("set.isdisjoint", app("set", X), Y),
            function=lambda these, those: set(these).isdisjoint(those),
        ),
        python=Python("method", ("{0.}.isdisjoint({1*})",)),
    ),
    Primitive(
        "sets.union(sets)",
        "The union of several sets or lists: the items that are in any",
        lambda sets: frozenset().union(*sets),
        Overload("List[Set[a]] -> Set[a]"),
        Overload("List[List[a]] -> Set[a]"),
    ),
    Primitive(
        "sets.intersection(sets)",
        "The intersection of several sets or lists: the items that are common to all",
        _intersection,
        Overload("List[Set[a]] -> Set[a]"),
        Overload("List[List[a]] -> Set[a]"),
        Overload("List[Str] -> Set[Str]"),
        python=Python(templates=("@set({0.}[0]).intersection(*{0.}[1:])",)),
    ),
]
