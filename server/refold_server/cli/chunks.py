"""`refold learn FILE.rules`: print or save the chunks that are worth keeping."""

import posixpath
from pathlib import Path

import click

from refold.analysis.finding import Table
from refold.analysis.rules.saving import append, imports_for, source_of
from refold.budget import Budget
from refold.chunking.learners import pclearn
from refold.chunking.training import Lesson, study
from refold.chunking.utility import worth_keeping
from refold.languages.rules.printer import show
from refold.languages.source import counted
from refold_server.cli.inputs import FileProblem, explained, path_of, tell, write_back
from refold_server.cli.prove import in_time, open_module
from refold_server.files import Snapshot
from refold_server.plain import printable


def learn_chunks(file: Path, write: bool, explain: bool, timeout: float) -> None:
    snapshot, path = Snapshot(), path_of(file)
    module = open_module(file, snapshot)
    budget = Budget(timeout * max(1, len(module.problems)))
    saved = [chunk.rule for chunk, _ in module.chunks]
    with in_time("learning"):
        lessons = [study(module.theory, problem, pclearn, budget) for problem, _ in module.problems]
        chunks = worth_keeping(module.theory, lessons, budget, saved)
    pieces = source_of(chunks, saved)
    if write and pieces:
        write_back(file, snapshot[path], [append(pieces, snapshot[path])])
    elif not write:
        if (imports := imports_for(module, path, posixpath.dirname(path))) is None:
            raise FileProblem(printable(f"{file} has a name that no import can hold; use --write"))
        click.echo("\n\n".join([imports, *pieces]))
    if explain:
        explained([_decisions(lessons)])
    proofs = counted(sum(bool(lesson.proof) for lesson in lessons), "proof")
    tell(file, f"{counted(len(chunks), 'chunk')} worth keeping, from {proofs}")
    raise SystemExit(1 if module.faults else 0)


def _decisions(lessons: list[Lesson]) -> Table:
    rows = (
        (lesson.problem.name, show(macro.node), macro.rule.name, *map(str, sizes))
        for lesson in lessons
        for macro in lesson.macros
        for sizes in [(len(macro.rule.premises), len(macro.rule.conclusions))]
    )
    return Table(("problem", "control decision node", "rule", "if", "then"), tuple(rows))
