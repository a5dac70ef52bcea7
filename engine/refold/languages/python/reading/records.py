"""Records: the classes that are nothing but their fields and methods.

A class that changes how it is made, compared or shown is no record, since a copy of it with the
same fields would behave differently.
"""

import ast

from refold.languages.python.interface import Role
from refold.languages.python.nodes import Def, bound_names, dotted, is_test
from refold.languages.python.reading.namespace import Namespace, Record
from refold.languages.python.reading.ordinary_classes import (
    attributes_set,
    only_stores,
    ordinary_record,
)

_HOOKS = {"__new__", "__getattr__", "__getattribute__", "__setattr__"}
_GENERATED = {"__init__", "__eq__"}
"""Only an ordinary class may have these."""

_KEPT_OPTIONS = ("frozen", "order", "unsafe_hash")
_FREE_OPTIONS = {*_KEPT_OPTIONS, "kw_only", "match_args", "slots", "weakref_slot"}
_FREE_FIELD_OPTIONS = {"default", "default_factory", "doc", "kw_only", "metadata"}
_EMPTY_BASES = {"abc.ABC", "object", "typing.Generic"}


def tuple_record(value: ast.expr, names: Namespace) -> Record | None:
    """The record that a call of `namedtuple` makes."""
    match value:
        case ast.Call(function, [_, fields], []) if (
            names.outside(function) == "collections.namedtuple"
        ):
            texts = (node.value for node in ast.walk(fields) if isinstance(node, ast.Constant))
            found = " ".join(map(str, texts)).replace(",", " ").split()
            if found and all(name.isidentifier() and name[0] != "_" for name in found):
                return Record(Role.NAMED_TUPLE, tuple(dict.fromkeys(found)))
    return None


def class_record(node: ast.ClassDef, names: Namespace) -> Record | None:
    """The record that a class defines, or None if it is not one."""
    if _has_hooks(node) or node.keywords:
        return None
    if not node.decorator_list and all(_adds_nothing(base, names) for base in node.bases):
        return _ordinary(node, names)
    if not _GENERATED.isdisjoint(bound_names(node.body)) or not all(map(_only_checks, node.body)):
        return None
    members = {
        member.target.id: member
        for member in node.body
        if isinstance(member, ast.AnnAssign) and isinstance(member.target, ast.Name)
        if "ClassVar" not in ast.unparse(member.annotation)
    }
    if [names.outside(base) for base in node.bases] == ["typing.NamedTuple"]:
        defaults = {name: member.value for name, member in members.items() if member.value}
        return Record(Role.NAMED_TUPLE, tuple(members), defaults)
    if names.decorators(node) != ["dataclasses.dataclass"]:
        return None
    if not all(_adds_nothing(base, names) for base in node.bases):
        return None
    return _dataclass(_keywords(node.decorator_list[0]), members, names)


def _only_checks(member: ast.stmt) -> bool:
    """False for a `__post_init__` that does more than that."""
    if not isinstance(member, ast.FunctionDef) or member.name != "__post_init__":
        return True
    return only_stores(member) and not attributes_set(member)


def _ordinary(node: ast.ClassDef, names: Namespace) -> Record | None:
    """A class of tests is none, nor is one that is only there to be inherited from."""
    record = ordinary_record(node)
    has_tests = any(isinstance(member, Def) and is_test(member) for member in node.body)
    if record is None or has_tests or (node.name in names.bases and not record.fields):
        return None
    return record


def _has_hooks(node: ast.ClassDef) -> bool:
    """Whether it changes how it is made or read, or has a special method that is not plain."""
    plain = {m.name for m in node.body if isinstance(m, ast.FunctionDef) and not m.decorator_list}
    special = {name for name in bound_names(node.body) if _is_special(name)}
    return bool(special & _HOOKS or special - plain - {"__slots__", "__match_args__"})


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _adds_nothing(base: ast.expr, names: Namespace) -> bool:
    """Whether a base has no field and no special method, like one that only names a union."""
    if isinstance(base, ast.Subscript):
        base = base.value
    node = names.classes.get(dotted(base) or "")
    if node is None:
        return names.outside(base) in _EMPTY_BASES
    has_fields = bool(node.decorator_list) and any(isinstance(m, ast.AnnAssign) for m in node.body)
    has_special = any(isinstance(m, Def) and _is_special(m.name) for m in node.body)
    inherits = any(names.outside(above) not in _EMPTY_BASES for above in node.bases)
    return not (has_fields or has_special or inherits)


def _dataclass(
    options: dict[str, ast.expr], members: dict[str, ast.AnnAssign], names: Namespace
) -> Record | None:
    if not _are_free(options, _FREE_OPTIONS):
        return None
    fields, keyword_only = [], []
    defaults: dict[str, ast.expr] = {}
    by_keyword = _is_true(options.get("kw_only"))
    for name, member in members.items():
        if names.outside(member.annotation) == "dataclasses.KW_ONLY":
            by_keyword = True
            continue
        own = _field_options(member.value, names)
        if "InitVar" in ast.unparse(member.annotation) or not _are_free(own, _FREE_FIELD_OPTIONS):
            return None
        fields.append(name)
        if _is_true(own.get("kw_only", ast.Constant(by_keyword))):
            keyword_only.append(name)
        if "default_factory" in own:
            defaults[name] = ast.Call(own["default_factory"], [], [])
        elif "default" in own:
            defaults[name] = own["default"]
    kept = tuple(option for option in _KEPT_OPTIONS if _is_true(options.get(option)))
    return Record(Role.DATACLASS, tuple(fields), defaults, tuple(keyword_only), kept)


def _field_options(value: ast.expr | None, names: Namespace) -> dict[str, ast.expr]:
    if isinstance(value, ast.Call) and names.outside(value.func) == "dataclasses.field":
        return _keywords(value)
    if value is None:
        return {}
    return {"default": value}


def _keywords(call: ast.expr) -> dict[str, ast.expr]:
    if not isinstance(call, ast.Call):
        return {}
    return {keyword.arg or "**": keyword.value for keyword in call.keywords}


def _are_free(options: dict[str, ast.expr], free: set[str]) -> bool:
    """Whether each option is one that may have any value, or is left on, as `eq` must be."""
    return all(name in free or _is_true(value) for name, value in options.items())


def _is_true(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and node.value is True
