import pytest
from hypothesis import given
from hypothesis import strategies as st

from refold.languages.parsing import MAX_CHARACTERS
from refold.languages.rps.printer import brief, show, show_definitions
from refold.languages.rps.reader import read
from strategies import expressions
from support import SAMPLES, findings, fixed, module, problems, run, term


@given(expressions, st.sampled_from([20, 88]))
def test_what_is_printed_parses_back(original, width):
    assert term(show(original, width)) is original


@pytest.mark.parametrize(
    ("written", "same"),
    [
        ("if n=0 then 1 else n·f(n−1)", "if n == 0 then 1 else n * f(n - 1)"),
        ("if p then a", "if p then a else Ω"),
        ("if p then a else ...", "if p then a else …"),
        ("1 + if p then a else b + 1", "1 + (if p then a else (b + 1))"),
        ("-2 ** 2", "-(2 ** 2)"),
        ("2 ** 3 ** 4 - 1 - 1", "((2 ** (3 ** 4)) - 1) - 1"),
        ("not a == b or c and d", "(not (a == b)) or (c and d)"),
        ("a < b ≤ c", "a < b and b <= c"),
        ("x is not None", "x != None"),
        ("cafe\u0301", "`café`"),
        ("f(1_000, 'a',)", 'f(1000, "a")'),
    ],
)
def test_notation(written, same):
    assert term(written) is term(same)


def test_long_definitions_break_at_their_cases():
    text = """\
def insert(item, xs) =
  if xs == [] then [item]
  else if item <= xs[0] then [item, *xs]
  else [xs[0], *insert(item, xs[1:])]"""
    assert show_definitions(module(text).program.definitions) == text


def test_depth_is_no_obstacle():
    text = "f(" * 20_000 + "1" + ")" * 20_000
    assert term(show(term(text))) is term(text)
    assert brief(term(text), 7) == "f(f(f(…"
    assert problems(f"def f(x) = x def g() = {text} example g() = 1") == []


def test_a_broken_declaration_leaves_the_others_working():
    text = "def a(x) = (x +\ndef b(x) = [x, 'open\ndata T =\ndef c(x) = x + 1 # def d\n"
    assert len(problems(text)) == 3
    assert run(text, "c(1)") == "2"


def test_a_file_over_the_limit_is_refused():
    (located,) = read(" " * (MAX_CHARACTERS + 1))
    assert located.declaration.faults[0].code == "too-large"


FRAGMENTS = (
    "def example trace data import f x T ( ) [ ] { } , = == * - | : if then else Ω 1 'a' ` # \n"
)


@given(st.lists(st.sampled_from(FRAGMENTS.split(" ")) | st.text(max_size=2), max_size=25))
def test_reading_never_fails(fragments):
    text = " ".join(fragments)
    assert all(0 <= f.span.start <= f.span.end <= len(text) for f in findings(text))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n  ", "\n\t"),
    ],
    ids=["crlf", "cr", "bom", "tabs"],
)
def test_files_as_people_save_them(sample, saved):
    text = sample.read_text(encoding="utf-8")
    assert fixed(saved(text)).replace("\t", "  ") == saved(fixed(text)).replace("\t", "  ")


def test_imports_keep_their_own_meanings():
    library = "def step(n) = n + 1 def next(n) = max(step(n), 0) + hook()"
    text = "import 'lib.rps' def step(n) = 100 def max(a, b) = -1 def hook() = 10"
    assert run(text, "(next(1), step(1), max(1, 2))", lib=library) == "(12, 100, -1)"


def test_imports_may_form_a_cycle():
    library = "import 'main.rps' def odd(n) = n != 0 and even(n - 1)"
    assert (
        run("import 'lib.rps' def even(n) = n == 0 or odd(n - 1)", "even(4)", lib=library) == "True"
    )


def test_failed_imports():
    assert problems("import 'lib.rps'") == ["cannot import lib.rps: there is no such file"]
    assert problems("import 'lib.rps'", lib="def f(") == ["lib.rps has a syntax error"]


def test_a_type_error_can_show_a_deeply_nested_type():
    deep = f"{'List[' * 1_500}Int{']' * 1_500}"
    assert problems(f"data D = C({deep})\ndef f(x) = C(1)") == [f"`C` takes ({deep}), not (Int)"]
