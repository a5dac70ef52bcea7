"""A PDDL file among the others: the domain of a problem, and the problems of a domain."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby

from refold.analysis.inquiry import Inquiry
from refold.analysis.pddl.learning import Learning, Lesson
from refold.analysis.setting import Suggestion
from refold.languages.pddl.reader import AnyFile, File, bare_file, domain_file, problem_file
from refold.languages.pddl.sections import Header, header_of, is_broken_domain
from refold.planning.strategy import Declined
from refold.planning.strips import Domain

_MAX_CHARACTERS = 300_000
"""The most text of problems that is read for learning, after each edit of their domain."""


@dataclass
class Context(Inquiry):
    """What the findings of one PDDL file share. Each part is worked out when first needed."""

    @cached_property
    def header(self) -> Header | None:
        return header_of(self.text)

    @cached_property
    def domain_paths(self) -> list[str]:
        """The nearest domains of the wanted name. More than one is ambiguous."""
        if self.header is None:
            return []
        if self.header.kind == "domain":
            return [self.path]
        for _, equally_near in groupby(self._files, self.distance):
            if found := list(self._with("domain", equally_near)):
                return found
        return []

    @cached_property
    def broken_domain(self) -> str | None:
        """A file that would be the domain but for a slip in its title, which has its own error."""
        for path in self._files:
            text = self.read(path) or ""
            if self.header and is_broken_domain(text, self.header.domain):
                return path
        return None

    @cached_property
    def domain(self) -> File[Domain] | None:
        paths = self.domain_paths
        return domain_file(self.sources[paths[0]]) if len(paths) == 1 else None

    @cached_property
    def file(self) -> AnyFile:
        if self.domain is None:
            return bare_file(self.text)
        if self.path in self.domain_paths:
            return self.domain
        return problem_file(self.text, self.domain)

    @cached_property
    def problems(self) -> list[str]:
        """The texts of the problems that belong to this domain, shortest first."""
        domains = list(self._with("domain", self._files))
        paths = list(self._with("problem", self._files))
        if self.path in self.domain_paths:
            domains.insert(0, self.path)
        else:
            paths.insert(0, self.path)

        def is_ours(path: str) -> bool:
            """Whether no other domain of that name is as near to the problem."""
            distance = replace(self, path=path).distance
            own = distance(self.domain_paths[0])
            return len([domain for domain in domains if distance(domain) <= own]) == 1

        return sorted((self.sources[path] for path in paths if is_ours(path)), key=len)

    @property
    def is_learning(self) -> bool:
        return self.setting.hints and self.setting.suggests(Suggestion.STRATEGIES)

    @cached_property
    def lesson(self) -> Lesson | None:
        """What learning gave. None while there is no answer, or nothing sound to learn from."""
        if not (self.is_learning and self.domain and self.domain.is_strips and self.problems):
            return None
        totals = accumulate(map(len, self.problems))
        texts = [text for text, n in zip(self.problems, totals, strict=True) if n < _MAX_CHARACTERS]
        files = (problem_file(text, self.domain) for text in texts)
        if problems := tuple(file.model for file in files if file.is_strips):
            return self.ask(Learning(self.domain.model, problems))
        return None if texts else Lesson(Declined.TOO_LARGE)

    @cached_property
    def _files(self) -> list[str]:
        return self.others(".pddl")

    def _with(self, kind: str, paths: Iterable[str]) -> Iterator[str]:
        """The domains, or the problems, that give the same name as this file."""
        wanted = self.header and Header(kind, self.header.domain)
        return (path for path in paths if header_of(self.read(path) or "") == wanted)
