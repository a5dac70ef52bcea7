"""The task that a function's examples and traces set, and what is learned from it."""

from collections.abc import Sequence

from refold.analysis.recall import DocumentResources
from refold.analysis.rps.context import Context
from refold.analysis.rps.lines import commented
from refold.analysis.setting import Suggestion
from refold.languages.rps.module import Function
from refold.synthesis.pipeline import learn, with_recursions
from refold.synthesis.task import Learned, Task
from refold.synthesis.words.description import Description
from refold.terms.program import Program


def candidates(function: Function, context: Context, helpers: Sequence[Function] = ()) -> Learned:
    """What is learned from the function's evidence alone, whether or not it has a definition.

    `helpers` go with its old definition. The new one cannot call them, and may take their names.
    """
    if function.name not in context.learned:  # several kinds of finding ask
        context.learned[function.name] = _learn(function, {h.name for h in helpers}, context)
    return context.learned[function.name]


def _learn(function: Function, gone: set[str], context: Context) -> Learned:
    name = function.name
    if not context.setting.suggests(Suggestion.SCHEMES) or name in context.doubtful:
        return None
    program = _without(context.module.program, gone)
    background = context.in_reach(function, _without(program, {name}))
    if background is None:
        return None
    reserved = frozenset(other for other in context.names if other.startswith(f"{name}_")) - gone
    evidence = tuple(item for item, _ in function.evidence)
    task = Task(name, evidence, background, reserved, description(function, context.text))
    learned = learn(task, program, context.is_sound, DocumentResources(context))
    return with_recursions(learned, task.taken)


def description(function: Function, text: str) -> Description:
    """Its name, and the comment above its first example."""
    comments = (commented(text, located.span).above for _, located in function.evidence[:1])
    lines = (line.lstrip("# ") for above in comments for line in above)
    return Description(function.name, docstring="\n".join(lines))


def _without(program: Program, names: set[str]) -> Program:
    if not any(name in program.functions for name in names):
        return program  # with all that it has worked out
    kept = tuple(d for d in program.definitions if d.name not in names)
    return Program(kept, program.constructors)
