"""How much of a function the examples run. They are no evidence for the rest of it.

`fix_spaces(text)` may fit texts that have no spaces, but hardly any of its code has then run.
"""

import ast
from dataclasses import replace

from refold.analysis.python.transfer.problem import (
    Candidate,
    Problem,
    Runner,
    excerpt_of,
)
from refold.budget import Budget
from refold.languages.python.nodes import code_of

_STEPS = 100_000


def unreached_share(candidate: Candidate, problem: Problem, budget: Budget) -> float:
    """Of the steps and branches of a copy or a called source, but for those that raise."""
    source = candidate.source.function
    excerpt, code = excerpt_of(candidate.code, source, problem), problem.call
    if candidate.copy is None:  # the source is what is traced, and the body only one more function
        excerpt = replace(source.excerpt, after=(*source.excerpt.after, excerpt.function))
    runner, passed = Runner(excerpt, problem, budget, traced=True), set[ast.AST]()
    for row in problem.rows:
        runner.outcome(code, row, _STEPS)
        passed |= runner.program.passed
    statements = code_of(runner.program.evaluator.tree)
    nodes = [node for statement in statements for node in ast.walk(statement)]
    raising = {part for node in nodes if isinstance(node, ast.Raise) for part in ast.walk(node)}
    choices = (node for node in nodes if isinstance(node, ast.IfExp))
    branches = {branch for node in choices for branch in (node.body, node.orelse)}
    counted = [n for n in nodes if (_is_a_step(n) or n in branches) and n not in raising]
    return sum(node not in passed for node in counted) / max(1, len(counted))


def _is_a_step(node: ast.AST) -> bool:
    is_statement = isinstance(node, ast.stmt) and not isinstance(node, ast.Pass | ast.Nonlocal)
    return is_statement or isinstance(node, ast.Call | ast.Compare | ast.BinOp)
