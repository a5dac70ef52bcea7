"""The memory of schemes: an index to retrieve from, and their order by subsumption.

    def fac(n) = if n == 0 then 1 else n * fac(n - 1)
    def count_down(f, x, n) = if n == 0 then x else f(n, count_down(f, x, n - 1))

`count_down` subsumes `fac`, since values for its fixed parameters `f` and `x` turn it into that.

Retrieval is by features, which are cheap to compare. They are a definition's symbols, and the
shapes of its nodes regardless of names and of the order and repetition of arguments. So
`n * fac(n - 1)` and `nsum(n - 1) - n` have the same shape.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from refold.budget import Budget
from refold.synthesis.analogy.comparison import instance
from refold.synthesis.analogy.forms import SELF, Form, conditional_form_of, conditions
from refold.synthesis.analogy.index import Index
from refold.synthesis.analogy.instances import generic, least_arity, spelled_out
from refold.terms.program import Definition, Program
from refold.terms.term import Lit, Op, Term, Var, subterms
from refold.terms.walk import bottom_up, variables

MAX_SIZE = 300
"""Larger definitions are no schemes, and are not remembered."""

_SCANNED = 400
_COMPARED = 6
_CALLS_A_PARAMETER = ("symbol", str(Op.CALL)), 0

Features = frozenset[Hashable]


class _Shape(NamedTuple):
    """A node without its names, described to several depths."""

    label: str
    """`if`, `self`, the role of a variable, or else the number of distinct arguments."""
    near: str
    """The label, with those of the arguments."""
    whole: str
    """The label, with all that lies below it."""
    bare: str
    """The whole, without the symbols that only wrap one argument."""


@dataclass(frozen=True)
class Entry:
    """A definition in the memory, and the file that it is from."""

    definition: Definition
    path: str
    is_bundled: bool = False


class Memory:
    """Definitions, indexed by their features."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = [entry for entry in entries if entry.definition.size <= MAX_SIZE]
        self._index: Index[Entry] = Index(_SCANNED)
        self._instances: Index[Entry] = Index(_SCANNED)
        self.retrieve = lru_cache(maxsize=4_096)(self._retrieve)
        for entry in self.entries:
            self._index.add(entry, features_of(entry.definition))
        self._index_instances()

    @cached_property
    def abstract(self) -> list[Entry]:
        """The recursive entries that take a function."""
        calling = self._index.having(_CALLS_A_PARAMETER)
        return [entry for entry in calling if _form(entry.definition).is_recursive]

    def sources(
        self, wanted: Features, count: int, skip: str | None = None
    ) -> list[tuple[float, Entry]]:
        """As `retrieve`, for transfer. A scheme is also found by what its instances are like."""
        found = self._instances.nearest(wanted, count, lambda entry: entry.path != skip)
        return sorted([*self.retrieve(wanted, count, skip), *found], key=lambda pair: -pair[0])

    def has(self, scheme: Definition, but_in: Container[str] = ()) -> bool:
        """Whether an entry is this scheme, but for names and the order of arguments."""
        near = (entry for _, entry in self.retrieve(features_of(scheme), _COMPARED))
        return any(_is_same(one.definition, scheme) for one in near if one.path not in but_in)

    def _index_instances(self) -> None:
        """Each call of a scheme of its file, spelled out, and each scheme as a plain function."""
        files: dict[str, dict[str, Definition]] = {}
        for entry in self.entries:
            files.setdefault(entry.path, {})[entry.definition.name] = entry.definition
        for entry in self.entries:
            plain = spelled_out(entry.definition, files[entry.path])
            if plain and plain.size <= MAX_SIZE:
                self._instances.add(replace(entry, definition=plain), features_of(plain))
        for entry in self._index.having(_CALLS_A_PARAMETER):
            if plain := _generic(entry.definition):
                self._instances.add(entry, features_of(plain))

    def _retrieve(
        self, wanted: Features, count: int, skip: str | None = None
    ) -> list[tuple[float, Entry]]:
        """The entries that are most alike, with their likeness from 0 to 1. `skip` is a path."""
        return self._index.nearest(wanted, count, lambda entry: entry.path != skip)

    def generalisations(self, budget: Budget) -> dict[Entry, list[Entry]]:
        """For each entry, the most specific of those of which it is a proper instance."""
        # Only definitions of the same outline can be instances of each other.
        groups: dict[Hashable, list[Entry]] = {}
        for entry in self.entries:
            groups.setdefault(_outline(_form(entry.definition)), []).append(entry)
        above: dict[Entry, list[Entry]] = {}
        for group in groups.values():
            abstract = [entry for entry in group if _form(entry.definition).fixed]
            for entry in group:
                above[entry] = [
                    a for a in abstract if a is not entry and _subsumes(a, entry, budget)
                ]
        # A definition that only calls a scheme of its file is an instance of that too.
        named = {(entry.path, entry.definition.name): entry for entry in self.entries}
        for entry in self.entries:
            called = named.get((entry.path, str(entry.definition.equations[0].body.head)))
            if called and _only_calls(entry.definition, called.definition):
                above[entry].append(called)
        proper = {entry: [a for a in own if entry not in above[a]] for entry, own in above.items()}
        return {
            entry: [a for a in proper[entry] if not any(a in proper[b] for b in proper[entry])]
            for entry in self.entries
        }


def _only_calls(special: Definition, general: Definition) -> bool:
    """Whether it gives values to the scheme's fixed parameters, and passes on its own."""
    (equation, *others), form = special.equations, _form(general)
    if others or not form.fixed or special is general or len(equation.body.args) != general.arity:
        return False
    moving = {equation.body.args[position] for position in form.moving}
    fixed = variables(*(equation.body.args[position] for position in form.fixed))
    return len(moving) == len(form.moving) and moving <= {*equation.patterns} - {*fixed}


@lru_cache(maxsize=32_768)
def _generic(definition: Definition) -> Definition | None:
    return generic(definition, least_arity(definition))


@lru_cache(maxsize=4_096)
def _is_same(left: Definition, right: Definition) -> bool:
    """Whether they differ only in their name, or each is an instance of the other."""
    if left.permuted(right.name, range(left.arity)) == right:
        return True
    one, other = Entry(left, ""), Entry(right, "")
    return _subsumes(one, other, Budget()) and _subsumes(other, one, Budget())


def _subsumes(general: Entry, special: Entry, budget: Budget) -> bool:
    """Whether the second entry is an instance of the first."""
    if not _symbols(general.definition) <= _symbols(special.definition):
        return False
    return instance(general.definition, special.definition, Program(), budget) is not None


@lru_cache(maxsize=32_768)
def _symbols(definition: Definition) -> frozenset[object]:
    """The symbols that every instance of a definition has: those outside its function variables."""

    def outside_calls(node: Term, below: Sequence[frozenset[object]]) -> frozenset[object]:
        if node.head is Op.CALL or isinstance(node, Var):
            return frozenset()
        return frozenset({node.head or node}).union(*below)

    return bottom_up(_form(definition).term, outside_calls)


@lru_cache(maxsize=32_768)
def _form(definition: Definition) -> Form:
    return conditional_form_of(definition, Program(), Budget())


def _outline(form: Form) -> Hashable:
    """The number of moving parameters, and of conditionals."""
    return len(form.moving), sum(node.head is Op.IF for node in subterms(form.term))


@lru_cache(maxsize=32_768)
def features_of(definition: Definition) -> Features:
    """The features by which a definition is indexed. Repeats are numbered, so that they count."""
    form = _form(definition)
    roles: dict[Term, str] = dict.fromkeys(variables(form.term), "carried")
    roles |= dict.fromkeys(variables(*conditions(form.term)), "tested")
    roles |= dict.fromkeys(form.fixed.values(), "fixed")
    found: list[Hashable] = [_outline(form), (definition.arity, form.is_recursive)]

    def shape(node: Term, below: Sequence[_Shape]) -> _Shape:
        by_argument = list(zip(node.args, below, strict=True))
        if node.head is Op.CALL:
            del by_argument[0]  # the function counts as the symbol
        parts = list(dict(by_argument).values())
        if node.head is Op.IF:
            label = "if"
        elif node.head == SELF:
            label = "self"
        else:
            label = roles.get(node, str(len(parts)))
        near = _described(label, [part.label for part in parts])
        whole = _described(label, [part.whole for part in parts])
        bare = parts[0].bare if label == "1" else _described(label, [part.bare for part in parts])
        if parts:
            found.extend(enumerate([near, whole, bare]))
        found.append(_symbol(node))
        return _Shape(label, near, whole, bare)

    for body in form.term.args:
        bottom_up(body, shape)
    return frozenset(
        (feature, n) for feature, count in Counter(found).items() for n in range(count)
    )


def features_of_inputs(inputs: Sequence[Term]) -> Features:
    """The features that a recursive function of such values is likely to have."""
    found: list[Hashable] = [(len(inputs), True)]
    for value in inputs:
        # Its base case will mention 0, or a constructor without fields such as `[]`.
        if isinstance(value, Lit):
            found.append(_symbol(Lit(0)))
        else:
            found += [_symbol(node) for node in subterms(value) if node.head and not node.args]
    return frozenset((feature, 0) for feature in found)


def _described(label: str, arguments: list[str]) -> str:
    return f"{label}({','.join(sorted(arguments))})"


def _symbol(node: Term) -> Hashable:
    return "symbol", repr(node) if node.head is None else str(node.head)
