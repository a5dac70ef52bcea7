"""The searches for particular forms of recursion and of loops with state, by the types they suit.

Each is imported only for a task that it may serve.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.vocabulary.vocabulary import Vocabulary
from refold.synthesis.task_types import has_any
from refold.terms.term import subterms
from refold.terms.types import ANY, BOOL, NUMBERS, STR, list_of

_FOR_A_TREE, _FOR_A_SHOWN_LOOP, _FOR_A_HIDDEN_LOOP = 60, 20, 6
"""Steps. A loop is shown if it runs only where the outputs have the shape that it gives."""


class Form(NamedTuple):
    found: Callable[[int], Iterator[Solution]]
    """Of the effort. It is called in each round."""
    steps: int
    """The most that it may take, for each unit of effort."""


def forms(problem: Problem) -> Iterator[Form]:
    takes = problem.bank.vocabulary.takes
    if _may_be_nested(problem.bank.vocabulary):
        yield from _nested(problem)
    if len(takes) > 1 and any(type_.head == "Dict" for type_ in takes):
        from refold.synthesis.search.recursion.stateful.chains import chains

        yield Form(partial(chains, problem), _FOR_A_SHOWN_LOOP)
    if any(type_ in map(list_of, NUMBERS) for type_ in takes):
        from refold.synthesis.search.recursion.stateful.totals import crossings

        yield Form(partial(crossings, problem), _FOR_A_SHOWN_LOOP)
    if None in problem.outputs:
        return
    if any(type_ is STR or type_.head == "List" for type_ in takes):
        yield from _over_items(problem)
    elif set(takes) <= set(NUMBERS):
        yield from _on_numbers(problem)


def _may_be_nested(vocabulary: Vocabulary) -> bool:
    parts = [part for type_ in (*vocabulary.takes, vocabulary.gives) for part in subterms(type_)]
    records = (own for table in vocabulary.types.constructors.values() for own in table.values())
    has_a_list_field = any(
        field.head == "List" or field is ANY for fields in records for field in fields
    )
    holders = [part for part in parts if part.head == "Dict"]
    return has_a_list_field or any(map(has_any, parts)) or len(holders) > 1


def _nested(problem: Problem) -> Iterator[Form]:
    from refold.synthesis.search.recursion.nested.forests import forests
    from refold.synthesis.search.recursion.nested.merging import merges
    from refold.synthesis.search.recursion.nested.paths import lookups
    from refold.synthesis.search.recursion.nested.placing import placements
    from refold.synthesis.search.recursion.nested.rebuilding import Rebuilding
    from refold.synthesis.search.recursion.nested.rewriting import Rewriting
    from refold.synthesis.search.recursion.nested.summarising import Summarising

    yield Form(partial(merges, problem), _FOR_A_TREE)
    yield Form(partial(lookups, problem), _FOR_A_TREE)
    yield Form(partial(placements, problem), _FOR_A_TREE)
    for forest in forests(problem):
        yield Form(Summarising(forest).found, _FOR_A_TREE)
        changing = Rewriting(forest) if forest.nesting.is_json else Rebuilding(forest)
        yield Form(changing.found, _FOR_A_TREE)


def _over_items(problem: Problem) -> Iterator[Form]:
    gives = problem.bank.vocabulary.gives
    if gives is BOOL or gives in NUMBERS:
        from refold.synthesis.search.recursion.stateful.brackets import matchings
        from refold.synthesis.search.recursion.stateful.tallies import Tallies

        yield Form(partial(matchings, problem), _FOR_A_SHOWN_LOOP)
        yield Form(Tallies(problem).found, _FOR_A_HIDDEN_LOOP)
    if gives.head == "List":
        from refold.synthesis.search.recursion.stateful.scans import Scans

        yield Form(Scans(problem).found, _FOR_A_SHOWN_LOOP)
    if gives.head == "List" or gives is STR:
        from refold.synthesis.search.recursion.stateful.stacks import Stacks

        yield Form(Stacks(problem).found, _FOR_A_HIDDEN_LOOP if gives is STR else _FOR_A_SHOWN_LOOP)


def _on_numbers(problem: Problem) -> Iterator[Form]:
    vocabulary = problem.bank.vocabulary
    is_shown = vocabulary.gives.head == "List"
    if is_shown or vocabulary.gives in NUMBERS:
        from refold.synthesis.search.recursion.stateful.orbits import Orbits

        steps = _FOR_A_SHOWN_LOOP if is_shown else _FOR_A_HIDDEN_LOOP
        for position in range(len(vocabulary.takes)):
            yield Form(Orbits(problem, position).found, steps)
