"""A control decision node has a chunk. Its hover is a preview, and the fix saves it.

    given eqs(a, c, c, f), eqs(b, c, c, d), collinear(a, c, f), collinear(b, c, d)
->
    chunk side_angle_side_1
      if eqs(A, C, C, F), collinear(A, C, F), collinear(B, C, D), eqs(B, C, C, D) …
      then cong(A, C, B, F, C, D), para(A, B, D, F) …

A node that is derived stands nowhere in the text, so its hint is on the first given below it.
"""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from refold.analysis.finding import Block, Code, Finding, Fix, Severity, Text
from refold.analysis.rules.context import Context
from refold.analysis.rules.jobs import Studying, Weighed, Weighing
from refold.analysis.rules.saving import append, imports_for, source_of
from refold.analysis.rules.wording import counts
from refold.analysis.setting import Suggestion
from refold.chunking.generalisation import Macro
from refold.chunking.training import Lesson
from refold.languages.rules.printer import show, show_rule
from refold.languages.rules.syntax import Located
from refold.languages.source import Span, counted
from refold.proving.proof import GIVEN, ancestors
from refold.proving.theory import Chunk, Theory


def find(context: Context) -> Iterator[Finding]:
    theory, setting = context.module.theory, context.setting
    if not (setting.hints and setting.suggests(Suggestion.CHUNKS)):
        return
    studied = [(context.ask(Studying(theory, p)), at) for p, at in context.module.problems]
    lessons = [(result.lesson, at) for result, at in studied if result and result.lesson]
    weighed = Weighed()
    if all(result for result, _ in studied) and any(lesson.macros for lesson, _ in lessons):
        taught = tuple(lesson for lesson, _ in lessons if lesson.proof)
        weighed = context.ask(Weighing(theory, taught, context.chunks)) or weighed
    for lesson, located in lessons:
        distinct = {(weighed.firsts.get(m.rule, m.rule), m.node): m for m in lesson.macros}
        for macro in distinct.values():
            yield _hint(context, macro, lesson, located, weighed)


def _hint(
    context: Context, macro: Macro, lesson: Lesson, located: Located, weighed: Weighed
) -> Finding:
    first = weighed.firsts.get(macro.rule, macro.rule)
    measured = weighed.measured.get(first)
    chunk = replace(measured or Chunk(first, weighed.frequencies.get(first, 1)), rule=macro.rule)
    numbers = counts(chunk, is_measured=bool(measured))
    if weighed.stop and not measured:
        numbers += f": measuring ended at {weighed.stop.value}"
    is_saved = first in context.chunks
    facts = counted(len(macro.rule.conclusions), "fact")
    message = f"a chunk at {show(macro.node)}: {macro.rule.name} and what goes with it give {facts}"
    if is_saved:
        message += f"; it is saved as {first.name}"
    return Finding(
        _span(macro, lesson, located),
        "chunk-found",
        Severity.SILENT if is_saved else Severity.HINT,
        message,
        partial(_preview, context.module.theory, macro, lesson, numbers),
        () if is_saved else (_save(context, chunk),),
    )


def _span(macro: Macro, lesson: Lesson, located: Located) -> Span:
    """The first given that a chunk's node rests on, or else the problem's head."""
    proof = lesson.proof
    node = next(number for number, step in enumerate(proof) if step.fact is macro.node)
    below = {proof[n].fact for n in ancestors(proof, [node]) if proof[n].rule == GIVEN}
    givens = zip(lesson.problem.givens, located.spans("given"), strict=True)
    return next((span for given, span in givens if given in below), located.head)


def _preview(theory: Theory, macro: Macro, lesson: Lesson, numbers: str) -> list[Block]:
    from refold.analysis.rules.picture import picture  # slow to import

    instance = macro.rule.instance(macro.binding)
    pictures = [picture(theory, lesson.problem, lesson.places, instance)] if lesson.places else []
    return [*pictures, Text(numbers), Code(show_rule(macro.rule), "rules")]


def _save(context: Context, chunk: Chunk) -> Fix:
    """The fix that appends a chunk to the file for chunks, or else to the document."""
    path, kept = context.store
    pieces = source_of([chunk], context.chunks)
    if kept is None:
        if imports := imports_for(context.module, context.path, posixpath.dirname(path)):
            pieces.insert(0, imports)
        else:
            path = context.path
    text, title = context.read(path), f"Save the {chunk.rule.name} chunk"
    edits = (append(pieces, text or ""),)
    if path == context.path:
        return Fix(title, edits)
    return Fix(f"{title} in {posixpath.basename(path)}", edits, path=path, creates=text is None)
