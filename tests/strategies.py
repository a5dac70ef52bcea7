"""Random terms and schemes."""

from hypothesis import strategies as st

from refold.languages.precedence import INFIX
from refold.terms.program import Definition
from refold.terms.term import NIL, NONE, OMEGA, App, Lit, Op, Sym, Var, app

names = st.sampled_from(["x", "xs", "é", "on-table", "if", "data", "a`b", "ω1", "two words"])
scalars = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=6)
)
literals = scalars.map(Lit)


@st.composite
def _expressions(draw, depth):
    if not depth or draw(st.integers(0, 4)) == 0:
        return draw(literals | names.map(Sym) | st.sampled_from([OMEGA, NIL, NONE, App("Leaf")]))
    head = draw(st.sampled_from(list(_ARITIES)) | names)
    arity = _ARITIES.get(head) or draw(st.integers(0, 3))
    return App(head, tuple(draw(_expressions(depth - 1)) for _ in range(arity)))


_ARITIES = {Op.IF: 3, Op.SLICE: 4, Op.NEG: 1, Op.NOT: 1, Op.TUPLE: None, "Node": None}
_ARITIES |= dict.fromkeys([Op.CONS, Op.SPLICE, Op.INDEX, Op.SET, Op.DICT, *INFIX], 2)
expressions = _expressions(4)

python_values = st.recursive(
    st.integers(-3, 3) | st.sampled_from(["", "a", "ab", 0.5, None]),
    lambda parts: st.lists(parts, max_size=3) | st.tuples(parts, parts),
    max_leaves=6,
)


@st.composite
def wrapping(draw, *parts):
    """A term over uninterpreted symbols that holds each part once."""
    pieces = draw(st.permutations([*parts, *draw(st.sampled_from([(), (App("c"),)]))]))
    term = pieces[0] if len(pieces) > 1 else app("g", pieces[0])
    for piece in pieces[1:]:
        term = app(draw(st.sampled_from("fh")), *draw(st.permutations([term, piece])))
    return term


@st.composite
def schemes(draw):
    """A function `main`, with any mix of the features that folding covers."""
    x, y, z = map(Var, "xyz")
    has = draw(
        st.sets(st.sampled_from(["tree", "cases", "sub", "mutual", "prefix", "hidden"]), max_size=2)
    )

    def call(name):
        carried = [draw(st.just(v) | wrapping(v, draw(st.sampled_from([x, y, z])))) for v in (y, z)]
        return app(name, app(draw(st.sampled_from("pq")), x), *draw(st.permutations(carried)))

    def guarded(guard, base, step):
        return app(Op.IF, app(guard, x), base, step)

    parts = [call("other" if "mutual" in has else "loop")]
    parts += [call("loop")] if "tree" in has else []
    parts += [app("inner", x)] if "sub" in has else []
    step = draw(wrapping(x, *parts)) if len(parts) > 1 or draw(st.booleans()) else parts[0]
    step = guarded("odd", draw(wrapping(call("loop"))), step) if "cases" in has else step
    start = app("loop", x, App("c") if "hidden" in has else y, z)
    inner = guarded("done", x, app("k", app("inner", app("r", x))))
    return (
        Definition.of("main", (x, y, z), app("wrap", start, y) if "prefix" in has else start),
        Definition.of("loop", (x, y, z), guarded("stop", draw(wrapping(y, z)), step)),
        Definition.of(
            "other", (x, y, z), guarded("halt", app("pair", y, z), app("m", call("loop")))
        ),
        Definition.of("inner", (x,), inner),
    )
