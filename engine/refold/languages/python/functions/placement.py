"""Where the common function goes in a file, and the changes that put it and its calls there."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from refold.languages.python.editing import with_imports
from refold.languages.python.formatting import Style
from refold.languages.python.functions.callers import Call
from refold.languages.python.functions.extraction import Extraction, Home
from refold.languages.python.functions.naming import function_name
from refold.languages.python.functions.outline import Listed
from refold.languages.python.functions.parts import read
from refold.languages.python.functions.surroundings import Receiver, Surroundings
from refold.languages.python.functions.text import shifted
from refold.languages.python.nodes import (
    Def,
    bound_names,
    parameters_of,
    type_parameters,
)
from refold.languages.python.source import Source
from refold.languages.source import Change, Span
from refold.terms.program import fresh


class Placed(NamedTuple):
    file: Surroundings
    listed: Listed


def home_of(left: Placed, right: Placed, style: Style) -> Home:
    """The common function goes above the left one."""
    words = (
        {*left.file.words, *right.file.words} if left.file is not right.file else left.file.words
    )
    wish = function_name(left.listed.name, right.listed.name)
    is_free = _is_operator_free(*left) and _is_operator_free(*right)
    home = Home(
        fresh([wish, f"_common{wish}"], words),
        "operator" if is_free else fresh(["_operator"], words),
        style,
        can_annotate=_can_annotate(left.listed),
        is_closed=left.file.is_closed or right.file.is_closed,
    )
    if (file := left.file) is not right.file:
        return home
    in_class = _shares_class(left.listed, right.listed, file)
    sides = enumerate([(left.listed, right.listed), (right.listed, left.listed)])
    callees = tuple(side for side, (one, other) in sides if _is_helper(one, other, in_class, file))
    return replace(home, in_class=in_class, callees=callees)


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


def _is_operator_free(file: Surroundings, listed: Listed) -> bool:
    """Whether that name means the module in a function, or could."""
    if "operator" in listed.text and "operator" in read(file.function(listed.name)).scope:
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
    if not re.match("_[^_]", name) or listed.node.decorator_list or name in user.digest.names:
        return False
    if not listed.around:
        return file.is_steady(name, user) and name not in read(file.function(user.name)).scope
    is_single = file.members[name] == 1 and f".{name}" not in file.changed
    return in_class and is_single and file.function(listed.name).receiver is Receiver.INSTANCE


def _shares_class(left: Listed, right: Listed, file: Surroundings) -> bool:
    """And whether `self._common` is sure to find a method of that class, and to be welcome."""
    owner = left.owner
    if owner is None or left.around != right.around or left.around[-1] is not owner:
        return False
    is_protocol = any("Protocol" in ast.unparse(base) for base in owner.bases)
    is_proxy = f"{left.name.rpartition('.')[0]}.__getattribute__" in file.functions
    is_lent = any(map(file.is_lent, (left, right)))
    return not is_protocol and not is_lent and not is_proxy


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
