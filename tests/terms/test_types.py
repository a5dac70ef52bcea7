import pytest

from refold.languages.rps.printer import show_type
from refold.types.inference import signature
from support import module, problems


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("def f(n) = if n == 0 then 1 else n * f(n - 1)", "(Int) -> Int"),
        (
            "def f([], ys) = ys def f([x, *xs], ys) = [x, *f(xs, ys)]",
            "(List[a], List[a]) -> List[a]",
        ),
        (
            "def f(g, []) = [] def f(g, [x, *xs]) = [g(x), *f(g, xs)]",
            "((a) -> b, List[a]) -> List[b]",
        ),
        ("def f() = [2, [5]]", "() -> List[Int | List[Int]]"),
        ("data T = Node(Int) def f(n) = if n > 0 then Node(n) else None", "(Int) -> T | None"),
        ("def id(x) = x def f(x) = (id(x), id('a'), id(1) / 2)", "(a) -> Tuple[a, Str, Float]"),
        ("def f(x) = topof(x)", "(a) -> Any"),
        ("def f(k) = {'a': 1}[k]", "(Str) -> Int"),
    ],
)
def test_signatures(text, expected):
    assert show_type(signature("f", module(text).program)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "def f() = [2, [5], 'a', None]",
        "data T = Node(T, Int, T) def f() = Node(None, 1, Node(None, 2, None))",
        "data T = None | Box(Float, List[a]) def f() = Box(1, [])",
        "def pick(c, x) = if c then x else 0 def f() = pick(True, 'a') + 'b'",
        "def f(x) = x(x)",
        "data N = Z | S(N) def twice(g, x) = g(g(x)) def f() = twice(S, Z)",
        "def f(0) = 1 def f([x]) = 2 def g() = f(0.0) + f([1])",
    ],
)
def test_gradual_programs_have_no_error_and_a_type(text):
    assert problems(text) == []
    assert signature("f", module(text).program).head == "Callable"
