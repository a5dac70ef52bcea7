"""The errors for names that are not declared, or are given the wrong number of arguments.

One wrong declaration makes all its uses look wrong. So it is marked in their place, if several
uses speak against it and none speaks for it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from refold.languages.pddl.scope import Unknown, WrongArity, and_others
from refold.languages.pddl.sections import suggestion
from refold.languages.pddl.usage import Declaration, Usage
from refold.languages.source import Fault, Span, counted

_SEARCHES = 20
"""For how many unknown names a like one is looked for, which is slow among many objects."""
_CODES = {"type": "unknown-type", "variable": "unbound-variable"}


def unknown_names(unknown: Iterable[Unknown], usage: Usage) -> Iterator[Fault]:
    """One error for each name: at a declaration that misspells it, or else at its first use."""
    scope = usage.scope
    by_name: dict[tuple[str, Span], list[Unknown]] = defaultdict(list)
    for use in unknown:
        if use.word.text not in scope.doubtful:
            by_name[use.word.text, usage.reach(use.word)].append(use)
    for number, uses in enumerate(by_name.values()):
        word, what, known = uses[0]
        code, is_early = _CODES.get(what, "unknown-name"), number < _SEARCHES
        scope.doubt([word.text])
        if is_early and (declared := _misspelt(uses, usage)):
            scope.doubt([declared.word.text])
            if declared.word.text.startswith(f"{word.text}-"):  # which cost them all their type
                scope.doubtful_groups.add(declared.group)
                if what == "type":
                    scope.doubt(scope.parents)
            use_ = f"`{word.text}` on line {usage.line(word.span)} is not declared"
            message = f"`{declared.word.text}` is never used, and {use_}"
            yield Fault(declared.word.span, code, f"{message}; did you mean `{word.text}`?")
        elif what == "variable":
            yield Fault(word.span, code, f"`{word.text}` is not bound here{and_others(uses)}")
        else:
            hint = suggestion(word.text, known) if is_early else ""
            message = f"there is no {what} `{word.text}`{and_others(uses)}{hint}"
            yield Fault(word.span, code, message)


def _misspelt(uses: Sequence[Unknown], usage: Usage) -> Declaration | None:
    """A declaration that nothing uses, and that looks like the unknown name."""
    word, what, known = uses[0]
    reach = usage.reach(word)
    unused = {}
    for name in known:
        if usage.occurs_once(name, reach) and (declared := usage.declaration(name, what, reach)):
            unused[name] = declared
    for name, declared in unused.items():
        if name.startswith(word.text) and _is_stuck_on(name.removeprefix(word.text), usage):
            return declared
    if len(uses) == 1:
        return None
    if what == "variable" and len(unused) == 1:
        return next(iter(unused.values()))
    shuffled = [name for name in unused if sorted(name) == sorted(word.text)]
    like = shuffled or get_close_matches(word.text, list(unused), 1, 0.5)
    return unused[like[0]] if like else None


def _is_stuck_on(ending: str, usage: Usage) -> bool:
    """Whether the end of a name is punctuation, or the `-type` that should have followed it."""
    if not any(map(str.isalnum, ending)):
        return True
    return ending.startswith("-") and ending[1:] in usage.scope.parents


def wrong_arities(wrong: Iterable[WrongArity], usage: Usage) -> Iterator[Fault]:
    """An error at each use, or just one if all of a name's uses agree against its declaration."""
    by_name: dict[str, list[WrongArity]] = defaultdict(list)
    for use in wrong:
        if use.atom.head not in usage.scope.doubtful:
            by_name[use.atom.head].append(use)
    for name, uses in by_name.items():
        wanted = counted(uses[0].wanted, "argument")
        given = [len(use.atom.items) - 1 for use in uses]
        if name in usage.with_right_arity or len(set(given)) > 1:
            for use, number in zip(uses, given, strict=True):
                yield Fault(use.span, "arity", f"`{name}` takes {wanted}, not {number}")
            continue
        usage.scope.doubt([name])
        if len(uses) > 1 and (declared := usage.signature(name)):
            message = f"`{name}` is declared with {wanted}, but every use has {given[0]}"
            yield Fault(declared.span, "arity", message)
        else:
            message = f"`{name}` takes {wanted}, not {given[0]}{and_others(uses)}"
            yield Fault(uses[0].span, "arity", message)
