"""A loop means the same as a term, as the recursion that it is lowered to, and in Python."""

from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget
from refold.evaluation.evaluator import evaluate
from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.bodies import Manner, write
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.trial import Trial
from refold.languages.rps.printer import show_definitions, show_type
from refold.terms.loops import fold_over, loop_over
from refold.terms.lowering import lowered
from refold.terms.program import Definition, Example, Program
from refold.terms.term import App, Lit, Op, Var, app
from refold.terms.values import from_python
from refold.types.inference import signature

XS, K, ACC = Var("xs"), Var("k"), Var("acc")
FUNCTION = Declared("f", "f", Role.FUNCTION, ("items", "k"), 2)


@st.composite
def bodies(draw):
    """A list that goes through a few loops, and may then be folded."""
    items = XS
    for depth in range(draw(st.integers(1, 3))):
        x, i = Var(f"x{depth}"), Var(f"i{depth}")
        is_numbered = draw(st.booleans())
        item = app(Op.TUPLE, i, x) if is_numbered else x
        items = app(Op.NUMBERED, items) if is_numbered else items
        other = draw(st.sampled_from([K, Lit(2), x, i if is_numbered else app("len", XS)]))
        if op := draw(st.sampled_from([None, Op.FILTER, Op.TAKE_WHILE])):
            items = loop_over(op, item, app(draw(st.sampled_from([Op.GT, Op.NE])), x, other), items)
        change = app(draw(st.sampled_from([Op.ADD, Op.MUL, "max"])), x, other)
        if draw(st.integers(0, 3)) == 0:
            step = draw(st.sampled_from([app(Op.ADD, ACC, change), app(Op.SUB, change, ACC)]))
            return fold_over(ACC, item, step, draw(st.sampled_from([Lit(0), K])), items)
        items = loop_over(Op.MAP, item, change, items)
    return items


@settings(max_examples=150)
@given(bodies(), st.lists(st.integers(-3, 6), max_size=6), st.integers(0, 4))
def test_all_three_agree(body, items, k):
    scheme, inputs = [Definition.of("f", [XS, K], body)], (from_python(items), Lit(k))
    value = evaluate(App("f", inputs), Program(tuple(scheme)), Budget())
    assert evaluate(App("f", inputs), Program(lowered(scheme)), Budget()) is value
    site = Site(FUNCTION, (FUNCTION,), (), ())
    written = write(scheme, Program(), [Example("f", inputs, value)], site, Manner())
    assert Trial(written, site, Program(), (), Budget()).outcome(inputs) is value


def test_a_map_over_a_filter_is_one_recursion_with_the_same_type():
    x = Var("x")
    kept = loop_over(Op.FILTER, x, app(Op.GT, x, K), XS)
    scheme = [Definition.of("f", [K, XS], loop_over(Op.MAP, x, app("str", x), kept))]
    assert show_definitions(lowered(scheme)).splitlines() == [
        "def f(k, []) = []",
        "def f(k, [x, *xs]) = if x > k then [str(x), *f(k, xs)] else f(k, xs)",
    ]
    types = (show_type(signature("f", Program(tuple(own)))) for own in (scheme, lowered(scheme)))
    assert set(types) == {"(a, List[a]) -> List[Str]"}
