"""Joined and formatted text is written as an f-string that means the same."""

from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.budget import Budget
from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.bodies import Manner, write
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.trial import Trial
from refold.primitives.formats import FORMAT
from refold.terms.program import Definition, Example, Program
from refold.terms.term import Lit, Op, Var, app

S, N = Var("s"), Var("n")
FUNCTION = Declared("f", "f", Role.FUNCTION, ("s", "n"), 2)
SITE = Site(FUNCTION, (FUNCTION,), (), ())


def joined(*parts):
    terms = [Lit(part) if isinstance(part, str) else part for part in parts]
    return reduce(lambda a, b: app(Op.ADD, a, b), terms)


def formatted(value, *specification):
    return app(FORMAT, value, joined(*specification))


def body_of(term):
    example = Example("f", (Lit("a"), Lit(3)), Lit(""))
    return write([Definition.of("f", [S, N], term)], Program(), [example], SITE, Manner())


def outcome(term, text, number):
    return Trial(body_of(term), SITE, Program(), (), Budget()).outcome((Lit(text), Lit(number)))


@pytest.mark.parametrize(
    ("term", "code"),
    [
        (joined(S, "!"), 's + "!"'),
        (app("str", N), "str(n)"),
        (joined("<", S, ">"), 'f"<{s}>"'),
        (joined("$", formatted(N, ",.2f")), 'f"${n:,.2f}"'),
        (formatted(N, "0", app("str", N), "b"), 'f"{n:0{n}b}"'),
        (joined(app("strip", S, Lit("-")), " ", app("str", N)), "f\"{s.strip('-')} {n}\""),
        (joined("{", S, "}\\"), r'f"{{{s}}}\\"'),
        (joined('"', S, '"'), "f'\"{s}\"'"),
        (joined(app("strip", S, Lit("\n")), ":", app("str", N)), r's.strip("\n") + f":{n}"'),
        (joined(app("str.ljust", S, Lit(8), Lit(".")), app("str", N)), 'f"{s:.<8}{n}"'),
        (formatted(S, "{>5"), 'format(s, "{>5")'),
    ],
)
def test_how_it_is_written(term, code):
    assert body_of(term).code == f"return {code}"


AWKWARD = st.text("{}\\'\"\n#:!=Né\x00", min_size=1, max_size=4)


@settings(max_examples=150, derandomize=True)
@given(AWKWARD, AWKWARD, AWKWARD)
def test_the_users_text_stays_text(before, stripped, fill):
    specification = fill[0].replace("\x00", "*") + ">4"
    term = joined(before, app("strip", S, Lit(stripped)), formatted(N, specification), before)
    wanted = before + "#a'".strip(stripped) + format(7, specification) + before
    assert outcome(term, "#a'", 7) is Lit(wanted)


def test_a_huge_width_is_refused():
    term = formatted(S, ">", app("str", N))
    assert outcome(term, "a", 3) is Lit("  a")
    assert outcome(term, "a", 10**9) is None
    assert outcome(app("str.zfill", S, N), "a", 10**9) is None
