"""Reads a domain, or a problem of one. It never fails: what is wrong comes back as faults."""

from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache, cached

from refold.languages.pddl.domain import read_domain
from refold.languages.pddl.forms import Word
from refold.languages.pddl.formulas import Formulas
from refold.languages.pddl.problem import read_problem
from refold.languages.pddl.scope import Scope
from refold.languages.pddl.sections import MAX_CHARACTERS, Outline, outline
from refold.languages.pddl.slips import one_for_each_slip
from refold.languages.source import Fault, Span
from refold.planning.strips import Domain, Problem

M = TypeVar("M", Domain, Problem, None)


@dataclass(frozen=True, eq=False)
class File(Generic[M]):
    """A domain or a problem as it was read, with its faults."""

    model: M
    """What could be read. It stands for the file only if that `is_strips`."""
    length: int
    title: Span
    domain: Word | None
    """The domain's name, where a problem gives it."""
    has_requirements: bool
    requirements_end: int
    """Where another requirement would go, or else their section."""
    scope: Scope
    faults: tuple[Fault, ...]

    @property
    def is_sound(self) -> bool:
        """Whether it has no error."""
        return not any(fault.is_error for fault in self.faults)

    @property
    def is_strips(self) -> bool:
        """Whether it is sound, and uses nothing that the planner lacks."""
        return self.is_sound and not self.scope.beyond


AnyFile = File[Domain] | File[Problem] | File[None]


@lru_cache(maxsize=16)
def domain_file(text: str) -> File[Domain]:
    """The text, read as a domain."""
    scope = Scope()
    found = _outline(text, "domain", scope)
    domain = read_domain(found, scope)
    _constraints(found, scope)
    return _file(domain, found, scope)


@cached(LRUCache(MAX_CHARACTERS, getsizeof=lambda file: 2_000 + file.length), lock=Lock())
def problem_file(text: str, domain: File[Domain]) -> File[Problem]:
    """The text, read as a problem of this domain."""
    scope = domain.scope.inner()
    found = _outline(text, "problem", scope)
    if found.domain and domain.model.name not in (found.domain.text, ""):
        message = f"the domain that was given is called `{domain.model.name}`"
        scope.fault(found.domain, "no-domain", message, is_error=False)
    problem = read_problem(found, scope)
    _constraints(found, scope)
    return _file(problem, found, scope)


def bare_file(text: str) -> File[None]:
    """As much as can be read with no domain."""
    return _file(None, outline(text), Scope())


def _outline(text: str, kind: str, scope: Scope) -> Outline:
    """The text's outline, with its requirements entered, if it is the wanted one of the two."""
    found = outline(text)
    if found.kind != kind and (found.kind or not found.faults):
        actual = f"a {found.kind}" if found.kind else "empty"
        message = f"expected a {kind}, but this is {actual}"
        return Outline(text, faults=[Fault(found.title, "syntax", message)])
    scope.require(found.contents(":requirements"))
    return found


def _constraints(found: Outline, scope: Scope) -> None:
    formulas = Formulas(scope, is_temporal=True)
    for section in found.sections[":constraints"]:
        scope.need(":constraints", section, "`:constraints`")
        for node in section.items[1:]:
            formulas.condition(node)


def _file(model: M, found: Outline, scope: Scope) -> File[M]:
    declared = found.sections[":requirements"]
    before = [section.items[-1] for section in declared] or found.sections[":domain"]
    end = before[0].span.end if before else found.title.end
    faults = tuple(one_for_each_slip(found, scope))
    scope.groups, scope.matches, scope.mismatches = [], [], []  # too large for the cache
    length = len(found.text)
    return File(model, length, found.title, found.domain, bool(declared), end, scope, faults)
