"""Extractions that pass review: mypy accepts them, and related classes share a method."""

import subprocess
import sys
from textwrap import dedent, indent

import pytest

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity, apply_edits
from refold.analysis.python.alike import comparison
from refold.analysis.python.context import Context
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold_server.formatter import RUFF
from support import SAVED


def extracted(text, names="fg", **others):
    """The new text, or else the reason why there is none."""
    files = {"m.py": text} | {f"{name}.py": source for name, source in others.items()}
    context = Context(files, "m.py", lambda job: job.run(Budget()), Setting(formatter=RUFF))
    finding, reason = comparison(context, tuple(names), Budget())
    return reason or apply_edits(text, finding.fixes[0].edits)


def pair(template, left, right, top=""):
    """Two functions from one template, in which each `§` is the next of a side's words."""
    functions = []
    for name, words in ("f", left), ("g", right):
        text = dedent(template).lstrip("\n").replace("NAME", name)
        for word in words:
            text = text.replace("§", word, 1)
        functions.append(text)
    return "\n\n".join([*filter(None, [top]), *functions])


BEST = """
    def NAME(xs: list[int]) -> int:
        best = xs[0]
        for x in xs:
            if x § best:
                best = x
        return best
"""
TOTAL = """
    def NAME(xs: list[§]) -> §:
        total = §
        for x in xs:
            if x:
                total = total § x
        return total
"""
GUARDED = """
    def NAME(text: str | None, n: int) -> list[str]:
        §
        found = []
        for word in text.split():
            if len(word) > n:
                found.append(word.§())
        return found
"""
FIELD = """
    def NAME(rows: list[Row]) -> list[object]:
        found: list[object] = []
        for row in rows:
            if row[§]:
                found.append(row)
        return found
"""
GENERATOR = """
    def NAME(*xs: int) -> Iterator[int]:
        for x in xs:
            if x % 2 == §:
                yield x
"""
ROW = "from typing import TypedDict\n\n\nclass Row(TypedDict):\n    a: int\n    b: str\n"
TYPED = {
    "operator": (pair(BEST, "<", ">"), "compare: Callable[[int, Any], bool]) -> int:"),
    "any_result": (
        pair(TOTAL, ["float", "float", "0.0", "+"], ["int", "float", "1.0", "/"]),
        '"float | Any"',
    ),
    "two_results": (
        pair(TOTAL, ["int", "int", "0", "+"], ["str", "str", '""', "+"]),
        "result: str = _f_or_g(",
    ),
    "narrowed_before": (
        pair(GUARDED, ["assert text", "upper"], ["text = text or 'a'", "lower"]),
        "text: Any",
    ),
    "typed_dict": (pair(FIELD, ['"a"'], ['"b"'], ROW), 'rows: list[Row], key: Literal["a", "b"]'),
    "generator": (
        pair(GENERATOR, "0", "1", "from collections.abc import Iterator\n"),
        "xs: tuple[int, ...], expected: int) -> Iterator[int]:",
    ),
    "own_spelling": (
        pair(BEST, "<", ">", "import typing as t\n"),
        "t.Callable[[int, t.Any], bool]",
    ),
    "name_taken": (pair(BEST, "<", ">", "Any = 1\n"), "typing.Any"),
}
METHOD = """
    def NAME(self, limit: Limit) -> int:
        count = 0
        for x in self.§:
            if x § limit:
                count += 1
        return count
"""
BASE = "class Base:\n    def __init__(self) -> None:\n        self.xs = [1, 5, 9]\n"
RELATED = "A.f", "B.g"


def classes(base=BASE, attribute="xs", second="Base"):
    f, g = pair(METHOD, [attribute, "<"], [attribute, ">"]).split("\n\n\n")
    a, b = (f"    ys = (1, 5, 9)\n\n{indent(method.rstrip(), '    ')}\n" for method in (f, g))
    return f"{base}\n\nLimit = int\n\n\nclass A(Base):\n{a}\n\nclass B({second}):\n{b}"


CLASSES = {
    "siblings": classes(),
    "parent_and_child": classes(second="A"),
    "attribute_of_the_subclasses": classes(attribute="ys"),
    "empty_base": classes("class Base:\n    pass\n", "ys"),
    "base_on_one_line": classes("class Base: ...  # to come\n", "ys"),
}
CHAINED = """
    class §:
        def NAME(self, xs: list[int]) -> typing.Self:
            for x in xs:
                if x § 0:
                    print(self, x)
            return self
"""
UNRELATED = pair(CHAINED, ["A", "<"], ["B", ">"], "import typing\n")


@pytest.mark.parametrize("case", TYPED)
def test_the_common_function_is_annotated(case):
    text, expected = TYPED[case]
    new = extracted(text)
    assert expected in new
    exec(new, {})


def test_what_passed_mypy_still_does(tmp_path):
    texts = {case: extracted(text) for case, (text, _) in TYPED.items()}
    texts |= {case: extracted(text, RELATED) for case, text in CLASSES.items()}
    texts["self_outside_a_class"] = extracted(UNRELATED, RELATED)
    for case, text in texts.items():
        (tmp_path / f"case_{case}.py").write_text(text)
    command = [sys.executable, "-m", "mypy", "--strict", "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith("Success"), done.stdout


def test_functions_without_annotations_get_none():
    plain = BEST.replace(": list[int]) -> int", ")")
    assert "def _f_or_g(xs, compare):" in extracted(pair(plain, "<", ">"))


def test_a_test_that_a_lambda_would_lose_is_a_reason():
    template = """
        def NAME(text: str | None, xs: list[int]) -> int:
            total = 0
            for x in xs:
                if text is not None:
                    total += §
            return total
    """
    text = pair(template, ["len(text[1:])"], ["text.count('a') * 2"])
    assert "a type checker would forget" in extracted(text)


def test_a_third_function_calls_an_annotated_helper_only_if_the_types_suit_it():
    new = extracted(pair(BEST, "<", ">"))
    third = dedent(BEST).replace("NAME", "h").replace("§", "!=")
    assert extracted(f"{new}\n{third}", ["_f_or_g", "h"]).endswith("compare=operator.ne)\n")
    assert "may not suit" in extracted(f"{new}\n{third.replace('int', 'str')}", ["_f_or_g", "h"])


@pytest.mark.parametrize("case", CLASSES)
def test_related_classes_share_a_method_of_their_base(case):
    new, names = extracted(CLASSES[case], RELATED), {}
    exec(new, names)
    assert "_f_or_g" in vars(names["A" if case == "parent_and_child" else "Base"])
    assert "_f_or_g" not in names
    assert (names["A"]().f(6), names["B"]().g(6)) == (2, 1)


@pytest.mark.parametrize("saved", ["crlf", "bom", "tabs"])
def test_a_base_in_a_file_as_people_save_it(saved):
    text = CLASSES["siblings"]
    new = extracted(SAVED[saved](text), RELATED)
    assert "self._f_or_g(limit, compare=operator.gt)" in new
    if saved != "tabs":  # which are counted differently towards the width
        assert new == SAVED[saved](extracted(text, RELATED))


def test_the_method_takes_no_name_that_a_subclass_elsewhere_has():
    other = "from m import A\n\n\nclass C(A):\n    def _f_or_g(self): ...\n"
    assert "self._common_f_or_g(" in extracted(CLASSES["siblings"], RELATED, other=other)


@pytest.mark.parametrize("base", ["@registered\n" + BASE, BASE.replace("Base:", "Base(Model):")])
def test_a_base_that_might_notice_a_method_gets_none(base):
    assert "return _f_or_g(self, limit" in extracted(classes(base), RELATED)


def hinted(text, path="m.py"):
    found = analyse({path: text}, path, setting=Setting(formatter=RUFF)).findings
    return [one.message for one in found if one.severity is Severity.HINT]


@pytest.mark.parametrize(
    "header", ["def f(xs):  # refold: ignore", "# refold: ignore\ndef f(xs):"], ids=["on", "above"]
)
def test_a_comment_silences_one_hint(header):
    body = "    if not xs:\n        return 0\n    print(xs)\n    best"
    template = dedent(BEST).replace(": list[int]) -> int", ")").replace("    best", body, 1)
    other = "def NAME(a):\n" + "".join(f"    a.step{n}(§)\n" for n in range(9))
    others = pair(other, "1" * 9, "2" * 9).replace("def f", "def h").replace("def g", "def k")
    text = f"{pair(template, '<', '>')}\n\n{others}"
    assert len(hinted(text)) == 4
    assert hinted(text.replace("def f(xs):", header)) == hinted(others)


def test_a_comment_silences_a_hint_on_definitions():
    text = (
        "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"
        "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n"
    )
    assert len(hinted(text, "m.rps")) == 2
    assert hinted(text + "  # refold: ignore", "m.rps") == []
