"""The names that a PDDL domain shares with its strategies, which use them without an import."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from refold.analysis.finding import Edit, apply_edits
from refold.analysis.inquiry import Inquiry
from refold.analysis.pddl.strategy_domain import domain_of
from refold.analysis.pddl.strategy_files import find_heading, may_be_strategy
from refold.analysis.registry import PDDL, RPS
from refold.analysis.setting import Setting
from refold.ide.project import Project
from refold.ide.refusal import Refused
from refold.jobs import run_now
from refold.languages.pddl.reader import domain_file
from refold.languages.pddl.sections import header_of
from refold.languages.rps.module import Module, load
from refold.languages.rps.notation import write_name
from refold.languages.rps.printer import show
from refold.languages.rps.reader import read_expression
from refold.languages.source import Span
from refold.languages.symbols.table import Category, Key, Table
from refold.languages.symbols.tokens import Mark
from refold.languages.written import Written
from refold.planning.strips import type_of
from refold.planning.vocabulary import Vocabulary
from refold.terms.term import Lit

_CALLED = Category.ACTION, Category.PREDICATE


class _Strategy(NamedTuple):
    """A strategy, and the domain that it belongs to."""

    module: Module
    domain: str
    """Its path."""

    def has(self, path: str) -> bool:
        return any(file.path == path for file in self.module.files)

    def defines(self, name: str) -> bool:
        return name in self.module.program.functions or name in self.module.broken


class Origin(NamedTuple):
    """The declaration in a domain that a strategy's name stands for."""

    project: Project
    """As seen from the domain."""
    key: Key
    span: Span


def origin(project: Project, key: Key) -> Origin | None:
    """The declaration in a domain of a function that a `.rps` document does not define."""
    for strategy in _strategies(project):
        if strategy.has(project.path) and not strategy.defines(key.text):
            domain = Project(project.sources, strategy.domain, PDDL, project.paths)
            meant = _keys(_vocabulary(domain.own.text)).get(key.text)
            if meant and (symbol := domain.own.declared.get(meant)):
                return Origin(domain, meant, symbol.name.span)
    return None


def strategy_edits(
    project: Project, old: Key, new: str, edits: dict[str, list[Edit]]
) -> dict[str, list[Edit]]:
    """What has to change in strategies, by file, when these edits rename something in PDDL."""
    path = project.definer(old, project.path)
    header = header_of(project.text(path)) if path else None
    if not path or not header or header.kind != "domain":
        return {}
    before = project.text(path)
    changes = _changed_names(before, apply_edits(before, edits[path]))
    strategies = list(_strategies(project))
    tables = Project(project.sources, project.path, RPS, project.paths)
    ours = [strategy for strategy in strategies if strategy.domain == path]
    if ours and not changes and not domain_file(before).is_sound and old.category in _CALLED:
        raise Refused(f"Mend the domain's errors first, or its strategy would keep {old.text}.")
    found = {}
    for strategy in ours:
        for file in strategy.module.files:
            table = tables.table(file.path)
            own = [*_calls(table, changes, strategy), *_mentions(table, old, new)]
            if own and any(other.domain != path and other.has(file.path) for other in strategies):
                name = posixpath.basename(file.path)
                raise Refused(f"{name} uses {old.text}, and also serves another domain.")
            if own:
                found[file.path] = own
    return found


def _strategies(project: Project) -> Iterator[_Strategy]:
    setting = Setting(paths=lambda: project.paths)
    for path in dict.fromkeys([project.path, *project.paths]):
        if RPS.matches(path) and path in project.sources:
            module = load(project.sources, path)
            inquiry = Inquiry(project.sources, path, run_now, setting)
            if may_be_strategy(module) and (domain := domain_of(module, inquiry)):
                yield _Strategy(module, domain)


def _vocabulary(domain: str) -> Vocabulary:
    return Vocabulary(domain_file(domain).model)


def _keys(vocabulary: Vocabulary) -> dict[str, Key]:
    """What each name that a strategy may call is in PDDL, in the order of the domain."""
    keys = {symbol: Key(name, Category.ACTION) for name, symbol in vocabulary.actions.items()}
    for name, symbol in vocabulary.predicates.items():
        type_ = type_of(name)
        keys[symbol] = Key(type_, Category.TYPE) if type_ else Key(name, Category.PREDICATE)
    return keys


def _changed_names(before: str, after: str) -> dict[str, str]:
    """The new spelling of each name that a strategy calls, after an edit of its domain.

    Several may change, since a name that is taken gets a prime, and loses it when freed.
    """
    old, new = _keys(_vocabulary(before)), _keys(_vocabulary(after))
    if len(old) != len(new):
        raise Refused("The domain would mean something else with that name.")
    return {name: changed for name, changed in zip(old, new, strict=True) if name != changed}


def _calls(table: Table, changes: dict[str, str], strategy: _Strategy) -> Iterator[Edit]:
    """The edits that rename a file's calls of the domain's actions and predicates."""
    for old, new in changes.items():
        if strategy.defines(old):
            continue
        scopes = [key.scope for key in table.occurrences if key.text == new and key.scope]
        for name in table.occurrences.get(Key(old, Category.FUNCTION), ()):
            is_captured = any(scope.start <= name.span.start < scope.end for scope in scopes)
            if is_captured or strategy.defines(new):
                file = posixpath.basename(strategy.module.file.path)
                raise Refused(f"{new} already has a meaning in {file}.")
            yield Edit(name.span, write_name(new))


def _mentions(table: Table, old: Key, new: str) -> Iterator[Edit]:
    """The edits that rename a constant, which is a string, or the domain in the heading."""
    if old.category is Category.DOMAIN:
        heading = find_heading(table.text)
        if heading and heading[1].lower() == old.text:
            yield Edit(Span(*heading.span(1)), new)
    elif old.category is Category.CONSTANT:
        for token in (token for token in table.marks if token.mark is Mark.STRING):
            string = read_expression(token.text)
            if isinstance(string, Written) and string.term is Lit(old.text):
                yield Edit(token.span, show(Lit(new)))
