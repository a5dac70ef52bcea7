"""The errors for arguments of the wrong type.

Three declarations decide whether an argument fits: its own, its predicate's, and `:types`. One
that several uses speak against, and none speaks for, is marked in place of those uses.

If `(:objects t1 - place)` is wrong, and `t1` is used three times as a truck and never as a place,
the only error is at that `place`.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from difflib import get_close_matches

from refold.languages.pddl.forms import Word
from refold.languages.pddl.scope import OBJECT, WrongType, and_others, show_type
from refold.languages.pddl.usage import Usage
from refold.languages.source import Fault

_Verdict = Callable[[Sequence[WrongType], Usage], Fault]
"""Gives the error for a declaration, from the uses that speak against it."""


def wrong_types(wrong: Iterable[WrongType], usage: Usage) -> Iterator[Fault]:
    """The errors for these uses. The declarations that explain most of them are blamed first."""
    left = dict.fromkeys(use for use in wrong if not _is_doubtful(use, usage))
    suspects: dict[tuple[_Verdict, Hashable], list[WrongType]] = defaultdict(list)
    for use in left:
        for suspect in _suspects(use, usage):
            suspects[suspect].append(use)
    for (verdict, _), uses in sorted(suspects.items(), key=_rank):
        unexplained = [use for use in uses if use in left]
        if _is_enough(unexplained, verdict):
            yield verdict(unexplained, usage)
            for use in unexplained:
                del left[use]
                usage.scope.doubt(use.wanted)
    for use in left:
        if use.atom.head not in usage.matched:
            usage.scope.doubt([use.atom.head])
        yield Fault(use.span, "type", _clash(use))


def _rank(suspect: tuple[tuple[_Verdict, Hashable], list[WrongType]]) -> tuple[int, bool]:
    """The order of blame: most uses first, and last a parameter that is given several types."""
    (verdict, _), uses = suspect
    return -len(uses), verdict is _wrong_parameter and len({use.given for use in uses}) > 1


def _is_doubtful(use: WrongType, usage: Usage) -> bool:
    """Whether the use involves a name whose declaration has an error already."""
    scope, declared = usage.scope, usage.argument(use.word)
    if declared and declared.group in scope.doubtful_groups:
        return True
    above = (parent for name in use.given for parent in scope.ancestors(name))
    names = {use.atom.head, use.word.text, *use.wanted, *above} - {OBJECT}
    return not scope.doubtful.isdisjoint(names)


def _suspects(use: WrongType, usage: Usage) -> Iterator[tuple[_Verdict, Hashable]]:
    """The declarations that may have the slip, each as its verdict and a key."""
    declared = usage.argument(use.word)
    if declared and (type_ := _type_as_object(use, usage)):
        yield _lost_dash, type_
    if declared and declared.word not in usage.confirmed:
        yield _wrong_argument, declared.group
    if not declared and use.word.text in usage.scope.objects:
        yield _wrong_constants, use.given
    if use.atom.head not in usage.matched:
        yield _wrong_parameter, (use.atom.head, use.position)
    if usage.declaration(use.given[0], "type"):
        parents = {name for above in usage.scope.parents.values() for name in above}
        if parents.intersection(use.wanted) or use.wanted not in usage.confirmed.values():
            yield _wrong_hierarchy, None
        yield _missing_parent, (use.given, use.wanted)


def _is_enough(uses: Sequence[WrongType], verdict: _Verdict) -> bool:
    """Whether these uses are enough evidence to blame a declaration."""
    if verdict is _lost_dash:
        return bool(uses)
    if verdict is _missing_parent:  # one slip is often copied, but seldom to another predicate
        return len({use.atom.head for use in uses}) > 1
    return len(uses) > 1


def _clash(use: WrongType, where: str = "") -> str:
    given, wanted = show_type(use.given), show_type(use.wanted)
    return f"`{use.word.text}` has type {given}, but `{use.atom.head}`{where} wants {wanted}"


def _type_as_object(use: WrongType, usage: Usage) -> Word | None:
    """The `t` in `(:objects a t b - u)`, if `a` would fit with that type."""
    scope, declared = usage.scope, usage.declaration(use.word.text, "object")
    if declared is None:
        return None
    later = []
    for name in scope.parents:
        other = usage.declaration(name, "object")
        if other and other.group is declared.group and other.word.span > declared.word.span:
            later.append(other.word)
    nearest = min(later, key=lambda word: word.span, default=None)
    return nearest if nearest and scope.is_a((nearest.text,), use.wanted) else None


def _lost_dash(uses: Sequence[WrongType], usage: Usage) -> Fault:
    """The error for a type that was read as an object, as in `(:objects a t b - u)`."""
    first = uses[0]
    type_, declared = _type_as_object(first, usage), usage.argument(first.word)
    assert type_ and declared
    usage.scope.doubt(name.text for name in declared.group.names)
    clash = _clash(first, f" on line {usage.line(first.span)}")
    return Fault(type_.span, "type", f"{clash}; is a `-` missing before `{type_.text}`?")


def _wrong_argument(uses: Sequence[WrongType], usage: Usage) -> Fault:
    """The error for a group: at its type, or at the last wrong name if the type suits others."""
    declarations = filter(None, (usage.argument(use.word) for use in uses))
    marked, group = max(declarations, key=lambda declared: declared.word.span)
    usage.scope.doubt(name.text for name in group.names)
    if group.types and usage.confirmed.keys().isdisjoint(group.names):
        marked = group.types[0]
    where = f" on line {usage.line(uses[0].span)}"
    return Fault(marked.span, "type", f"{_clash(uses[0], where)}; {len(uses):,} uses do not fit")


def _wrong_constants(uses: Sequence[WrongType], _usage: Usage) -> Fault:
    """The error for a domain's constants, which a problem can mark only at their first use."""
    return Fault(uses[0].span, "type", _clash(uses[0]) + and_others(uses))


def _wrong_parameter(uses: Sequence[WrongType], usage: Usage) -> Fault:
    """The error for a predicate whose declaration fits none of its uses."""
    first = uses[0]
    usage.scope.doubt([first.atom.head])
    if declared := usage.signature(first.atom.head):
        clash = _clash(first, f" on line {usage.line(first.span)}")
        return Fault(declared.span, "type", f"no use fits this declaration: {clash}")
    return Fault(first.span, "type", _clash(first) + and_others(uses))


def _missing_parent(uses: Sequence[WrongType], usage: Usage) -> Fault:
    """The error for uses that all have one type, and want one other."""
    return _wrong_hierarchy(uses, usage)


def _wrong_hierarchy(uses: Sequence[WrongType], usage: Usage) -> Fault:
    """The error for `:types`: at a misspelt type, or else at the first argument's topmost."""
    first, scope = uses[0], usage.scope
    scope.doubt(scope.parents)
    given, wanted = show_type(first.given), show_type(first.wanted)
    message = f"{given} is not a kind of {wanted}, as line {usage.line(first.span)} needs it to be"
    related = {above for name in (*first.given, *first.wanted) for above in scope.ancestors(name)}
    groups = (group for group in scope.groups if group.what == "type")
    for word in (word for group in groups for word in (*group.types, *group.names)):
        if usage.occurs_once(word.text, usage.whole):
            others = [name for name in scope.parents if name != word.text]
            like = get_close_matches(word.text, others, 1, 0.75)
            if like and related.intersection([word.text, *like]):
                return Fault(word.span, "type", f"{message}; did you mean `{like[0]}`?")
    above = (usage.declaration(name, "type") for name in scope.ancestors(first.given[0]))
    declared = [found.word for found in above if found and found.word.text != OBJECT]
    return Fault(declared[-1].span if declared else first.span, "type", message)
