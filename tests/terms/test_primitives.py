"""All that is derived from a primitive's one definition agrees, for every primitive."""

import ast
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.languages.python.interface import Declared, Role
from refold.languages.python.reading.declarations import namespace_of
from refold.languages.python.reading.expressions import Reader
from refold.languages.python.reading.scopes import Lifted, expression_of
from refold.languages.python.writing.bodies import Manner, write
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.spellings import spelling
from refold.languages.python.writing.trial import Trial
from refold.primitives.primitive import filled, placeholders
from refold.primitives.registry import BUILTINS, GROUPS
from refold.synthesis.search.expressions import FAILED, attempt
from refold.synthesis.search.vocabulary.typings import typings
from refold.terms.frozen import frozen
from refold.terms.library_values import Path, PurePath
from refold.terms.matching import match
from refold.terms.program import Definition, Example, Program
from refold.terms.term import App, Var
from refold.terms.types import ANY, FLOAT, INT, STR
from refold.terms.values import equal, from_python
from refold.terms.walk import variables
from refold.types.inference import signature
from support import ROOT, run

TYPINGS = [typing for typing in typings() if ANY not in typing.takes]
PYTHON_TYPES = {"Int": int, "Float": (int, float), "Bool": bool, "Str": str}
LIBRARY_VALUES = {
    "Date": [date(2032, 2, 29), date(2032, 3, 7), date(2031, 12, 31)],
    "Datetime": [datetime(2032, 2, 29), datetime(2032, 3, 7, 18, 5, 59)],
    "Time": [time(0, 0), time(18, 5, 59)],
    "Timedelta": [timedelta(days=14), timedelta(hours=-3), timedelta(seconds=90)],
    "Timezone": [UTC],
    "Decimal": [Decimal("2.50"), Decimal("-0.125"), Decimal(3)],
    "Path": [Path("/a/b.tar.gz"), Path("/a"), Path("c.txt")],
}
PYTHON_TYPES |= {name: type(values[0]) for name, values in LIBRARY_VALUES.items()}
PYTHON_TYPES["Path"] = PurePath


def value_of(type_, random):
    def some():
        return [value_of(type_.args[0], random) for _ in range(random.choice([0, 2, 3, 3, 3]))]

    match type_.head:
        case "Int":
            return random.choice([-2, 0, 1, 1, 2, 2, 3, 65])
        case "Float":
            return random.choice([-1.5, 0.25, 2.0, 7.125])
        case "Bool":
            return random.random() < 0.5
        case "Str" if random.random() < 0.2:
            return random.choice(["2032-03-07", "18:05", ".md"])
        case "Str" if random.random() < 0.1:
            return "https://Example.org:80/a%20b?q=1#top"
        case "Any":
            return random.choice([1, 2.5])
        case "Str":
            return random.choice(["", "a", "a", "7", "Ab c", " a,b ", "AB"])
        case str(name) if name in LIBRARY_VALUES:
            return random.choice(LIBRARY_VALUES[name])
        case "List":
            return some()
        case "Set":
            return frozenset(some())
        case "Dict":
            return {key: value_of(type_.args[1], random) for key in some()}
    return tuple(value_of(part, random) for part in type_.args)


def has_type(value, type_):
    """Of a frozen value. None is of every type."""
    if value is None or type_ is ANY:
        return True
    match type_.head:
        case "List" | "Set":
            is_container = type(value) is (tuple if type_.head == "List" else frozenset)
            return is_container and all(has_type(item, type_.args[0]) for item in value)
        case "Tuple":
            return len(value) == len(type_.args) and all(map(has_type, value, type_.args))
        case "Dict":
            return all(all(map(has_type, entry, type_.args)) for entry in value.items())
    return isinstance(value, PYTHON_TYPES[type_.head])


def component_of(typing, random):
    general = *typing.takes, typing.gives
    chosen = {variable: random.choice([INT, STR]) for variable in variables(*general)}
    return typing.at(chosen, 1)


def in_python(definition, inputs, output):
    """What the body that is written for it gives."""
    names = tuple(parameter.name for parameter in definition.equations[0].patterns)
    function = Declared("f", "f", Role.FUNCTION, names, len(names))
    site = Site(function, (function,), (), ())
    body = write([definition], Program(), [Example("f", inputs, output)], site, Manner())
    return Trial(body, site, Program(), (), Budget()).outcome(inputs)


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_the_evaluator_the_search_the_types_and_python_agree(seed):
    random = Random(seed)
    for typing in TYPINGS:
        component = component_of(typing, random)
        inputs = tuple(from_python(value_of(type_, random)) for type_ in component.takes)
        parameters = [Var(name) for name in "abcd"[: len(inputs)]]
        definition = Definition.of("f", parameters, filled(component.template, parameters))
        about = typing.primitive.name, typing.overload.signature, inputs
        value = value_within(100_000, App("f", inputs), Program((definition,)), Budget())
        searched = attempt(component.function, *map(frozen, inputs))
        if searched is FAILED:  # the search has tighter limits
            continue
        assert value is not None and searched == frozen(value), about
        assert has_type(searched, component.gives), about
        assert equal(in_python(definition, inputs, value), value), about
        if inverse := component.inverse:
            args = list(map(frozen, inputs))
            del args[inverse.unknown]
            unknown = attempt(inverse.function, searched, *args)
            if unknown is not FAILED:
                args.insert(inverse.unknown, unknown)
                again = component.function(*args)
                assert again == (pytest.approx(searched) if component.gives is FLOAT else searched)


def test_every_typing_has_a_value_for_some_arguments():
    """Or else the test above would say nothing of it."""
    random = Random(0)
    for typing in TYPINGS:
        components = (component_of(typing, random) for _ in range(2000))
        results = (
            attempt(own.function, *(frozen(from_python(value_of(t, random))) for t in own.takes))
            for own in components
        )
        assert any(result is not FAILED for result in results), typing.primitive.name


def test_inference_gives_each_call_its_type():
    random = Random(0)
    for typing in TYPINGS:
        if typing.overload.form is None and typing.primitive.name in BUILTINS:
            component = component_of(typing, random)
            values = [value_of(type_, Random(4)) for type_ in component.takes]
            call = filled(component.template, list(map(from_python, values)))
            inferred = signature("f", Program((Definition.of("f", [], call),))).args[-1]
            is_open = match([inferred], [component.gives], lambda own, _: own is ANY) is not None
            assert inferred is component.gives or (is_open and not all(values)), call


@pytest.mark.parametrize("name", [n for n, p in BUILTINS.items() if p.python and p.python.owner])
def test_python_is_read_as_the_primitive(name):
    primitive = BUILTINS[name]
    args = placeholders(max(1, primitive.arity[0]))
    letters = "abcd"[: len(args)]
    owner = primitive.python.owner
    if owner == "method":
        code = f"a.{primitive.short_name}({', '.join(letters[1:])})"
    else:
        code = f"{owner}.{primitive.short_name}({', '.join(letters)})"
    names = namespace_of(ast.parse(f"import {owner}"))
    scope = dict(zip(letters, args, strict=True))
    assert Reader(names, Lifted(), names).term(expression_of(code), scope) is App(name, args)
    assert spelling(name, len(args))


@pytest.mark.parametrize(
    "primitive", [p for p in BUILTINS.values() if p.example], ids=lambda p: p.name
)
def test_the_example(primitive):
    call, value = primitive.example
    assert run("", call) == value


def test_the_docs_list_them(request):
    page = ROOT / "docs/built-ins.md"
    introduction, mark, _ = page.read_text(encoding="utf-8").partition("-->\n")
    lines = []
    for title, group in GROUPS.items():
        lines += "", f"## {title}", "", "| Call | Gives |", "|---|---|"
        for own in sorted(group, key=lambda primitive: primitive.name):
            example = ": `{}` is `{}`".format(*own.example) if own.example else ""
            summary = own.summary.removesuffix(".") if example else own.summary
            lines.append(f"| `{own.call}` | {summary}{example} |")
    text = introduction + mark + "\n".join(lines) + "\n"
    if request.config.getoption("--update"):
        page.write_text(text, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == text
