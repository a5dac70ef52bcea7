"""Which domain of the workspace a strategy belongs to, if any."""

from collections.abc import Sequence
from itertools import groupby

from refold.analysis.inquiry import Inquiry
from refold.analysis.pddl.strategy_files import find_heading, is_named_after
from refold.analysis.pddl.strategy_names import open_calls
from refold.languages.pddl.forms import canonical
from refold.languages.pddl.reader import domain_file
from refold.languages.pddl.sections import header_of
from refold.languages.rps.module import Module
from refold.planning.vocabulary import OWN, PRIMITIVES, Vocabulary

_SAME_FOLDER = 0, 0


def domain_of(module: Module, inquiry: Inquiry) -> str | None:
    """The path of the domain that the heading names, or else the file's name, or else its calls."""
    paths = inquiry.others(".pddl")
    beside = _domains([path for path in paths if is_named_after(inquiry.path, path)], inquiry)
    heading = find_heading(module.file.text)
    name = canonical(heading[1]) if heading else None
    for path, own_name in beside.items():
        if name in (None, own_name):
            return path
    for distance, equally_near in groupby(paths, inquiry.distance):
        domains = _domains(list(equally_near), inquiry)
        if name:
            found = [path for path, own_name in domains.items() if own_name == name]
        else:
            found = [p for p in domains if _is_meant(p, distance == _SAME_FOLDER, module, inquiry)]
        if found:
            return _best(found, module, inquiry)
        if not name and not _uses_primitives(module):
            break
    return next(iter(beside), None)


def _domains(paths: Sequence[str], inquiry: Inquiry) -> dict[str, str]:
    """The names of those files that are domains, by path."""
    headers = {path: header_of(inquiry.read(path) or "") for path in paths}
    return {path: h.domain for path, h in headers.items() if h and h.kind == "domain"}


def _is_meant(path: str, is_beside: bool, module: Module, inquiry: Inquiry) -> bool:
    """Whether the strategy's calls tie it to this domain. Defining `solve` is not enough."""
    if _uses_primitives(module):
        known = _known(path, module, inquiry)
        return any(known) if is_beside else known.count(True) > known.count(False)
    vocabulary = _vocabulary(path, inquiry)
    actions = {(name, vocabulary.arities[name]) for name in vocabulary.actions.values()}
    calls = open_calls(module, vocabulary)
    return is_beside and any((call.name, call.arity) in actions for call in calls)


def _best(paths: Sequence[str], module: Module, inquiry: Inquiry) -> str | None:
    """The domain that has the most of the strategy's names, or None if there is a tie."""
    scores = [_known(path, module, inquiry).count(True) for path in paths]
    return paths[scores.index(max(scores))] if scores.count(max(scores)) == 1 else None


def _known(path: str, module: Module, inquiry: Inquiry) -> list[bool]:
    """For each name that the strategy takes from its domain, whether this domain has it."""
    vocabulary = _vocabulary(path, inquiry)
    names = {call.name for call in open_calls(module, vocabulary)}.difference(OWN)
    return [name in vocabulary.arities for name in names]


def _uses_primitives(module: Module) -> bool:
    return any(call.name in PRIMITIVES for call in open_calls(module))


def _vocabulary(path: str, inquiry: Inquiry) -> Vocabulary:
    return Vocabulary(domain_file(inquiry.sources[path]).model)
