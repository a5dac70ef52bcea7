"""Finds how the values of a parameter, or the outputs, are nested.

In `{"id": 1, "sub": [{"id": 2}]}`, the key "sub" holds a list of dictionaries that are like this
one. So it is a tree. Where no key or field does that, it may still be a nested dictionary or list.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from operator import itemgetter, methodcaller

from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.recursion.nested.nesting import Nesting, Part
from refold.synthesis.search.vocabulary.vocabulary import Vocabulary
from refold.terms.frozen import FrozenDict, Record, Value
from refold.terms.program import claim
from refold.terms.term import NIL, App, Lit, Op, Term, Var, app, subterms
from refold.terms.types import Type, list_of
from refold.terms.walk import variables

_FOR_A_WHOLE_NODE, _FOR_AN_OPTIONAL_KEY = 2, 1
_MOST_KEYS = 8
_TO_A_LIST = {"list", "values.or_else", Op.OR, Op.IF}
_LISTING = {*_TO_A_LIST, None, Op.NIL, Op.EQ, Op.NE, Op.NOT}
"""The heads in such a function. None is that of a variable or a constant."""

_CLASSES = {"Dict": FrozenDict, "List": tuple}


def nestings(
    whole: Var, type_: Type, values: Sequence[Value], taken: set[str], vocabulary: Vocabulary
) -> Iterator[Nesting]:
    """`whole` is the variable for these values. Further variables get no `taken` name."""
    if None in values:
        return
    is_list = type_.head == "List"
    nodes = list(chain.from_iterable(values)) if is_list else values
    classes, node = set(map(type, nodes)), _new("node", taken) if is_list else whole
    found = None
    if classes == {FrozenDict}:
        found = _of_dictionaries(node, nodes, vocabulary)
    elif classes == {Record}:
        found = _of_records(nodes, is_list, taken, vocabulary) or _of_classes(node, vocabulary)
    elif classes == {tuple} and (type_.args[0] if is_list else type_).head == "Tuple":
        found = _of_tuples(nodes, taken)
    if found:
        yield replace(found, is_forest=is_list)
    elif type_.head in _CLASSES:
        uneven = _of_containers(str(type_.head), taken), _of_json(whole, values)
        yield from (own for own in uneven if own and _is_uneven(own, values))


def _of_dictionaries(node: Var, roots: Sequence[Value], vocabulary: Vocabulary) -> Nesting | None:
    for holder in dict.fromkeys(key for root in roots for key in root if isinstance(key, str)):
        nodes = _all_nodes(roots, methodcaller("get", holder, ()))
        shared = (key for key in chain(*nodes[len(roots) :]) if key != holder)
        if not any(key in root for key in shared for root in roots):
            continue
        keys = [key for key in dict.fromkeys(chain(*nodes)) if isinstance(key, str)]
        parts = {key: _entry(node, key, nodes, vocabulary) for key in [*keys[:_MOST_KEYS], holder]}
        whole = Part(node, _itself, VARIABLE + _FOR_A_WHOLE_NODE)
        fields = [*parts.values(), whole]
        return Nesting(node, fields, parts[holder], head=Op.DICT, keys=keys, holder=holder)
    return None


def _entry(node: Var, key: str, nodes: Sequence[Value], vocabulary: Vocabulary) -> Part:
    """Where some nodes lack the key, they have 0 for a number, and `[]` for a list."""
    cost = min(VARIABLE, vocabulary.prices.field(key))
    if all(key in own for own in nodes):
        return Part(app(Op.INDEX, node, Lit(key)), itemgetter(key), cost)
    cost += _FOR_AN_OPTIONAL_KEY
    classes = {type(own[key]) for own in nodes if key in own}
    if classes == {tuple}:
        return Part(app("get", node, Lit(key), NIL), methodcaller("get", key, ()), cost)
    if classes <= {int, float}:
        return Part(app("get", node, Lit(key), Lit(0)), methodcaller("get", key, 0), cost)
    return Part(app("get", node, Lit(key)), methodcaller("get", key), cost)


def _of_records(
    roots: Sequence[Value], is_forest: bool, taken: set[str], vocabulary: Vocabulary
) -> Nesting | None:
    """Python's loops cannot take a record apart, so a forest's are read with their selectors."""
    name, keys = roots[0][0], range(1, len(roots[0]))
    holder = _holder(roots, keys)
    if holder is None or any(root[0] != name for root in roots):
        return None
    selectors = dict(_selectors(name, vocabulary))
    fields: list[Term] = list(_fields(keys, holder, taken))
    node: Term = App(name, tuple(fields))
    if is_forest and len(selectors) == len(keys):
        node = _new("node", taken)
        fields = [app(selectors[key], node) for key in keys]
    parts = []
    for key, field in zip(keys, fields, strict=True):
        cost = vocabulary.prices.field(selectors[key]) if key in selectors else VARIABLE
        parts.append(Part(field, itemgetter(key), min(cost, VARIABLE)))
    listing = _listing(name, holder, vocabulary)
    if listing:
        parts[holder - 1] = Part(app(listing, node), lambda record: record[holder] or ())
    parts.append(Part(node, _itself, VARIABLE + _FOR_A_WHOLE_NODE))
    return Nesting(node, parts, parts[holder - 1], head=name, keys=keys, holder=holder)


def _listing(constructor: str, key: int, vocabulary: Vocabulary) -> str | None:
    """The file's function that gives a field as a list, as `children or []` does."""
    for definition in vocabulary.types.program.definitions:
        for equation in definition.equations:
            match equation.patterns:
                case (App(head, fields),) if head == constructor and equation.body.args:
                    heads = {node.head for node in subterms(equation.body)}
                    is_of_it = variables(equation.body) == [fields[key - 1]]
                    if is_of_it and heads <= _LISTING and not heads.isdisjoint(_TO_A_LIST):
                        return definition.name
    return None


def _of_classes(node: Var, vocabulary: Vocabulary) -> Nesting | None:
    """Where one class has children and others have none, as with folders and files."""
    for owner, classes in vocabulary.types.constructors.items():
        holders = [name for name, fields in classes.items() if list_of(owner) in fields]
        if len(holders) != 1 or len(classes) < 2:
            continue
        places: dict[str, dict[str, int]] = {}
        for name in classes:
            for key, selector in _selectors(name, vocabulary):
                places.setdefault(selector, {})[name] = key
        parts = [Part(app(name, node), partial(_field, own)) for name, own in places.items()]
        (holder,) = holders
        key = 1 + classes[holder].index(list_of(owner))
        for part, own in zip(parts, places.values(), strict=True):
            if own.get(holder) == key:
                branches = Part(_is_a(node, holder), partial(_is_made_by, holder))
                return Nesting(node, parts, part, branches)
    return None


def _is_made_by(constructor: str, record: Value) -> bool:
    return bool(record[0] == constructor)


def _field(places: dict[str, int], record: Value) -> Value:
    """None for a record of a class without it."""
    return record[places[record[0]]] if record[0] in places else None


def _selectors(constructor: str, vocabulary: Vocabulary) -> Iterator[tuple[int, str]]:
    """The file's functions that give a field, each after the field's place in a frozen record."""
    for definition in vocabulary.types.program.definitions:
        for equation in definition.equations:
            match equation.patterns:
                case (App(head, fields),) if head == constructor and equation.body in fields:
                    yield 1 + fields.index(equation.body), definition.name


def _of_tuples(roots: Sequence[Value], taken: set[str]) -> Nesting | None:
    keys = range(len(roots[0]))
    holder = _holder(roots, keys)
    if holder is None:
        return None
    fields = _fields(keys, holder, taken)
    parts = [Part(field, itemgetter(key)) for key, field in zip(keys, fields, strict=True)]
    node = App(Op.TUPLE, tuple(fields))
    return Nesting(node, parts, parts[holder], head=Op.TUPLE, keys=keys, holder=holder)


def _holder(roots: Sequence[Value], keys: range) -> int | None:
    """Which field of some records or tuples is a list of others with as many fields."""
    for key in keys:
        nodes = _all_nodes(roots, partial(_at, key, keys.stop))
        if nodes and (keys.start == 0 or len({node[0] for node in nodes}) == 1):
            return key
    return None


def _at(key: int, length: int, node: Value) -> Value:
    """A record may have None for no children."""
    if len(node) != length:
        return None
    return () if node[key] is None and isinstance(node, Record) else node[key]


def _fields(keys: range, holder: int, taken: set[str]) -> list[Var]:
    return [Var(claim(["children"] if key == holder else "xyzw", taken)) for key in keys]


def _all_nodes(roots: Sequence[Value], children: Callable[[Value], Value]) -> list[Value]:
    """The roots first. It is empty unless there are children, all of the roots' class."""
    nodes = list(roots)
    for node in nodes:  # which grows
        below = children(node)
        if type(below) is not tuple or any(type(own) is not type(node) for own in below):
            return []
        nodes += below
    return nodes if len(nodes) > len(roots) else []


def _of_containers(container: str, taken: set[str]) -> Nesting:
    if container == "Dict":
        key, value = _new("key", taken), _new("value", taken)
        parts = [Part(key, itemgetter(0)), Part(value, itemgetter(1))]
        node: Term = app(Op.TUPLE, key, value)
    else:
        node = _new("item", taken)
        parts = [Part(node, _itself)]
    inner, class_ = parts[-1], _CLASSES[container]
    branches = Part(_is_a(inner.term, container), lambda own: type(inner.of(own)) is class_)
    return Nesting(node, parts, inner, branches, container)


def _of_json(whole: Var, values: Sequence[Value]) -> Nesting | None:
    """Where lists and dictionaries are inside each other. Each value is a node."""

    def held(node: Value) -> Value:
        return tuple(node.values()) if type(node) is FrozenDict else node

    inner = Part(app(Op.IF, _is_a(whole, "Dict"), app("values", whole), whole), held)
    either = app(Op.OR, _is_a(whole, "Dict"), _is_a(whole, "List"))
    branches = Part(either, lambda node: type(node) in _CLASSES.values())
    nesting = Nesting(whole, [Part(whole, _itself)], inner, branches, is_forest=False, is_json=True)
    classes = {type(node) for level in _levels(nesting, values) for node in level}
    return nesting if classes.issuperset(_CLASSES.values()) else None


def _is_uneven(nesting: Nesting, values: Sequence[Value]) -> bool:
    """Whether there are leaves at several depths. Loops do for those of an even depth."""
    with_leaves = [level for level in _levels(nesting, values) if any(map(nesting.is_leaf, level))]
    return len(with_leaves) > 1


def _levels(nesting: Nesting, values: Sequence[Value]) -> Iterator[list[Value]]:
    level = [node for value in values for node in nesting.roots(value)]
    while level:
        yield level
        level = [child for node in level for child in nesting.children(node)]


def _is_a(value: Term, class_: str) -> Term:
    return app("isinstance", value, App(class_))


def _new(wish: str, taken: set[str]) -> Var:
    return Var(claim([wish], taken))


def _itself(node: Value) -> Value:
    return node
