"""Where the common function goes in a file, and the changes that put it and its calls there."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from refold.languages.python.editing import with_imports
from refold.languages.python.nodes import (
    Def,
    bound_names,
    parameters_of,
    type_parameters,
)
from refold.languages.python.source import Source
from refold.languages.python.style import Style
from refold.languages.source import Change, Span
from refold.refactoring.callers import Call
from refold.refactoring.extraction import Extraction, Home
from refold.refactoring.mentions import IsMentioned, Use
from refold.refactoring.methods import (
    can_share_method,
    has_known_bases,
    has_own_receiver,
)
from refold.refactoring.naming import function_name
from refold.refactoring.outline import Listed
from refold.refactoring.parts import read
from refold.refactoring.surroundings import Function, Receiver, Surroundings
from refold.refactoring.text import shifted
from refold.terms.program import claim, fresh


class Placed(NamedTuple):
    file: Surroundings
    listed: Listed


def function_of(placed: Placed, is_mentioned: IsMentioned) -> Function:
    """With no trust in the names that any file of the workspace may assign."""
    file, listed = placed
    function = file.function(listed.name)

    def is_steady(name: str) -> bool:
        owner, _, member = name.partition(".")
        if is_mentioned(Use.ASSIGNS, owner):
            return False
        if not member:
            return True
        if is_mentioned(Use.ASSIGNS, member):
            return False
        if owner in function.steady:
            return True
        is_hidden = is_mentioned(Use.ASSIGNS_ON_SELF, member)
        return not is_hidden and has_own_receiver(listed, file, is_mentioned)

    return replace(
        function,
        steady=frozenset(filter(is_steady, function.steady)),
        is_direct=function.is_direct and is_steady(listed.node.name),
    )


def home_of(left: Placed, right: Placed, style: Style, is_mentioned: IsMentioned) -> Home:
    """The common function goes above the left one."""
    file, owner = left.file, left.listed.owner
    words = file.words if file is right.file else file.words | right.file.words
    wish = function_name(left.listed.name, right.listed.name)
    is_free = _is_operator_free(*left) and _is_operator_free(*right)
    home = Home(
        fresh([wish, f"_common{wish}"], words),
        "operator" if is_free else fresh(["_operator"], words),
        style,
        can_annotate=_can_annotate(left.listed),
        is_closed=file.is_closed or right.file.is_closed,
        is_apart=file is not right.file,
    )
    if home.is_apart:
        return home
    if owner and can_share_method(left.listed, right.listed, file, is_mentioned):
        method = _method_name(wish, is_mentioned)
        home = replace(home, method=method, prefers_method=has_known_bases(owner, file))
    callees = []
    for side, (callee, caller) in enumerate([(left, right), (right, left)]):
        is_replaced = is_mentioned(Use.ASSIGNS, callee.listed.node.name)
        if not is_replaced and _is_helper(callee.listed, caller.listed, bool(home.method), file):
            callees.append(side)
    return replace(home, callees=tuple(callees))


def changes(found: Extraction, home: Home, pair: Sequence[Placed]) -> Iterator[Change]:
    """In the file of the left one."""
    (file, left), style = pair[0], home.style
    calls = [call for call in found.calls if pair[call.side].file is file]
    if any(call.uses_operator for call in calls) and file.imports.get(home.operator) != "operator":
        yield from with_imports([(home.operator, "operator")], file.source, style)
    if found.code:
        yield _addition(found, left, file.source, style)
    yield from (replacement(call, pair[call.side].listed, file.source, style) for call in calls)


def replacement(call: Call, listed: Listed, source: Source, style: Style) -> Change:
    first, last = (listed.node.lineno + line for line in (call.first, call.last))
    new = shifted(call.code, "", source.margin(listed.node.body[-1].lineno))
    return Span(source.offset(first), source.end_of_line(last)), new.replace("\n", style.newline)


def _method_name(wish: str, is_mentioned: IsMentioned) -> str:
    """One that no file has, since a subclass may be named like its base and share its prefix."""
    taken: set[str] = set()
    while True:
        name = claim([f"_{wish}", f"__common{wish}"], taken)
        if not is_mentioned(Use.HAS_PRIVATE, name):
            return name


def _is_operator_free(file: Surroundings, listed: Listed) -> bool:
    """Whether that name means the module in a function, or could."""
    if "operator" in listed.text and "operator" in read(file.function(listed.name)).scope:
        return False
    if "*" in file.bound or "operator" in file.changed:
        return False
    is_imported = file.imports.get("operator") == "operator" and file.is_steady("operator", listed)
    return is_imported or not ("operator" in file.bound or "operator" in file.loop_variables)


def _addition(found: Extraction, left: Listed, source: Source, style: Style) -> Change:
    anchor = left.node if found.is_method else left.top
    block = left.owner.body if found.is_method and left.owner else source.tree.body
    namesakes = (s for s in block if isinstance(s, Def) and s.name == getattr(anchor, "name", ""))
    anchor = next(namesakes, anchor)  # overloads stay together
    line = source.start_of_remarks(anchor)
    code = shifted(found.code, "", source.margin(anchor.lineno))
    blank = 1 if found.is_method else 2
    is_set_off = isinstance(anchor, Def | ast.ClassDef) or line == 1
    above = (source.line(number) for number in range(max(1, line - blank), line))
    missing = 0 if is_set_off else blank - len(list(takewhile(_is_blank, [*above][::-1])))
    new = "\n" * missing + code + "\n" * (blank + 1)
    return Span(source.offset(line), source.offset(line)), new.replace("\n", style.newline)


def _is_helper(listed: Listed, user: Listed, in_class: bool, file: Surroundings) -> bool:
    """Whether it is private, so that nobody replaces it, and its name is sure to find it."""
    name = listed.node.name
    if listed.node.decorator_list or name in user.digest.names:
        return False
    if not listed.around:
        is_visible = name not in read(file.function(user.name)).scope
        return bool(re.match("_[^_]", name)) and is_visible and file.is_steady(name, user)
    if not name.startswith("__") or name.endswith("__"):
        return False  # a subclass may override it
    is_single = file.members[name] == 1 and f".{name}" not in file.changed
    return in_class and is_single and file.function(listed.name).receiver is Receiver.INSTANCE


def _can_annotate(listed: Listed) -> bool:
    if not all(isinstance(statement, ast.ClassDef) for statement in listed.around):
        return False
    annotations = [
        *(arg.annotation for arg in parameters_of(listed.node.args)),
        listed.node.returns,
    ]
    nodes = (node for annotation in annotations if annotation for node in ast.walk(annotation))
    if not (names := {node.id for node in nodes if isinstance(node, ast.Name)}):
        return True
    local = {"Self", *bound_names(listed.owner.body if listed.owner else ())}
    local |= {p.name for s in (*listed.around, listed.node) for p in type_parameters(s)}
    return names.isdisjoint(local)


def _is_blank(line: str) -> bool:
    return not line.strip()
