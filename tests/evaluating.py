"""Short ways to run Python in the sandbox."""

import ast
from textwrap import dedent, indent

from refold.budget import Budget
from refold.languages.python.examples.runnable import exemplified
from refold.languages.python.source import parse
from refold.languages.python.top_level import top_level
from refold.sandbox.evaluator import STEPS, Evaluator
from refold.sandbox.outline import Outline
from refold.sandbox.verdicts import verdict_on

IMPORTS = """\
import bisect, copy, functools, heapq, itertools, math, operator, re, statistics, string
from collections import Counter, OrderedDict, defaultdict, deque
"""


def with_body(body):
    """A file whose function `f` has these statements."""
    return f"{IMPORTS}def f():\n{indent(dedent(body), '    ')}\n"


def program(text, budget=None):
    excerpt = Outline(ast.parse(text)).excerpt("f")
    return Evaluator(excerpt, budget or Budget(seconds=600)).load()


def outcome(body, steps=STEPS):
    return program(with_body(body)).call([], steps=steps)


def verdicts(text):
    """On the examples of the function `f`."""
    functions = [
        own
        for own in exemplified(top_level(parse(dedent(text)), "m.py"), 0, (), "m.py", {})
        if own.node.name == "f"
    ]
    return [
        verdict_on(example, Evaluator(function.excerpt, Budget(seconds=600)).load())
        for function in functions
        for example in function.examples
    ]
