"""The exceptions that examples expect: their classes, and messages that meet their patterns."""

import builtins
import re
from collections.abc import Iterator
from dataclasses import replace

from refold.languages.python.examples.claims import Raises
from refold.languages.python.examples.copies import exception_copy
from refold.languages.python.interface import ExceptionClass
from refold.languages.python.nodes import bound_names, dotted
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.scopes import Unreadable
from refold.terms.term import Lit, Op, Term, app
from refold.terms.values import to_python

_CLASS = "Class of exceptions"
_ENDINGS = "Error", "Exception", "Iteration", "Warning"
_MAX_BASES = 10
_PATTERN_PARTS = re.compile(
    r"""(?P<nothing> \\[AZbz] | [$^] | \(\?i\) )
      | (?P<space> \.[*+]\?? | \\s[*+]? )
      | \\(?P<escaped> \W )
      | (?P<plain> [^\\*+?{\[(|)] )""",
    re.VERBOSE,
)
_GROUP = re.compile(r"(?<!\\)\((?:\?:)?([^()?\\]*)\)")
_MAX_WILDCARDS = 4


def exception_class(name: str, names: Namespace, depth: int = 0) -> ExceptionClass:
    """The class of this name. It must be known, since the body that raises it is run."""
    owner, own_name = names.origin(name)
    node = owner.classes.get(own_name)
    if node is None and name.partition(".")[0] not in {*names.bound, *names.imports}:
        found = getattr(builtins, name, None)
        if isinstance(found, type) and issubclass(found, Exception):
            return ExceptionClass(found.__name__)
    if node is None or not node.bases or depth > _MAX_BASES:
        raise Unreadable(f"{name} is neither built in nor an exception class of the workspace")
    if node.decorator_list or any(member.startswith("__") for member in bound_names(node.body)):
        raise Unreadable(f"{name} has code of its own for its arguments or its message")
    bases = (exception_class(dotted(base) or "", owner, depth + 1) for base in node.bases)
    exception = ExceptionClass(node.name, tuple(bases))
    try:
        exception_copy(exception)
    except TypeError:
        raise Unreadable(f"Python cannot make {name} from its bases") from None
    return exception


def exception_named(shown: str, home: Namespace) -> tuple[ExceptionClass, str]:
    """The class that a traceback names, and the path of the file that defines it."""
    for name in _spellings(shown.rpartition(".")[2], home):
        owner, own_name = home.origin(name)
        if own_name in owner.classes:
            return exception_class(name, home), owner.path
    return exception_class(shown, home), ""


def class_term(name: str, names: Namespace) -> Term | None:
    """An exception class as a value, such as a row of a table may hold."""
    owner, own_name = names.origin(name)
    has_bases = own_name in owner.classes and owner.classes[own_name].bases
    if not (has_bases or name.endswith(_ENDINGS)):
        return None
    return _as_term(exception_class(name, names))


def expected_error(term: Term, classes: Term | None, pattern: str, home: Namespace) -> Raises:
    """For `pytest.raises` and the like. `classes` is one from `class_term`, or a tuple of them."""
    given = classes.args if classes and classes.head is Op.TUPLE else [classes]
    if not given or not all(one and one.head == _CLASS for one in given):
        raise Unreadable("it is not clear which exception it expects")
    found = tuple(_from_term(one) for one in given if one)
    argument = Lit(_message_matching(pattern)) if pattern else None
    try:
        re.compile(pattern)
    except re.error as error:
        raise Unreadable(f"its pattern is not valid: {error.msg}") from None
    return Raises(term, found, spelling_of(found[0], home), argument, pattern)


def with_message(raises: Raises, text: str, is_whole: bool) -> Raises:
    pattern = rf"\A{re.escape(text)}\Z" if is_whole else re.escape(text)
    return replace(raises, argument=Lit(text), pattern=pattern)


def _as_term(exception: ExceptionClass) -> Term:
    return app(_CLASS, Lit(exception.name), *map(_as_term, exception.bases))


def _from_term(term: Term) -> ExceptionClass:
    name, *bases = term.args
    return ExceptionClass(str(to_python(name)), tuple(map(_from_term, bases)))


def spelling_of(exception: ExceptionClass, home: Namespace) -> str:
    """How a body in this file can name it."""
    for name in _spellings(exception.name, home):
        try:
            if exception_class(name, home) == exception:
                return name
        except Unreadable:
            continue
    raise Unreadable(f"the function's file has no name for {exception.name}")


def _spellings(name: str, home: Namespace) -> Iterator[str]:
    yield name
    yield from (own for own, target in home.imports.items() if target.endswith(f".{name}"))
    yield from (f"{own}.{name}" for own in home.imports)


def _message_matching(pattern: str) -> str:
    """A message that matches a pattern of plain text, anchors, wildcards and alternatives."""
    ungrouped = _GROUP.sub(lambda group: _first_alternative(group[1]), pattern, _MAX_WILDCARDS)
    message = _message(_first_alternative(ungrouped))
    return message.strip() if ".*" in pattern else message


def _first_alternative(pattern: str) -> str:
    alternatives = re.split(r"(?<!\\)\|", pattern)
    for other in alternatives[1:]:
        _message(other)  # which refuses any that is not as simple
    return alternatives[0]


def _message(pattern: str) -> str:
    parts = list(_PATTERN_PARTS.finditer(pattern))
    wildcards = [part for part in parts if part["space"]]
    if "".join(part[0] for part in parts) != pattern or len(wildcards) > _MAX_WILDCARDS:
        raise Unreadable("Refold cannot make up a message for its pattern")
    return "".join(
        " " if part["space"] else part["escaped"] or part["plain"] or "" for part in parts
    )
