"""`refold learn FILE.rules`: the chunks that are worth keeping.

The editor offers a chunk at each control decision node, and leaves the choice to the user. This
makes the choice, by utility, among the same chunks.
"""

import posixpath
from collections.abc import Iterator

from refold.analysis.finding import Fix, Table, as_finding
from refold.analysis.learn_command import (
    Change,
    Diagnostics,
    Explanation,
    Failure,
    NewCode,
    Output,
    Remark,
    Request,
    UnusableFile,
)
from refold.analysis.no_answer import NoAnswer
from refold.analysis.rules.saving import append, imports_for, source_of
from refold.budget import Budget, Exhausted
from refold.chunking.learners import pclearn
from refold.chunking.training import Lesson, study
from refold.chunking.utility import worth_keeping
from refold.languages.rules.module import load
from refold.languages.rules.printer import show
from refold.languages.source import counted


def learn(request: Request) -> Iterator[Output]:
    (file,) = request.files
    module = load(request.sources, file.path)
    yield Diagnostics(file, list(map(as_finding, module.faults)))
    if not module.is_whole:
        yield Failure()
        return

    budget = Budget(request.seconds * max(1, len(module.problems)))
    saved = [chunk.rule for chunk, _ in module.chunks]
    try:
        lessons = [study(module.theory, problem, pclearn, budget) for problem, _ in module.problems]
        chunks = worth_keeping(module.theory, lessons, budget, saved)
    except Exhausted as stop:
        raise NoAnswer(f"learning ended at {stop}; try a longer --timeout") from None

    pieces = source_of(chunks, saved)
    if not request.write:
        imports = imports_for(module, file.path, posixpath.dirname(file.path))
        if imports is None:
            raise UnusableFile(f"{file.name} has a name that no import can hold; use --write")
        yield NewCode("\n\n".join([imports, *pieces]))
    elif pieces:
        edit = append(pieces, request.sources[file.path])
        yield Change(file, Fix("Save the chunks", (edit,)))

    yield Explanation(lambda: [_decisions(lessons)])
    proofs = counted(len([lesson for lesson in lessons if lesson.proof]), "proof")
    yield Remark(file, f"{counted(len(chunks), 'chunk')} worth keeping, from {proofs}")
    if module.faults:
        yield Failure()


def _decisions(lessons: list[Lesson]) -> Table:
    """A row for each control decision node, with the size of its chunk."""
    rows = []
    for lesson in lessons:
        for macro in lesson.macros:
            rule = macro.rule
            sizes = str(len(rule.premises)), str(len(rule.conclusions))
            rows.append((lesson.problem.name, show(macro.node), rule.name, *sizes))
    return Table(("problem", "control decision node", "rule", "if", "then"), tuple(rows))
