"""Examples of any shape, typed well or badly, are learned from without a failure."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.budget import Budget
from refold_server.page import page

ATOMS = "0¦1¦2¦-3¦2.5¦1e999¦''¦'a b'¦None¦True¦a¦b¦[]¦()¦{}¦Leaf¦Leaf¦Leef¦len¦f¦Ω"
FORMS = (
    "[{0}]¦[{0}, {1}]¦({0}, {1})¦{{{0}}}¦{{{0}: {1}}}¦Node({0}, 1, {1})¦Node({0}, 2, {1})"
    "¦Node(Leaf, {0}, Leaf)¦Box({0})¦Other({0})¦Other({0}, {1})¦g({0})¦({0} + {1})"
)
DATA = "data Tree = Leaf | Node(Tree, Int, Tree) data Box = Box(List[Tree])\n"


def joined(form, *parts):
    return form.format(*parts)


forms = st.sampled_from(FORMS.split("¦"))
values = st.recursive(
    st.sampled_from(ATOMS.split("¦")), lambda v: st.builds(joined, forms, v, v), max_leaves=3
)


@st.composite
def examples(draw):
    """Mostly of one form, since a search gives up early on inputs that have nothing in common."""
    given_form, result_form = draw(forms), draw(forms | st.just("{0}"))
    rows = draw(st.lists(st.tuples(values, values, values), min_size=1, max_size=3))
    return "".join(
        f"example f({given_form.format(a, b)}) = {result_form.format(b, c)}\n" for a, b, c in rows
    )


@settings(max_examples=60)
@given(examples())
@example("example f(Node(Leef, 1, Leaf)) = 1 example f(Node(Leaf, 2, Leaf)) = 2")
def test_learning_never_fails(text):
    report = analyse({"a.rps": DATA + text}, "a.rps", lambda job: job.run(Budget(steps=20_000)))
    assert page("a.rps", report.text, report.findings)
