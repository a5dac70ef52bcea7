"""`refold learn DOMAIN PROBLEM…`: the `strategy-found` of a domain, from the named problems."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from refold.analysis.finding import Finding
from refold.analysis.learn_command import (
    Change,
    Diagnostics,
    Failure,
    Found,
    NamedFile,
    NewCode,
    Output,
    Remark,
    Request,
    WrongFiles,
)
from refold.analysis.no_answer import NoAnswer
from refold.analysis.pddl import strategy_found
from refold.analysis.pddl.context import Context
from refold.analysis.pddl.learning import Learning, Lesson, place_for
from refold.analysis.pddl.no_strategy import why_none
from refold.analysis.pddl.strips_only import judge
from refold.budget import Budget
from refold.languages.pddl.reader import domain_file, problem_file
from refold.languages.pddl.sections import header_of


@dataclass(kw_only=True)
class _NamedProblems(Context):
    """A domain that learns from given problems, and not from those that the workspace has."""

    result: Lesson

    @cached_property
    def lesson(self) -> Lesson:
        return self.result


def learn(request: Request) -> Iterator[Output]:
    file, problem_files = _domain_and_problems(request)
    text = request.sources[file.path]
    domain = domain_file(text)
    verdict = judge(domain, "domain")
    yield Diagnostics(file, verdict.findings)
    if verdict.obstacle:
        raise NoAnswer(verdict.obstacle)

    problems = []
    for other in problem_files:
        problem = problem_file(request.sources[other.path], domain)
        verdict = judge(problem, "problem")
        yield Diagnostics(other, verdict.findings)
        if verdict.obstacle:
            yield Remark(other, verdict.obstacle)
        else:
            problems.append(problem.model)
    if len(problems) < len(problem_files):
        yield Failure()
        return

    result = Learning(domain.model, tuple(problems)).run(Budget(request.seconds))
    # It sees no other file, so its finding has a fix even if the strategy is saved already.
    context = _NamedProblems({file.path: text}, file.path, lambda _: None, result=result)
    finding = next(strategy_found.find(context), None)
    if finding is None:
        yield Remark(file, str(why_none(result)))
        yield Failure()
    elif request.write:
        yield from _saved(finding, file, request)
    else:
        yield NewCode(finding.fixes[0].edits[0].text.removesuffix("\n"))
        yield Found(file, finding)


def _saved(finding: Finding, domain: NamedFile, request: Request) -> Iterator[Output]:
    """Creates the strategy's file beside the domain, unless one there has this strategy."""
    fix = finding.fixes[0]
    path, is_kept = place_for(
        fix.edits[0].text, posixpath.normpath(domain.name), request.sources.get
    )
    if not is_kept:
        yield Change(domain, replace(fix, path=path))
    yield Found(domain, replace(finding, message=f"{finding.message}; it is in {path}"))


def _domain_and_problems(request: Request) -> tuple[NamedFile, list[NamedFile]]:
    """The domain among the files, and the rest. Any order will do, and it may be named twice."""
    headers = {file: header_of(request.sources[file.path]) for file in request.files}
    domains = [file for file, header in headers.items() if header and header.kind == "domain"]
    unclear = [file for file, header in headers.items() if header is None]
    domain = [*domains, *unclear, *request.files][0]  # reading it will say what is wrong
    problems = [file for file in request.files if file.identity != domain.identity]
    for file in problems:
        if file in domains:
            raise WrongFiles(f"{domain.name} and {file.name} are both domains; name only one")
    if not problems:
        raise WrongFiles("name the domain, and some of its problems")
    return domain, problems
