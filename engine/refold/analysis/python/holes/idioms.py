"""What loops usually say about the variables at hand, whether or not this function says it yet.

for i in range(1, len(xs)):         `xs[i]`, `xs[i - 1]` and `xs[i + 1]` are phrases
for word in words:                  so are `counts[word]` and `counts.get(word, 0)`
for j in ...:                       `range(i + 1, len(xs))` is tried as a whole
"""

import ast
from collections.abc import Iterator
from itertools import product

from refold.analysis.python.holes.phrases import Phrase
from refold.analysis.python.holes.states import States
from refold.sandbox.instrumentation.probes import Variables

_FOR_AN_ITEM, _FOR_A_NEIGHBOUR, _FOR_A_LENGTH, _FOR_A_DEFAULT = 4, 2, 4, 2
_FOR_A_RANGE, _FOR_A_NUMBER, _FOR_A_STEP_OF_TWO = 2, 2, 4
_FOR_COUNTING_DOWN, _FOR_A_DISTANCE = 4, 4
_SEQUENCES = list, tuple, str
_MOST_BOUNDS = 6


def selections(function: ast.FunctionDef, states: States) -> Iterator[Phrase]:
    """The items that the function's counters and keys pick out."""
    row, seen = states.rows[0], states.rows[: states.seen]
    counters = [name for name in _named(row, int) if name in _counters(function)]
    for sequence, counter in product(_named(row, *_SEQUENCES), counters):
        if sequence not in _grown(function):
            position = Phrase(counter, _FOR_AN_ITEM)
            for own in position, *_beside(position), *_behind(position, row):
                yield Phrase(f"{sequence}[{own.code}]", own.cost)
        if any(_is_a_grid(state[sequence]) for state in seen):
            for other in counters:
                yield Phrase(f"{sequence}[{counter}][{other}]", _FOR_AN_ITEM + _FOR_A_NEIGHBOUR)
    for mapping, key in product(_named(row, dict), _named(row, int, str, tuple)):
        if any(_has_key(state[mapping], state[key]) for state in seen):
            yield Phrase(f"{mapping}[{key}]", _FOR_AN_ITEM)
            yield Phrase(f"{mapping}.get({key}, 0)", _FOR_AN_ITEM + _FOR_A_DEFAULT)


def ranges(row: Variables) -> Iterator[Phrase]:
    """Ranges between the integers and the lengths at hand, give or take one."""
    exact = [Phrase(name, _FOR_A_NUMBER) for name in _named(row, int)[-_MOST_BOUNDS:]]
    lengths = _named(row, *_SEQUENCES)[:_MOST_BOUNDS]
    exact += (Phrase(f"len({name})", _FOR_A_LENGTH) for name in lengths)
    ends = [own for bound in exact for own in (bound, *_beside(bound))]
    numbers = [Phrase(str(number), _FOR_A_NUMBER + number // 2) for number in (0, 1, 2)]
    for start, stop in product([*numbers, *ends], ends):
        cost = _FOR_A_RANGE + start.cost + stop.cost
        if start.code == "0":
            yield Phrase(f"range({stop.code})", cost - start.cost)
        else:
            yield Phrase(f"range({start.code}, {stop.code})", cost)
        yield Phrase(f"range({start.code}, {stop.code}, 2)", cost + _FOR_A_STEP_OF_TWO)
    for start, stop in product(ends, [Phrase("-1", _FOR_A_NUMBER), *numbers, *ends]):
        cost = _FOR_A_RANGE + start.cost + stop.cost + _FOR_COUNTING_DOWN
        yield Phrase(f"range({start.code}, {stop.code}, -1)", cost)


def _behind(position: Phrase, row: Variables) -> list[Phrase]:
    others = (name for name in _named(row, int) if name != position.code)
    return [Phrase(f"{position.code} - {own}", position.cost + _FOR_A_DISTANCE) for own in others]


def _beside(number: Phrase) -> list[Phrase]:
    return [Phrase(f"{number.code} {sign} 1", number.cost + _FOR_A_NEIGHBOUR) for sign in "-+"]


def _named(row: Variables, *types: type) -> list[str]:
    return [name for name, value in row.items() if type(value) in types]


def _counters(function: ast.FunctionDef) -> set[str]:
    """The variables that count the rounds of a loop, or that the function uses as positions."""
    places: list[ast.AST] = []
    for node in ast.walk(function):
        match node:
            case ast.For(target, source) | ast.comprehension(target, source):
                match source, target:
                    case ast.Call(ast.Name("range")), _:
                        places.append(target)
                    case ast.Call(ast.Name("enumerate")), ast.Tuple([position, _]):
                        places.append(position)
            case ast.Subscript(_, position) if not isinstance(position, ast.Slice):
                places.append(position)
    return {own.id for place in places for own in ast.walk(place) if isinstance(own, ast.Name)}


def _grown(function: ast.FunctionDef) -> set[str]:
    """The variables that start empty. A counter seldom runs over those."""
    names = set()
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(name)], ast.List([]) | ast.Constant("")):
                names.add(name)
    return names


def _is_a_grid(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, list) for item in value)


def _has_key(mapping: object, key: object) -> bool:
    return isinstance(mapping, dict) and key in list(mapping)
