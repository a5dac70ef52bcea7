"""What each kind of finding works from: the module, its faults, and the results of jobs."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from refold.analysis.jobs import Job, Learned, Learning, Result, Runner, Tested, Testing
from refold.languages.rps import checks
from refold.languages.rps.module import Function, Module
from refold.languages.rps.syntax import Declaration, Located
from refold.languages.source import Fault
from refold.learning.task import Task
from refold.terms.program import Program


@dataclass
class Context:
    module: Module
    runner: Runner
    jobs: dict[Job, Result | None] = field(default_factory=dict)
    """Those that were asked for."""

    @cached_property
    def faults(self) -> list[Fault]:
        return checks.faults(self.module)

    @cached_property
    def unsound(self) -> set[str]:
        """The functions with an error in an equation. Running them would only repeat it."""
        return {*self.module.broken, *self._with_errors("def")}

    @cached_property
    def doubtful(self) -> set[str]:
        """The functions with an error in their evidence. No scheme could be verified for them."""
        return self._with_errors("example", "trace")

    def has_error(self, located: Located) -> bool:
        return located.start in self._faulty

    @cached_property
    def _faulty(self) -> dict[int, Declaration]:
        declarations = self.module.file.declarations
        starts = [located.start for located in declarations]
        errors = (fault.span.start for fault in self.faults if fault.is_error)
        faulty = (declarations[bisect_right(starts, start) - 1] for start in errors)
        return {located.start: located.declaration for located in faulty}

    def _with_errors(self, *keywords: str) -> set[str]:
        return {faulty.name for faulty in self._faulty.values() if faulty.keyword in keywords}

    def is_sound(self, names: Iterable[str]) -> bool:
        """Whether these functions can be relied on. A failed import might have defined any."""
        return not self.module.faults and self.unsound.isdisjoint(names)

    def is_missing(self, function: Function) -> bool:
        """Whether it has evidence and no definition, not even a broken one."""
        module = self.module
        return function.name not in module.program.functions and function.name not in module.broken

    def test(self, function: Function) -> Tested | None:
        evidence = tuple(item for item, _ in function.evidence)
        program = self._in_reach(function, self.module.program)
        if program is None or not evidence:
            return None
        return cast("Tested | None", self._ask(Testing(function.name, evidence, program)))

    def learn(self, function: Function) -> Learned | None:
        """From its evidence alone, whether or not it has a definition."""
        name, whole = function.name, self.module.program
        if name in whole.functions:
            others = tuple(d for d in whole.definitions if d.name != name)
            whole = Program(others, whole.constructors)
        background = self._in_reach(function, whole)
        if background is None or name in self.doubtful:
            return None
        reserved = frozenset(other for other in self._names if other.startswith(f"{name}_"))
        task = Task(name, tuple(item for item, _ in function.evidence), background, reserved)
        return cast("Learned | None", self._ask(Learning(task)))

    @cached_property
    def _names(self) -> set[str]:
        file, program = self.module.file, self.module.program
        evidence = (item for function in file.functions.values() for item, _ in function.evidence)
        mentioned = (name for user in (*program.definitions, *evidence) for name in user.mentions)
        return {*program.functions, *self.module.broken, *mentioned}

    def _in_reach(self, function: Function, program: Program) -> Program | None:
        """None while something that it may need is broken."""
        reached = program.reach(name for item, _ in function.evidence for name in item.mentions)
        return program.within(reached) if self.is_sound(reached) else None

    def _ask(self, job: Job) -> Result | None:
        if job not in self.jobs:
            self.jobs[job] = self.runner(job)
        return self.jobs[job]
