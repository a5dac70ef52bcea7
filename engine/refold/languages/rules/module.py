"""A file together with what it imports: one theory, with its chunks and the file's problems."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files
from typing import TypeVar

from refold.languages.rules import declarations
from refold.languages.rules.checks import known, require
from refold.languages.rules.reader import read
from refold.languages.rules.syntax import Declaration, Located
from refold.languages.source import Fault, Sources, cannot_import, imported_path
from refold.languages.written import Unreadable
from refold.library.plane import Plane
from refold.proving.theory import Chunk, Problem, Theory
from refold.terms.term import Lit

T = TypeVar("T")

MODELS = {"plane": Plane()}
BUNDLED = {
    file.name.removesuffix(".rules"): (str(file).replace("\\", "/"), file.read_text("utf-8"))
    for file in files("refold.library").iterdir()
    if file.name.endswith(".rules")
}
"""The path and the text of each theory that comes with Refold."""
THEORY_KEYWORDS = "model", "object", "predicate", "condition", "rule", "recognizable"
"""The keywords that make up a theory, in the order in which their declarations are read."""
_RESERVED = "given", "figure", "equality"
"""A proof's steps have these in place of a rule's name."""


@dataclass(frozen=True)
class Module:
    """A `.rules` file, read in the theory that it makes with all that it imports."""

    declarations: list[Located]
    """The file's own declarations."""
    theory: Theory
    problems: list[tuple[Problem, Located]]
    chunks: list[tuple[Chunk, Located]]
    """Its own chunks and the imported ones, which are located at their imports."""
    faults: list[Fault]
    is_whole: bool
    """Whether all of the theory could be read. If not, problems and chunks are left unread."""
    sources: frozenset[str]
    """Every path that was asked for, whether or not it could be read."""


def load(sources: Sources, path: str) -> Module:
    """The module of a file. A declaration with a fault is left out, and the rest still works."""
    own = read(sources[path])
    seen = {path}
    errors: dict[Declaration, Fault] = {}
    # For each declaration: the name of its file if it is imported, and where to report on it.
    origins = {
        declaration: (name, located)
        for located in own
        for declaration, name in _with_imports(located.declaration, path, sources, seen, errors)
    }
    readable = [declaration for declaration in origins if not declaration.fault]
    theory, faulty = _theory(tuple(d for d in readable if d.keyword in THEORY_KEYWORDS))
    errors |= faulty | {d: d.fault for d in origins if d.fault}
    is_whole = not any(d.keyword in ("import", *THEORY_KEYWORDS) for d in errors)
    faults = [
        errors[one.declaration].shifted(one.start) for one in own if one.declaration in errors
    ]
    faults += (_in_own_file(errors[d], *origins[d]) for d in errors if origins[d][0])

    def meanings(
        keyword: str,
        build: Callable[[Declaration, Theory], T],
        found: list[tuple[Declaration, str, Located]],
    ) -> Iterator[tuple[T, Located]]:
        for declaration, name, located in found:
            if is_whole and declaration.keyword == keyword and not declaration.fault:
                meaning = _meaning(build, declaration, theory)
                if isinstance(meaning, Fault):
                    faults.append(_in_own_file(meaning, name, located))
                else:
                    yield meaning, located

    here = [(located.declaration, "", located) for located in own]
    imported = [(d, name, located) for d, (name, located) in origins.items() if name]
    problems = list(meanings("problem", declarations.problem, here))
    chunks = list(meanings("chunk", declarations.chunk, imported + here))
    faults += _duplicate_names([located for _, located in problems])
    faults = sorted(set(faults), key=lambda fault: (fault.span, fault.message))
    return Module(own, theory, problems, chunks, faults, is_whole, frozenset(seen))


def _with_imports(
    first: Declaration,
    path: str,
    sources: Sources,
    seen: set[str],
    errors: dict[Declaration, Fault],
) -> Iterator[tuple[Declaration, str]]:
    """A declaration and all that it imports, each of those with the name of its file."""
    stack = [(first, path)]
    while stack:
        declaration, place = stack.pop()
        yield declaration, "" if declaration is first else posixpath.basename(place)
        if declaration.keyword == "import" and not declaration.fault:
            try:
                other, text = _imported(declaration, place, sources, seen)
            except Unreadable as error:
                errors[declaration] = replace(error.fault, code="bad-import")
            else:
                found = (located.declaration for located in reversed(read(text)))
                stack += [(d, other) for d in found if d.keyword != "problem"]


def _imported(
    declaration: Declaration, by: str, sources: Sources, seen: set[str]
) -> tuple[str, str]:
    """The path and the text of an import. The text is empty if it was imported before."""
    head = declaration.head
    if isinstance(head.term, Lit):
        path, texts = imported_path(by, str(head.term.value)), sources
    else:
        path = known(head, BUNDLED, "bundled theory")
        texts = {path: BUNDLED[path][1]}
    if path in seen:
        return path, ""
    seen.add(path)
    try:
        return path, texts[path]
    except KeyError as error:
        raise Unreadable(head.place.span, cannot_import(path, error)) from None


def _in_own_file(fault: Fault, file: str, located: Located) -> Fault:
    """A fault at its offset in the file or, if it is in an imported `file`, at the import."""
    if not file:
        return fault.shifted(located.start)
    return Fault(located.head, "bad-import", f"{file} has an error: {fault.message}")


def _duplicate_names(found: list[Located]) -> Iterator[Fault]:
    first: dict[str, Located] = {}
    for located in found:
        if first.setdefault(located.declaration.name, located) is not located:
            yield Fault(located.head, "duplicate", "another problem has this name")


@lru_cache(maxsize=4096)
def _meaning(
    build: Callable[[Declaration, Theory], T], declaration: Declaration, theory: Theory
) -> T | Fault:
    """A problem or a chunk, or its fault. The cache spares those that an edit did not touch."""
    try:
        return build(declaration, theory)
    except Unreadable as error:
        return error.fault


@lru_cache(maxsize=16)
def _theory(found: tuple[Declaration, ...]) -> tuple[Theory, dict[Declaration, Fault]]:
    """The theory of these declarations, and the fault of each that had to be left out."""
    theory = symbols = Theory()
    faults = {}
    for declaration in sorted(found, key=lambda d: THEORY_KEYWORDS.index(d.keyword)):
        try:
            theory = _extended(theory, declaration, symbols)
        except Unreadable as error:
            faults[declaration] = error.fault
        if not theory.rules and not theory.recognition:
            symbols = theory
    return theory, faults


def _extended(theory: Theory, declaration: Declaration, symbols: Theory) -> Theory:
    """The theory with one more declaration.

    Rules are checked against `symbols`, the theory as it was before its first rule, so that the
    symmetries are worked out only once.
    """
    match declaration.keyword:
        case "model":
            return replace(theory, model=MODELS[known(declaration.head, MODELS, "model")])
        case "object" | "predicate" | "condition":
            return declarations.with_symbol(declaration, theory)
        case "rule":
            taken = *_RESERVED, *(rule.name for rule in theory.rules)
            is_new = declaration.name not in taken
            require(is_new, declaration.head, "duplicate", "this name is taken")
            return replace(theory, rules=(*theory.rules, declarations.rule(declaration, symbols)))
    found = declarations.recognition(declaration, symbols)
    return replace(theory, recognition=(*theory.recognition, found))
