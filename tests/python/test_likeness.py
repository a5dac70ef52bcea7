"""Hints on analogous functions, and what the refactoring writes or declines to write."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest
from click.testing import CliRunner

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity, apply_edits
from refold.analysis.setting import Setting
from refold_server.cli.main import main
from refold_server.formatter import RUFF
from sessions import session
from support import ROOT, SAVED

SAMPLE = (ROOT / "samples/python/alike.py").read_text(encoding="utf-8")
LOOP = """\
def {name}(rows, limit{more}):
    found = []
    for row in rows:
        if row is None:
            continue
        for cell in row:
            if {test}:{remark}
                found.append(cell)
    return found
"""


def loop(name, test="cell < limit", remark="", more=""):
    return LOOP.format(name=name, test=test, remark=remark, more=more)


def module(*parts):
    return "\n\n".join(parts)


def methods(*parts):
    return "class C:\n" + indent("\n".join(parts), "    ").replace("rows", "self")


def hints(text):
    found = analyse({"m.py": text}, "m.py", setting=Setting(formatter=RUFF)).findings
    return [finding for finding in found if finding.severity is Severity.HINT]


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments, **files):
        for name, text in files.items():
            Path(f"{name}.py").write_bytes(text.encode())
        return CliRunner().invoke(main, ["compare", *arguments], catch_exceptions=False)

    return call


@pytest.fixture
def extract(compare):
    """Gives the new text, or the message if there is none."""

    def call(text, *names):
        result = compare("m.py", *(names or "fg"), "--write", m=text)
        new = Path("m.py").read_bytes().decode()
        assert (new == text) == (result.exit_code == 1)
        return result.stderr if result.exit_code else new

    return call


@pytest.mark.parametrize(
    ("test", "passed"),
    [
        ("cell >= limit", "compare=operator.ge"),
        ("limit < cell", "lambda cell: limit < cell"),
        ("abs(cell) < limit", "transform=abs"),
        ("cell < 10", "=10"),
    ],
)
def test_a_hint_despite_a_difference(test, passed):
    text = module(loop("f"), loop("g", test))
    ours, theirs = hints(text)
    assert (ours.message, theirs.message) == ("f is analogous to g", "g is analogous to f")
    assert ours.fixes == theirs.fixes
    assert passed in apply_edits(text, ours.fixes[0].edits)


def test_tests_and_unlike_functions_get_no_hint():
    assert not hints(module(loop("test_f"), loop("test_g", "cell > limit")))
    assert not hints(module(loop("f"), SAMPLE.partition("def dearest")[0]))


@pytest.mark.parametrize(
    "saved",
    [
        *SAVED.values(),
        lambda text: text.replace("found", "déjà").replace("small", "😀"),
        lambda text: text.rstrip(),
    ],
    ids=[*SAVED, "accents", "no last line break"],
)
def test_a_file_as_people_save_it(extract, saved):
    text = module(loop("f", remark="  # small"), loop("g", "cell > limit"))
    assert extract(saved(text)) == saved(extract(text))


def test_the_comments_of_both_are_kept(extract):
    new = extract(module(loop("f", remark="  # small one"), loop("g", "cell > limit", "  # small")))
    assert "# small one\n" in new
    assert "# small\n" in new


def test_a_third_function_calls_the_helper_that_there_is(extract):
    new = extract(module(loop("f"), loop("g", "cell > limit"), loop("h", "cell == limit")))
    (fix,) = hints(new)[0].fixes
    assert fix.title == "Rewrite h to call _f_or_g"
    new = apply_edits(new, fix.edits)
    assert new.endswith("    return _f_or_g(rows, limit, compare=operator.eq)\n")
    assert new.count("def ") == 4


@pytest.mark.parametrize(
    "helper",
    [
        loop("_f", "cell < bound", more=", bound").replace("row is None", "row is bound"),
        loop("_f", "cell < bound", more=", bound").replace("limit, bound", "bound, limit"),
        "@logged\n" + loop("_f", "cell < bound", more=", bound"),
        "async " + loop("_f", "cell < bound", more=", bound"),
    ],
)
def test_a_helper_that_does_something_else_is_not_called(extract, helper):
    assert "return _f(" not in extract(module(helper, loop("g", "cell < 3")), "_f", "g")


def test_methods_get_a_method(extract):
    new = extract(methods(loop("f"), loop("g", "cell > limit")), "C.f", "C.g")
    assert "        return self.__f_or_g(limit, compare=operator.lt)\n" in new


@pytest.mark.parametrize("use", ["    h = swapped(f)\n", "C.f([], 1)\n"])
def test_a_method_that_is_lent_to_other_objects_gets_a_function(extract, use):
    new = extract(methods(loop("f"), loop("g", "cell > limit")) + use, "C.f", "C.g")
    assert "        return _f_or_g(self, limit, compare=operator.lt)\n" in new


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (module(loop("f"), loop("g", remark="  # pragma: no branch")), "would lose its place"),
        (module(loop("f", "cell < x", "  # noqa: F821"), loop("g")), "`# noqa`"),
        (module(loop("f"), loop("g", "cell in locals()")), "looks at its own variables"),
        (module(loop("f"), loop("g"), loop("_a"), loop("_b"), "del _a, _b\n"), "a new name"),
        (module(loop("f"), "def g(:\n"), "m.py:12: invalid syntax"),
        (module(loop("f"), loop("gg")), "there is no function g; did you mean gg?"),
    ],
)
def test_a_refusal_says_why(extract, text, reason):
    assert reason in extract(text)


def test_a_folder_is_listed_with_each_pair_once(compare):
    listed = compare(".", "--json", a=SAMPLE).stdout.splitlines()
    assert [json.loads(line)["message"] for line in listed] == ["cheapest is analogous to dearest"]
    assert "factorial resembles negative_sum" in compare(".", "--weak").stdout
    assert "Anti-instance" in compare(".", "--explain").stdout


def test_a_hint_across_files(compare):
    def longer(text):
        return text.replace("    return", "    found.sort()\n    print(found)\n" * 2 + "    return")

    result = compare(".", a=longer(loop("f")), b=longer(loop("g", "cell > limit")))
    assert "a.py:1:5: hint: f is analogous to g in b.py" in result.stdout
    quiet, asked = (CliRunner().invoke(main, ["check", ".", *flag]) for flag in ([], ["--hints"]))
    assert (quiet.stdout, asked.exit_code) == ("", 0)
    assert "b.py:1:5: hint: g is analogous to f in a.py" in asked.stdout


def uses(name, *remainder):
    return loop(name, *remainder).replace("append(cell)", "append(math.floor(cell))")


def crossed(compare, a, b, **others):
    result = compare("a.py", "f", "b.py:g", "--write", a=a, b=b, **others)
    new = [Path(f"{name}.py").read_bytes().decode() for name in "ab"]
    assert (new == [a, b]) == (result.exit_code == 1)
    return result.stderr if result.exit_code else new


def test_an_extraction_across_files_passes_the_imports_of_each(compare):
    a = module("import math\n", uses("f"))
    b = module("import math\nimport os\n", uses("g", "cell > limit"), "HERE = os.getcwd()\n")
    ours, theirs = crossed(compare, a, b.replace("\n", "\r\n"))
    assert ours.startswith("import math\nimport operator\n\n\ndef _f_or_g(")
    assert theirs.startswith("import math\r\nimport operator\r\nimport os\r\n\r\nfrom a import _f")
    assert "_f_or_g(rows, limit, compare=operator.gt, math=math)\r\n" in theirs
    code = "import a, b; print(a.f([[1.5, 3.5]], 2), b.g([[1.5, 3.5]], 2))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[1] [3]\n"


@pytest.mark.parametrize(
    ("a", "b", "others", "first_line"),
    [
        ("", "", {}, "from a import _f_or_g"),
        ("", "", {"__init__": ""}, "from .a import _f_or_g"),
        ("print(1)\n", "from a import f\n", {}, "from a import _f_or_g, f"),
        ("print(1)\n", "", {}, "from b import _g_or_f"),
        ("from b import g\n", "", {}, "from b import _g_or_f, g"),
    ],
)
def test_the_file_that_is_safe_to_import_gets_the_scheme(compare, a, b, others, first_line):
    new = crossed(compare, a + loop("f"), b + loop("g", "cell < 3"), **others)
    assert first_line in [text.partition("\n")[0] for text in new]


@pytest.mark.parametrize(
    ("top", "test", "reason"),
    [
        ("print(1)\n", "cell", "have side effects"),
        ("import numpy\n", "cell", "have side effects"),
        ("", "cell == __name__", "__name__ may not mean the same"),
        ("", "cell in globals()", "globals may not mean the same"),
    ],
)
def test_code_that_is_tied_to_its_file_stays_there(compare, top, test, reason):
    assert reason in crossed(compare, top + loop("f", test), top + loop("g", test))


@pytest.mark.asyncio
async def test_the_editor_also_edits_a_file_that_is_not_open(tmp_path):
    longer = "    found.sort()\n    print(found)\n" * 2 + "    return"
    a, b = (text.replace("    return", longer) for text in (loop("f"), loop("g", "cell > limit")))
    (guest := tmp_path / "b.py").write_text(b)
    async with session(tmp_path) as editor:
        editor.type(uri := (tmp_path / "a.py").as_uri(), a)
        (hint,) = await editor.diagnostics(uri, ["common-scheme"], ["f is analogous to g in b.py"])
        (action,) = await editor.actions(uri, hint.range)
    edits = {c.text_document.uri: str(c.edits) for c in action.edit.document_changes}
    assert "def _f_or_g(" in edits[uri]
    assert "from a import _f_or_g" in edits[guest.as_uri()]


def test_globals_of_one_name_in_two_files_are_passed(compare):
    _, new = crossed(compare, *(f"N = {ord(name)}\n" + loop(name, "cell < N") for name in "fg"))
    assert "=lambda: N)" in new


def test_definitions_that_call_a_scheme_are_remembered_below_it(compare):
    Path("a.rps").write_text(
        "def fac(n) = if n == 0 then 1 else n * fac(n - 1)\n"
        "def nsum(n) = if n == 0 then 0 else nsum(n - 1) - n\n"
    )
    compare("a.rps", "fac", "nsum", "--write")
    with Path("a.rps").open("a") as file:
        file.write("def odd(n) = fac_nsum(fac_f, 1, n + 1)\n")
    listed = CliRunner().invoke(main, ["memory"]).stdout
    assert "\nfac_nsum  a.rps\n  fac  a.rps\n  nsum  a.rps\n" in listed
    assert "\nodd  a.rps\n" in listed
