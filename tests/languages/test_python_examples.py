"""Any signature, doctest or assert is read without a failure."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.budget import Budget

ATOMS = "0¦1¦-3¦2.5¦1j¦1e999¦''¦'é\\n'¦b'a'¦None¦True¦...¦x¦K¦f¦g¦len¦P¦[]¦()¦{}¦set()¦_¦math.pi"
FORMS = (
    "f(A)¦f(A)¦f(A, B)¦f()¦f(x=A)¦f(*A)¦f(**A)¦g(A)¦P(A, B)¦P(b=A)¦P.f(A)¦(A).f()¦(A).a¦(A)(B)"
    "¦[A, B]¦[A]¦[*A]¦(A, B)¦{A}¦{A: B}¦{**A}¦(A)[B]¦(A)[B:]¦(A + B)¦(A / B)¦(A % B)¦(A == B)"
    "¦(A < B < A)¦(A in B)¦(A is B)¦(not A)¦(-A)¦(A or B)¦(A if B else A)¦(lambda x: A)¦(y := A)"
    "¦[A for x in B]¦(A for x, y in B if x)¦{A: x for x in B}¦list(A)¦sorted(A, key=B)¦range(A)"
    "¦dict(a=A)¦str(A)¦iter(A)¦next(A)¦zip(A, B)¦map(A, B)¦max(A)¦round(A, B)¦isinstance(A, B)"
    "¦(A).split()¦(A).join(B)¦(A).append(B)¦pytest.approx(A, rel=B)¦math.isclose(A, B)¦print(A, B)"
)
DOCTESTS = (
    ">>> A\nB¦>>> f(A)\nB¦>>> f(A)\nB¦>>> A¦>>> x = A¦>>> x, *y = A¦>>> x += A¦>>> A; B\n1\n2"
    "¦>>> print(A)\nB¦>>> for x in A:\n...     print(B)\n1¦>>> assert A¦>>>A¦>>> A\n  B\n B"
    "¦>>> A\nTraceback (most recent call last):\nValueError: B¦>>> A  # doctest: +B"
)
TESTS = (
    "assert A¦assert f(A) == B¦assert f(A) == B¦x = A¦for x in A:\n    assert B"
    "¦with pytest.raises(A):\n    B¦def test(self):\n    self.assertEqual(A, B)"
    "¦@pytest.mark.parametrize(A, B)\ndef test(x):\n    assert f(x)"
    "¦@pytest.mark.parametrize('x, y', [A, B])\ndef test(x, y):\n    assert f(x) == y"
    "¦def h(x):\n    if A:\n        return B\n    return x¦K = A"
)
SIGNATURES = "x¦x¦x¦¦x, y=A¦*x¦x, /, *, y=A¦x: A¦x, *y, z=B¦**x¦é, len"
AROUND = """\
import math, pytest, typing
K = [1, 2]
class P(typing.NamedTuple):
    a: int
    b: int = 0
def g(x):
    return [x, x]
"""


def filled(forms, parts):
    def fill(form, a, b):
        return re.sub(r"\b[AB]\b", lambda hole: a if hole[0] == "A" else b, form)

    return st.builds(fill, st.sampled_from(forms.split("¦")), parts, parts)


expressions = st.recursive(
    st.sampled_from(ATOMS.split("¦")), lambda parts: filled(FORMS, parts), max_leaves=4
)


@settings(max_examples=150)
@given(
    filled(SIGNATURES, expressions),
    st.lists(filled(DOCTESTS, expressions), max_size=3),
    st.lists(filled(TESTS, expressions), max_size=3),
)
def test_reading_never_fails(signature, doctests, tests):
    docstring = "\n".join(["", *doctests, ""]).replace("\n", "\n    ")
    text = f'{AROUND}def f({signature}):\n    r"""{docstring}"""\n' + "\n".join(tests)
    for finding in analyse({"a.py": text}, "a.py", lambda j: j.run(Budget(steps=5000))).findings:
        assert 0 <= finding.span.start <= finding.span.end <= len(text)
        finding.explain()
