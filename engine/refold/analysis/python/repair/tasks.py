"""Sets the repair of a Python function: what may be edited, and which examples must then hold."""

import ast
import builtins
import re
from collections.abc import Iterable, Sequence

from refold.analysis.python.document import Document
from refold.analysis.python.places import where
from refold.analysis.python.repair.job import Repairing
from refold.analysis.python.repair.notation import Text
from refold.analysis.python.running.runs import Run
from refold.analysis.repair.offers import Failing
from refold.languages.python.examples.runnable import Exemplified
from refold.languages.python.nodes import parameters_of
from refold.languages.python.source import Source, tree_of
from refold.languages.source import counted
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.outline import Outline
from refold.sandbox.piece import used_names
from refold.sandbox.verdicts import Status
from refold.synthesis.repair.result import Repaired
from refold.synthesis.words.description import Description

_DOCTEST = re.compile(r"^[ \t]*>>>.*(?:\n[ \t]*\S.*)*", re.MULTILINE)
_MOST_HELPERS, _MOST_OF_CALLERS = 4, 30


def attempted(run: Run, runs: Sequence[Run], context: Document) -> Failing | None:
    """None while there is no result, and for a function that may only be slow."""
    function, node, source = run.function, run.function.node, context.source
    statuses = [verdict.status for verdict in run.result.verdicts] if run.result else []
    usable = [Status.HOLDS, Status.FAILS]
    if _may_run_forever(function.excerpt):
        usable.append(Status.OUT_OF_STEPS)
    chosen = [n for n, status in enumerate(statuses) if status in usable]
    is_sure = Status.FAILS in statuses
    if not is_sure and (len(chosen) < 2 or all(statuses[n] is Status.HOLDS for n in chosen)):
        return None
    editable = [node, *_helpers(function, runs, source)]
    examples = tuple(function.examples[n] for n in chosen)
    of_callers = _of_callers({one.name for one in editable}, examples, runs)
    excerpts = _excerpts(editable, [*examples, *of_callers], function.outline)
    result = context.ask(Repairing(excerpts, examples, of_callers, _description(node)))
    if result is None or not (is_sure or _is_convincing(result)):
        return None
    unknown = len(statuses) - len(chosen) + function.unread
    origins = enumerate(map(function.origin, chosen))
    failed = (function.spans[n] for n in chosen if statuses[n] is not Status.HOLDS)
    by_name = {one.name: one for one in editable}
    return Failing(
        node.name,
        source.name_span(node),
        (source.span(node), *failed),
        [function.spans[n] for n in chosen],
        counted(len(chosen), "example"),
        result,
        Text(source, [by_name[excerpt.name] for excerpt in excerpts], context.style),
        f"{counted(unknown, 'further example')} could not be evaluated" if unknown else "",
        {case: where(origin, context) for case, origin in origins if origin},
        function.hindrance,
    )


def functions_in(excerpt: Excerpt) -> list[ast.FunctionDef]:
    """The function, and those that it or its examples may call."""
    tree = tree_of("\n".join([excerpt.function, *excerpt.before, *excerpt.after]))
    return [node for node in tree.body if isinstance(node, ast.FunctionDef)]


def _is_convincing(result: Repaired) -> bool:
    """Whether it shows that an example which did not finish was more than slow."""
    return bool(result.repairs) and not result.slip


def _may_run_forever(excerpt: Excerpt) -> bool:
    """Whether it has a `while` or a recursion. Otherwise an example that runs on is only slow."""
    nodes = [node for function in functions_in(excerpt) for node in ast.walk(function)]
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
    has_recursion = any(function.name in used_names(function) for function in functions)
    return has_recursion or any(isinstance(node, ast.While) for node in nodes)


def _helpers(function: Exemplified, runs: Sequence[Run], source: Source) -> list[ast.FunctionDef]:
    """The file's functions that it calls, and that no examples of their own vouch for."""
    own = function.outline.excerpt(function.node.name)
    called = {one.name for one in functions_in(own)} if own else set()
    called -= {run.function.node.name for run in runs}
    nodes = (node for node in source.tree.body if isinstance(node, ast.FunctionDef))
    return [node for node in nodes if node.name in called][:_MOST_HELPERS]


def _of_callers(
    names: set[str], own: Sequence[Example], runs: Sequence[Run]
) -> tuple[Example, ...]:
    """The examples of other functions that hold now, and that an edit might break."""
    found: dict[Example, None] = {}
    codes = {example.code for example in own}
    for run in runs:
        other = run.function
        is_caller = any(f"def {name}(" in text for text in _needed(other) for name in names)
        if run.result and is_caller and other.node.name not in names:
            outcomes = zip(other.examples, run.result.verdicts, strict=False)
            found |= {one: None for one, v in outcomes if v.holds and one.code not in codes}
    return tuple(found)[:_MOST_OF_CALLERS]


def _needed(function: Exemplified) -> tuple[str, ...]:
    return *function.excerpt.before, *function.excerpt.after


def _excerpts(
    editable: Sequence[ast.FunctionDef], examples: Iterable[Example], outline: Outline
) -> tuple[Excerpt, ...]:
    """Each has all that the examples use, and whatever hides a built-in that an edit may call."""
    codes = (code for example in examples for code in (*example.before, example.code))
    needed = sorted({name for code in codes for name in used_names(tree_of(code))})
    needed += (editable[0].name, "math", *dir(builtins))
    return tuple(filter(None, (outline.excerpt(one.name, needed) for one in editable)))


def _description(function: ast.FunctionDef) -> Description:
    parameters = parameters_of(function.args)
    annotations = [*(parameter.annotation for parameter in parameters), function.returns]
    return Description(
        function.name,
        tuple(parameter.arg for parameter in parameters),
        tuple(ast.unparse(hint) for hint in annotations if hint),
        _DOCTEST.sub("", ast.get_docstring(function) or "").strip(),
    )
