"""What a file lets the annotations of the common function say."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from refold.languages.python.nodes import (
    Def,
    bound_names,
    imported,
    last_name,
    leading_imports,
    parameters_of,
    type_parameters,
)
from refold.refactoring.annotation.scopes import Scope, Vocabulary, names_in, text_of
from refold.refactoring.placement.bases import shared_members
from refold.refactoring.placement.methods import lineage_of
from refold.refactoring.workspace.outline import Outlined
from refold.refactoring.workspace.surroundings import Placed, Surroundings
from refold.terms.program import fresh

_LIKE_A_TYPE_VARIABLE = re.compile(r"_?[A-Z]|_?T[A-Z][a-z]\w*|\w*(?:[a-z]T|_co|_contra)|AnyStr")
_NO_VALUE = re.compile(r"(?:\w+\.)?(?:Any|Never|NoReturn|None)")
_MAKE_TYPE_VARIABLES = {"ParamSpec", "TypeVar", "TypeVarTuple"}


def vocabulary(own: Placed, other: Placed) -> Vocabulary:
    """How the file of one function spells the names of `typing`, or can."""
    file = own.file
    owners = [one.owner for side, one in (own, other) if side is file and one.owner]
    classes = (known for owner in owners for known in lineage_of(owner, file))
    return _vocabulary(file, frozenset().union(*map(_members, classes)))


@lru_cache(maxsize=64)
def _vocabulary(file: Surroundings, hidden: frozenset[str]) -> Vocabulary:
    """Only the first imports count, since they are sure to have run."""
    statements = leading_imports(file.source.tree)
    pairs = (pair for statement in statements for pair in imported(statement))
    names = {origin: name for name, origin in pairs if file.bound[name] == 1 and name not in hidden}
    missing: dict[str, str] = {}

    def spelled(member: str, *modules: str) -> str:
        for module in modules:
            if name := names.get(f"{module}.{member}"):
                return name
        for module in modules:
            if name := names.get(module):
                return f"{name}.{member}"
        if member not in file.bound and member not in hidden and "*" not in file.bound:
            missing[member] = f"{modules[0]}.{member}"
            return member
        name = fresh(["typing", "_typing"], {*file.bound, *hidden})
        missing[name] = "typing"
        return f"{name}.{member}"

    any_, callable_ = spelled("Any", "typing"), spelled("Callable", "collections.abc", "typing")
    literal = spelled("Literal", "typing")
    return Vocabulary(
        any_, callable_, literal, tuple(missing.items()), "__future__.annotations" in names
    )


def top_level(left: Placed, right: Placed) -> Scope:
    """The scope of a common function that stands above the left one, or above its class."""
    file, used = left.file, _annotation_names(left.outlined) | _annotation_names(right.outlined)
    if not used:
        return Scope()
    hidden = {"Self", *_inner_names(left.outlined), *_inner_names(right.outlined)}
    if file is not right.file:
        hidden.update(name for name in used if not _means_the_same(name, file, right.file))
    owner = left.outlined.owner
    is_named = owner is right.outlined.owner and left.outlined.around == (owner,)
    name = owner.name if owner and is_named and not _is_generic(owner, file) else None
    later = frozenset([name] if name else [])
    return Scope(
        frozenset(hidden & used),
        later,
        _type_variables(used, file),
        name,
        results=_results(left, right),
    )


def in_class(owner: ast.ClassDef, left: Placed, right: Placed) -> Scope:
    """The scope of a common method, in the class of the two or in a base of theirs."""
    file, used = left.file, _annotation_names(left.outlined) | _annotation_names(right.outlined)
    if not any(map(_is_annotated, (left.outlined, right.outlined))):
        return Scope()
    own = {p.name for side in (left, right) for p in type_parameters(side.outlined.node)}
    of_class = {name for base in owner.bases for name in names_in(ast.unparse(base))}
    scope = Scope(frozenset(own & used), type_variables=_type_variables(used - of_class, file))
    classes = [side.outlined.owner for side in (left, right) if side.outlined.owner]
    scope = replace(scope, results=_results(left, right))
    if all(known is owner for known in classes):
        return scope
    hidden = (top_level(left, right).hidden | _members(owner) & used) - {"Self"}
    body = file.source.tree.body
    later = used.intersection(bound_names(body[body.index(owner) :]))
    members = frozenset() if _is_generic(owner, file) else shared_members(owner, classes, file)
    is_mentioned = {name[1:] for name in left.outlined.digest.names | right.outlined.digest.names}
    return replace(scope, hidden=hidden, later=later, members=members & is_mentioned)


def _is_annotated(outlined: Outlined) -> bool:
    node = outlined.node
    return bool(node.returns) or any(arg.annotation for arg in parameters_of(node.args))


@lru_cache(maxsize=1_024)
def _annotation_names(outlined: Outlined) -> frozenset[str]:
    """The names in the annotations of a function and of its variables, if it has any itself."""
    node = outlined.node
    annotations = [node.returns, *(arg.annotation for arg in parameters_of(node.args))]
    if any(annotations):
        annotations += (n.annotation for n in ast.walk(node) if isinstance(n, ast.AnnAssign))
    return frozenset(name for one in annotations if one for name in names_in(ast.unparse(one)))


def _results(left: Placed, right: Placed) -> tuple[tuple[str, str], ...]:
    """The file's plain functions that the two use, with the types that they return."""
    file, found = left.file, []
    if file is not right.file:
        return ()
    owners = filter(None, (left.outlined.owner, right.outlined.owner))
    classes = (known for owner in owners for known in lineage_of(owner, file))
    hidden = {"TypeGuard", "TypeIs"}.union(*map(_members, classes))
    for name in sorted(left.outlined.digest.names | right.outlined.digest.names):
        used = file.functions.get(name)
        if used is None or used.around or used.node.decorator_list or file.bound[name] > 1:
            continue
        result = text_of(used.node.returns) if isinstance(used.node, ast.FunctionDef) else None
        words = frozenset(re.findall(r"\w+", result or ""))
        is_generic = type_parameters(used.node) or _type_variables(words, file)
        if (
            result
            and not is_generic
            and words.isdisjoint(hidden)
            and not _NO_VALUE.fullmatch(result)
        ):
            found.append((name, result))
    return tuple(found)


def _inner_names(outlined: Outlined) -> Iterator[str]:
    """The names that mean something only where a function stands."""
    for statement in *outlined.around, outlined.node:
        yield from (parameter.name for parameter in type_parameters(statement))
        if isinstance(statement, ast.ClassDef):
            yield from _members(statement)
        elif not isinstance(statement, Def):  # what an `if` defines may not exist above it
            yield from bound_names([statement])


@lru_cache(maxsize=64)
def _members(owner: ast.ClassDef) -> frozenset[str]:
    return frozenset(bound_names(owner.body))


def _means_the_same(name: str, home: Surroundings, guest: Surroundings) -> bool:
    if name not in home.bound and name not in guest.bound:
        return True
    return name in home.bound and name in guest.bound and home.origin(name) == guest.origin(name)


def _is_generic(owner: ast.ClassDef, file: Surroundings) -> bool:
    subscripts = (base.slice for base in owner.bases if isinstance(base, ast.Subscript))
    names = frozenset(name for one in subscripts for name in names_in(ast.unparse(one)))
    is_declared = any("Generic[" in ast.unparse(base) for base in owner.bases)
    return is_declared or bool(type_parameters(owner) or _type_variables(names, file))


def _type_variables(names: frozenset[str], file: Surroundings) -> frozenset[str]:
    """Those that the file makes, and the imported ones that are named as is usual."""
    usual = (n for n in names if n in file.imports and _LIKE_A_TYPE_VARIABLE.fullmatch(n))
    return (names & _made(file)).union(usual)


@lru_cache(maxsize=8)
def _made(file: Surroundings) -> frozenset[str]:
    found = []
    for statement in file.source.tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(maker)):
                found += [name] if last_name(maker) in _MAKE_TYPE_VARIABLES else []
    return frozenset(found)
