"""Whether the common function of two methods can be a method too.

Its name starts with two underscores. Python prefixes such a name with that of the class, so it
neither overrides a member of a base nor is overridden by a subclass, wherever those are defined.
What remains is to be sure that `self.__common` finds it, and that the class leaves it as it is.
"""

import ast
import builtins
import re
import sys
from functools import lru_cache

from refold.languages.python.nodes import Def, dotted, last_name
from refold.refactoring.workspace.mentions import IsMentioned, Use
from refold.refactoring.workspace.outline import Outlined
from refold.refactoring.workspace.surroundings import Receiver, Surroundings

_RECEIVERS = {"self", "cls"}
_KEEP_THE_RECEIVER = {"abstractmethod", "asynccontextmanager", "cache", "cached_property"}
_KEEP_THE_RECEIVER |= {"classmethod", "contextmanager", "deleter", "final", "getter", "lru_cache"}
_KEEP_THE_RECEIVER |= {"override", "property", "setter"}
_KEEP_THE_METHODS = {"dataclass", "final", "total_ordering", "unique"}
_SEE_EVERY_METHOD = {"__getattribute__", "__init_subclass__"}


def can_share_method(
    left: Outlined, right: Outlined, file: Surroundings, is_mentioned: IsMentioned
) -> bool:
    owner = left.owner
    if owner is None or left.around != right.around or left.around[-1] is not owner:
        return False
    if not all(has_own_receiver(method, file, is_mentioned) for method in (left, right)):
        return False
    if any("Protocol" in ast.unparse(base) for base in owner.bases):
        return False  # a further method would be asked of all that implements it
    return _has_own_prefix(owner, file) and all(map(is_ordinary, lineage_of(owner, file)))


@lru_cache(maxsize=64)
def has_known_bases(owner: ast.ClassDef, file: Surroundings) -> bool:
    """Whether a class's bases are all in its file or standard. Others may have any metaclass."""
    for base in base_names(owner, file):
        root = base.partition(".")[0]
        is_builtin = root not in file.bound and hasattr(builtins, root)
        is_standard = file.imports.get(root, "").partition(".")[0] in sys.stdlib_module_names
        if not (is_builtin or is_standard or base in file.classes):
            return False
    return True


def has_own_receiver(method: Outlined, file: Surroundings, is_mentioned: IsMentioned) -> bool:
    """Whether a method's first argument is sure to be an instance of its class, or the class."""
    owner, node = method.owner, method.node
    positional = [*node.args.posonlyargs, *node.args.args]
    if owner is None or not positional or positional[0].arg not in _RECEIVERS:
        return False
    if not _KEEP_THE_RECEIVER.issuperset(map(_decorator_name, node.decorator_list)):
        return False
    used, aliases = _uses_by_class_body(owner)
    names = [node.name, *(alias for alias, name in aliases if name == node.name)]
    if not used.isdisjoint(names):
        return False
    if file.function(method.name).receiver is Receiver.CLASS:
        return True
    if owner.name.lstrip("_")[:1].islower() and f"{owner.name}.{node.name}" in file.source.text:
        return False  # mentions know a class by its capital letter
    return not any(is_mentioned(Use.TAKES_FROM_CLASS, name) for name in names)


@lru_cache(maxsize=64)
def _uses_by_class_body(owner: ast.ClassDef) -> tuple[set[str], list[tuple[str, str]]]:
    """The names that a class's body reads, and its aliases, each with its method.

    To make a property or an alias does not count as reading.
    """
    methods = {statement.name for statement in owner.body if isinstance(statement, Def)}
    names, aliases = set(), []
    nodes: list[ast.AST] = [*owner.body]
    for node in nodes:  # which grows
        match node:
            case ast.Call(ast.Name("property")) | ast.Attribute(_, "getter" | "setter" | "deleter"):
                pass
            case ast.Assign([ast.Name(alias)], ast.Name(name)) if name in methods:
                aliases.append((alias, name))
            case ast.Name(name, ast.Load()):
                names.add(name)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                nodes += [*node.decorator_list, *node.args.defaults]
                nodes += filter(None, node.args.kw_defaults)
            case _:
                nodes += ast.iter_child_nodes(node)
    return names, aliases


@lru_cache(maxsize=64)
def _has_own_prefix(owner: ast.ClassDef, file: Surroundings) -> bool:
    """Whether a class's private names differ from those of its bases.

    In `class Thread(threading.Thread)`, they are the same.
    """
    prefix = owner.name.lstrip("_")
    bases = (file.imports.get(base, base) for base in base_names(owner, file))
    return bool(prefix) and all(re.sub(r"^(.*\.)?_*", "", base) != prefix for base in bases)


@lru_cache(maxsize=64)
def is_ordinary(owner: ast.ClassDef) -> bool:
    """Whether nothing in its definition may wrap, list or hide its methods."""
    if any(last_name(keyword.value) != "ABCMeta" for keyword in owner.keywords):
        return False
    methods = {statement.name for statement in owner.body if isinstance(statement, Def)}
    decorators = set(map(_decorator_name, owner.decorator_list))
    return decorators <= _KEEP_THE_METHODS and methods.isdisjoint(_SEE_EVERY_METHOD)


@lru_cache(maxsize=64)
def lineage_of(owner: ast.ClassDef, file: Surroundings) -> list[ast.ClassDef]:
    """The class, and those of its ancestors that the file defines."""
    lineage = [owner]
    for known in lineage:  # which grows
        for base in map(_base_name, known.bases):
            if base in file.classes and file.classes[base] not in lineage:
                lineage.append(file.classes[base])
    return lineage


def base_names(owner: ast.ClassDef, file: Surroundings) -> list[str]:
    return [_base_name(base) for known in lineage_of(owner, file) for base in known.bases]


def _base_name(base: ast.expr) -> str:
    """The dotted name of a base class. Empty, if the base is computed."""
    return dotted(base.value if isinstance(base, ast.Subscript) else base) or ""


def _decorator_name(decorator: ast.expr) -> str:
    return last_name(decorator.func if isinstance(decorator, ast.Call) else decorator)
