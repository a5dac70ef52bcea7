"""Where the common function goes in a file, and the changes that put it and its calls there."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from refold.languages.python.editing import with_imports
from refold.languages.python.nodes import Def
from refold.languages.python.source import Source
from refold.languages.python.style import Style
from refold.languages.source import Change, Span
from refold.refactoring.comparison.parts import read
from refold.refactoring.placement.annotations import in_class, top_level, vocabulary
from refold.refactoring.placement.bases import addition_to, common_base, inherited_name
from refold.refactoring.placement.methods import (
    can_share_method,
    has_known_bases,
    has_own_receiver,
)
from refold.refactoring.text import reindented
from refold.refactoring.workspace.mentions import IsMentioned, Use
from refold.refactoring.workspace.outline import Outlined
from refold.refactoring.workspace.surroundings import Function, Placed, Receiver, Surroundings
from refold.refactoring.writing.callers import Call
from refold.refactoring.writing.extraction import Extraction
from refold.refactoring.writing.home import Home
from refold.refactoring.writing.naming import function_name
from refold.terms.program import claim, fresh


def function_of(placed: Placed, is_mentioned: IsMentioned) -> Function:
    """A function for a comparison. No name that any file of the workspace may assign is stable."""
    file, outlined = placed
    function = file.function(outlined.name)

    def is_stable(name: str) -> bool:
        owner, _, member = name.partition(".")
        if is_mentioned(Use.ASSIGNS, owner):
            return False
        if not member:
            return True
        if is_mentioned(Use.ASSIGNS, member):
            return False
        if owner in function.stable:
            return True
        is_hidden = is_mentioned(Use.ASSIGNS_ON_SELF, member)
        return not is_hidden and has_own_receiver(outlined, file, is_mentioned)

    return replace(
        function,
        stable=frozenset(filter(is_stable, function.stable)),
        is_direct=function.is_direct and is_stable(outlined.node.name),
    )


def home_of(left: Placed, right: Placed, style: Style, is_mentioned: IsMentioned) -> Home:
    """What the left function's file allows the common function, which goes above the left one."""
    file, owner = left.file, left.outlined.owner
    words = file.words if file is right.file else file.words | right.file.words
    preferred = function_name(left.outlined.name, right.outlined.name)
    is_free = _is_operator_free(*left) and _is_operator_free(*right)
    home = Home(
        fresh([preferred, f"_common{preferred}"], words),
        "operator" if is_free else fresh(["_operator"], words),
        style,
        top_level=top_level(left, right),
        vocabularies=(vocabulary(left, right), vocabulary(right, left)),
        is_closed=file.is_closed or right.file.is_closed,
        is_apart=file is not right.file,
    )
    if home.is_apart:
        return home
    if owner and can_share_method(left.outlined, right.outlined, file, is_mentioned):
        method = _method_name(preferred, is_mentioned)
        home = replace(home, method=method, prefers_method=has_known_bases(owner, file))
        home = replace(home, in_class=in_class(owner, left, right))
    elif base := common_base(left.outlined, right.outlined, file, is_mentioned):
        method = inherited_name(preferred, base, file, is_mentioned)
        scope = in_class(base, left, right)
        home = replace(home, method=method, prefers_method=True, base=base.name, in_class=scope)
    callees = []
    for side, (callee, caller) in enumerate([(left, right), (right, left)]):
        is_replaced = is_mentioned(Use.ASSIGNS, callee.outlined.node.name)
        if not is_replaced and _is_helper(
            callee.outlined, caller.outlined, bool(home.method and not home.base), file
        ):
            callees.append(side)
    return replace(home, callees=tuple(callees))


def changes(found: Extraction, home: Home, pair: Sequence[Placed]) -> Iterator[Change]:
    """The changes that an extraction makes in the left function's file."""
    (file, left), style = pair[0], home.style
    calls = [call for call in found.calls if pair[call.side].file is file]
    imports = {one for call in calls for one in imports_for(call, home, file)}
    imports.update(home.vocabularies[0].imports(found.annotations))
    yield from with_imports(imports, file.source, style)
    base = file.classes.get(home.base or "") if found.is_method else None
    if base and base is not left.owner:
        yield addition_to(base, found.code, file.source, style)
    elif found.code:
        yield _addition(found, left, file.source, style)
    yield from (replacement(call, pair[call.side].outlined, file.source, style) for call in calls)


def imports_for(call: Call, home: Home, file: Surroundings) -> list[tuple[str, str]]:
    """The names that a caller's file has yet to import, each with its origin."""
    imports = list(home.vocabularies[call.side].imports(call.annotations))
    if call.uses_operator and file.imports.get(home.operator) != "operator":
        imports.append((home.operator, "operator"))
    return imports


def replacement(call: Call, outlined: Outlined, source: Source, style: Style) -> Change:
    """The change that puts a call into its function."""
    first, last = (outlined.node.lineno + line for line in (call.first, call.last))
    new = reindented(call.code, "", source.margin(outlined.node.body[-1].lineno))
    return Span(source.offset(first), source.end_of_line(last)), new.replace("\n", style.newline)


def _method_name(preferred: str, is_mentioned: IsMentioned) -> str:
    """A private name that no file has. A subclass named like its base would share its prefix."""
    taken: set[str] = set()
    while True:
        name = claim([f"_{preferred}", f"__common{preferred}"], taken)
        if not is_mentioned(Use.HAS_PRIVATE, name):
            return name


def _is_operator_free(file: Surroundings, outlined: Outlined) -> bool:
    """Whether the name `operator` means that module in a function, or could."""
    if "operator" in outlined.text and "operator" in read(file.function(outlined.name)).scope:
        return False
    if "*" in file.bound or "operator" in file.changed:
        return False
    is_imported = file.imports.get("operator") == "operator" and file.is_stable(
        "operator", outlined
    )
    return is_imported or not ("operator" in file.bound or "operator" in file.loop_variables)


def _addition(found: Extraction, left: Outlined, source: Source, style: Style) -> Change:
    """The change that puts the common function above the left one, or above its class."""
    anchor = left.node if found.is_method else left.top
    block = left.owner.body if found.is_method and left.owner else source.tree.body
    namesakes = (s for s in block if isinstance(s, Def) and s.name == getattr(anchor, "name", ""))
    anchor = next(namesakes, anchor)  # overloads stay together
    line = source.start_of_comments(anchor)
    code = reindented(found.code, "", source.margin(anchor.lineno))
    blank = 1 if found.is_method else 2
    new = code + "\n" * (blank + 1)
    if not isinstance(anchor, Def | ast.ClassDef) and line > 1:  # so blank lines may be missing
        new = "\n" * max(0, blank - source.blank_lines(range(line - 1, 0, -1))) + new
    return Span(source.offset(line), source.offset(line)), new.replace("\n", style.newline)


def _is_helper(outlined: Outlined, user: Outlined, in_class: bool, file: Surroundings) -> bool:
    """Whether `user` may call a function: it is private, and its name is sure to find it."""
    name = outlined.node.name
    if outlined.node.decorator_list or name in user.digest.names:
        return False
    if not outlined.around:
        is_visible = name not in read(file.function(user.name)).scope
        return bool(re.match("_[^_]", name)) and is_visible and file.is_stable(name, user)
    if not name.startswith("__") or name.endswith("__"):
        return False  # a subclass may override it
    is_single = file.members[name] == 1 and f".{name}" not in file.changed
    return in_class and is_single and file.function(outlined.name).receiver is Receiver.INSTANCE
