"""The job that learns a strategy, and the file that it is kept in."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from refold.analysis.pddl.strategy_files import heading, stem_for
from refold.analysis.pddl.wording import record
from refold.analysis.scheme_text import source_of
from refold.budget import Budget
from refold.jobs import Job, Result
from refold.languages.source import LINE_BREAK
from refold.planning.strategy import Declined, Strategy
from refold.planning.strips import Domain, Problem


@dataclass(frozen=True)
class Lesson(Result):
    """The result of `Learning`. It has no outcome if the job was stopped."""

    outcome: Strategy | Declined | None = None


@dataclass(frozen=True)
class Learning(Job[Lesson]):
    """The job that learns a strategy for a domain from these problems."""

    EMPTY = Lesson()
    domain: Domain
    problems: tuple[Problem, ...]

    @property
    def title(self) -> str:
        return f"Learning a strategy for {self.domain.name}"

    def _run(self, budget: Budget) -> Lesson:
        from refold.planning.learn import learn  # slow to import, and checking has no use for it

        return Lesson(learn(self.domain, self.problems, budget))


def strategy_text(strategy: Strategy, domain: Domain) -> str:
    """The content of a strategy's file."""
    comment = f"{heading(domain.name)}\n# It {record(strategy)}."
    return f"{comment}\n\n{source_of(strategy.program.definitions)}\n"


def place_for(text: str, domain_path: str, read: Callable[[str], str | None]) -> tuple[str, bool]:
    """A path beside the domain that is free or has this strategy already, and whether it has."""
    stem = stem_for(domain_path)
    for number in count(1):
        path = f"{stem}{number if number > 1 else ''}.rps"
        if (found := read(path)) is None or _code(found) == _code(text):
            return path, found is not None
    raise AssertionError


def _code(text: str) -> list[str]:
    """The lines that are neither empty nor comments."""
    return [line for line in LINE_BREAK.split(text) if line and not line.startswith("#")]
