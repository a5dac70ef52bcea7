"""Evaluates the user's pure Python functions, without importing their modules.

A function's tree is checked against the syntax that is known, instrumented and compiled. The code
then holds only plain data, its own functions, and stand-ins for the built-ins and the pure standard
modules. Each operation pays in steps for its time and memory. Whatever is not known is refused.

    excerpt = Outline(ast.parse(text)).excerpt("gcd")    # outline.py; an Excerpt fits in a job
    evaluator = Evaluator(excerpt, budget)               # evaluator.py; one for each job
    program = evaluator.load()                           # or load(variant of evaluator.tree)
    program.call([12, 18])                               # outcome.py: an Outcome
    program.evaluate("gcd(12, 18) + 1")
    verdict_on(example, program)                         # verdicts.py: holds, fails or unknown

An `Outcome` is `Returned`, `Raised`, `OutOfSteps` or `Refused`. Each run starts afresh, may take
`steps` of its own, and charges them to the budget. Only the budget's `Exhausted` is ever raised.
`load` changes no tree, so variants may share nodes, and new nodes need no positions. It can also
look into a run, at nodes of the tree that it is given:

    load(traced=True)                                    # program.passed: the last run's nodes
    load(watched={node: lambda variables, value: None})  # called after each evaluation of it
    load(forced={node: lambda variables: value})         # called instead of evaluating it

The values are the run's own, and may change later: `values.snapshot` copies one. An `Example`
(example.py) is a doctest or an assert, without positions. `languages/python/examples/runnable.py`
finds those of a file.
"""
