"""Small projects print the same after `refold compare --write`, or are left alone with a reason."""

import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest
from click.testing import CliRunner

from refold.analysis.finding import apply_edits
from refold.analysis.python import alike
from refold.analysis.python.context import Context
from refold.analysis.setting import Setting
from refold.jobs import run_now
from refold.refactoring.workspace.catalogue import Cataloguing
from refold_server.cli.main import main
from refold_server.formatter import RUFF

LOOP = """\
def {name}({first}words):
    kept = []
    for word in words:
        if not word:
            continue
        {step}
        kept.append({item})
    return kept

"""
WORDS = "['ab', '', 'c']"


def function(name, item, step="word = word.strip()", first=""):
    return LOOP.format(name=name, item=item, step=step, first=first)


def method(name, item, step="self.seen = word", first="self, ", above=""):
    return indent(above + function(name, item, step, first), "    ")


def two_methods(**how):
    return method("tag_left", "'<' + word", **how) + method("tag_right", "'>' + word", **how)


class Project:
    def __init__(self, files):
        for name, text in {"pyproject.toml": "", **files}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        self.files = files

    def output(self, command):
        command = [sys.executable, "-B", "-S", *command.split()]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def compare(self, arguments, command):
        before = self.output(command)
        arguments = ["compare", *arguments.split(), "--write"]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert self.output(command) == before
        return result, {name: Path(name).read_text(encoding="utf-8") for name in self.files}

    def extracted(self, arguments, command="main.py"):
        """The new texts, as one."""
        result, new = self.compare(arguments, command)
        assert result.exit_code == 0, result.stderr
        assert new != self.files
        return "\n".join(new.values())

    def refusal(self, arguments, command="main.py"):
        result, new = self.compare(arguments, command)
        assert (result.exit_code, new) == (1, self.files)
        return result.stderr


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


TAGS = "lib.py Tagger.tag_left Tagger.tag_right"
USE_TAGS = f"print(Tagger().tag_left({WORDS}), Tagger().tag_right({WORDS}))\n"
AS_FUNCTION = "return _tag(self, words"


def test_a_method_of_the_standard_library_is_not_overridden():
    methods = method("stop_soon", "word + '.'") + method("stop_now", "word + '!'")
    lib = f"import threading\n\n\nclass Job(threading.Thread):\n{methods}"
    user = f"import lib\njob = lib.Job()\njob.start()\njob.join()\nprint(job.stop_now({WORDS}))\n"
    new = Project({"lib.py": lib, "main.py": user}).extracted("lib.py Job.stop_soon Job.stop_now")
    assert "self.__stop(words" in new


@pytest.mark.parametrize(
    ("user", "call"),
    [
        ("class Tagger(lib.Tagger):\n    _tag = None\n", "self.__tag("),
        ("class Tagger(lib.Tagger):\n    __tag = None\n", "self.__common_tag("),
        ("class Tagger:\n    tag_left = lib.Tagger.tag_left\n    tag_right = len\n", AS_FUNCTION),
    ],
    ids=["subclass", "subclass with the same prefix", "borrowed method"],
)
def test_another_class_does_not_hide_the_helper(user, call):
    files = {
        "lib.py": f"class Tagger:\n{two_methods()}",
        "main.py": f"import lib\n{user}{USE_TAGS}",
    }
    assert call in Project(files).extracted(TAGS)


LISTING = "class Listing(type):\n    def __init__(cls, name, bases, space):\n"
LISTING += "        print([key for key in space if 'tag' in key])\n\n\n"
WATCHING = "class Watching:\n    def __getattribute__(self, name):\n        print(name)\n"
WATCHING += "        return object.__getattribute__(self, name)\n\n\n"
SHOWING = "def showing(cls):\n    print(len(vars(cls)))\n    return cls\n\n\n"


@pytest.mark.parametrize(
    "top",
    [
        f"{LISTING}class Tagger(metaclass=Listing):\n",
        f"{WATCHING}class Tagger(Watching):\n",
        f"{SHOWING}@showing\nclass Tagger:\n",
        "from base import Watching\n\n\nclass Tagger(Watching):\n",
    ],
    ids=["metaclass", "__getattribute__", "decorator", "unknown base"],
)
def test_a_class_that_may_notice_a_method_gets_a_function(top):
    files = {"base.py": WATCHING, "lib.py": top + two_methods()}
    files["main.py"] = f"from lib import Tagger\n{USE_TAGS}"
    assert AS_FUNCTION in Project(files).extracted(TAGS)


def test_super_needs_a_method_with_a_prefix_of_its_own():
    base = "class Tagger:\n    def hello(self):\n        pass\n\n\nclass Other(Tagger):\n    pass\n"
    methods = two_methods(step="super().hello()")
    files = {"base.py": base, "main.py": f"from lib import Tagger\n{USE_TAGS}"}
    files["lib.py"] = f"import base\n\n\nclass Tagger(base.Other):\n{methods}"
    assert "self.__tag(" in Project(files).extracted(TAGS)
    files["lib.py"] = f"from base import Tagger as Base\n\n\nclass Tagger(Base):\n{methods}"
    assert "cannot safely share a method" in Project(files).refusal(TAGS)


@pytest.mark.parametrize(
    "line",
    [
        f"FIRST = tag_left(0, {WORDS})",
        f"alias = tag_left\n    FIRST = alias(0, {WORDS})",
        f"TABLE = {{'a': tag_right}}\n    FIRST = TABLE['a'](0, {WORDS})",
        f"def later(self, first=tag_left(0, {WORDS})):\n        pass",
    ],
)
def test_a_function_that_the_class_body_calls_is_no_method(line):
    lib = f"class Tagger:\n{two_methods(step='print(self is None)')}    {line}\n"
    files = {"lib.py": lib, "main.py": f"from lib import Tagger\n{USE_TAGS}"}
    assert AS_FUNCTION in Project(files).extracted(TAGS)


def test_an_alias_or_a_property_leaves_it_a_method():
    lib = f"class Tagger:\n{two_methods()}    alias = tag_left\n    right = property(tag_right)\n"
    files = {"lib.py": lib, "main.py": f"from lib import Tagger\n{USE_TAGS}"}
    assert "self.__tag(" in Project(files).extracted(TAGS)


def test_a_decorator_may_change_the_first_argument():
    lib = "on_class = classmethod\n\n\nclass Tagger:\n" + two_methods(above="@on_class\n")
    files = {"lib.py": lib, "main.py": f"from lib import Tagger\n{USE_TAGS}"}
    assert AS_FUNCTION in Project(files).extracted(TAGS)


def test_a_method_that_a_subclass_can_override_is_not_reused():
    general = method("_tag", "mark + word", first="self, ").replace("words):", "words, mark):")
    lib = f"class Tagger:\n{general}{method('tag_right', repr('>') + ' + word')}"
    user = "import lib\nclass Quiet(lib.Tagger):\n    def _tag(self, words, mark):\n        pass\n"
    files = {"lib.py": lib, "main.py": f"{user}print(Quiet().tag_right({WORDS}))\n"}
    assert "self._tag(" not in Project(files).extracted("lib.py Tagger._tag Tagger.tag_right")


DEFINITIONS = "def first(word):\n    return 1\n\n\ndef second(word):\n    return 2\n\n\n"


@pytest.mark.parametrize(
    ("top", "item", "change"),
    [
        ("first = 1\nsecond = 2\n", "{}", "setattr(lib, 'fir' + 'st', lib.first + 1)"),
        ("from values import first, second\n", "{}", "lib.first += 1"),
        ("from values import *\n", "{}", "lib.first += 1"),
        ("class K:\n    FIRST = 1\n    SECOND = 2\n", "K.{}", "setattr(lib.K, 'first'.upper(), 5)"),
        (DEFINITIONS, "{}(word)", "lib.first = len"),
        (DEFINITIONS, "{}(word)", "lib.first: object = len"),
        (DEFINITIONS, "{}(word)", "lib.first, lib.second = lib.second, lib.first"),
        (DEFINITIONS, "{}(word)", "setattr(lib, 'first', len)"),
        (
            DEFINITIONS + "def put(k, v):\n    globals()[k] = v\n",
            "{}(word)",
            "lib.put('first', len)",
        ),
    ],
)
def test_a_global_that_a_callee_changes_is_read_each_time(top, item, change):
    lib = top
    for name in "first", "second":
        used = item.format(name.upper() if item.startswith("K") else name)
        lib += function(f"get_{name}", used, "hook()", first="hook, ")
    user = f"import lib\ndef hook():\n    {change}\nprint(lib.get_first(hook, {WORDS}))\n"
    files = {"lib.py": lib, "values.py": "first, second = 1, 2\n", "main.py": user}
    assert "=lambda" in Project(files).extracted("lib.py get_first get_second")


def test_a_function_that_nothing_rebinds_is_passed_as_it_is():
    lib = DEFINITIONS + function("f", "first(word)") + function("g", "second(word)")
    files = {"lib.py": lib, "main.py": f"import lib\nprint(lib.f({WORDS}), lib.g({WORDS}))\n"}
    assert "=first)" in Project(files).extracted("lib.py f g")


def test_the_editor_learns_from_its_catalogue_what_other_files_rebind():
    lib = DEFINITIONS + function("f", "first(word)") + function("g", "second(word)")

    def offered(other):
        catalogue = alike.catalogue_of([("other.py", "lib.first = len\n")])
        catalogue.put("other.py", run_now(Cataloguing((("other.py", other),))).cards[0][1])
        context = Context(
            {"lib.py": lib}, "lib.py", run_now, Setting(functions=lambda: catalogue, formatter=RUFF)
        )
        return apply_edits(lib, next(alike.findings(context)).fixes[0].edits)

    assert "=lambda" in offered("lib.first = abs\n")
    assert "=first)" in offered("typed: lib.first = None\n")


def test_a_method_that_a_subclass_rebinds_is_looked_up_each_time():
    plain = "    def hook(self):\n        pass\n\n" + indent(DEFINITIONS, "    ")
    lib = "class Tagger:\n" + plain.replace("(word)", "(self, word)")
    lib += method("tag_left", "self.first(word)", "self.hook()")
    lib += method("tag_right", "self.second(word)", "self.hook()")
    user = "import lib\nclass Tagger(lib.Tagger):\n    def hook(self):\n        self.first = len\n"
    assert "=lambda" in Project({"lib.py": lib, "main.py": user + USE_TAGS}).extracted(TAGS)


def test_a_star_import_keeps_its_operator():
    lib = "from values import *\n" + function("f", "len(word) + 2") + function("g", "len(word) - 2")
    files = {"lib.py": lib, "values.py": "operator = 'Ann'\n"}
    files["main.py"] = f"import lib\nprint(lib.f({WORDS}), lib.g({WORDS}), lib.operator)\n"
    assert "import operator as _operator" in Project(files).extracted("lib.py f g")


ACROSS = "app/one.py f app/two.py:g"
ONE = "def shout(word):\n    return word.upper()\n\n\n" + function("f", "shout(word) + '.'")
TWO = function("g", "shout(word) + '!'")


def package(one, two, user):
    return {"app/__init__.py": "", "app/one.py": one, "app/two.py": two, "main.py": user}


@pytest.mark.parametrize(
    "user",
    [
        f"from app.two import g, shout\nprint(g({WORDS}), shout('a'))\n",
        "from unittest.mock import patch\nfrom app import one, two\n"
        f"with patch('app.two.shout', str.title):\n    print(one.f({WORDS}), two.g({WORDS}))\n",
        "from unittest.mock import patch\nfrom app import one, two\n"
        f"with patch('app.one.shout', str.title):\n    print(one.f({WORDS}), two.g({WORDS}))\n",
    ],
    ids=["imported by a third", "patched in the guest", "patched at home"],
)
def test_each_file_passes_its_own_globals(user):
    new = Project(package(ONE, f"from app.one import shout\n\n\n{TWO}", user)).extracted(ACROSS)
    assert new.count("shout=shout") == 2


def test_a_patched_print_stays_patched():
    one, two = function("f", "1", "print(word)"), function("g", "2", "print(word)")
    user = "from unittest.mock import patch\nfrom app import two\n"
    user += f"with patch('app.two.print'):\n    two.g({WORDS})\n"
    assert "print=print" in Project(package(one, two, user)).extracted(ACROSS)


def test_a_recursion_passes_the_globals_on():
    walk = "import math\n\n\ndef {0}(x):\n    if x < 2:\n        return {1}\n"
    walk += "    y = math.floor(x / 2)\n    return [y, {0}(y)]\n"
    user = "from app import one, two\nprint(one.f(9), two.g(9))\n"
    new = Project(package(walk.format("f", 0), walk.format("g", 1), user)).extracted(ACROSS)
    assert ", math)]" in new


@pytest.mark.parametrize(
    ("end", "others", "command"),
    [
        ("print({}([]))\n", {}, "app/two.py"),
        ("if '__main__' == __name__:\n    print({}([]))\n", {}, "app/two.py"),
        ("def h():\n    '''\n    >>> {}([])\n    []\n    '''\n", {}, "-m doctest app/two.py"),
        ("", {"app/run.py": "import one, two\nprint(two.g([]))\n"}, "app/run.py"),
    ],
    ids=["script", "main guard", "doctest", "imported by a script beside it"],
)
def test_a_file_that_runs_outside_its_package_gets_no_relative_import(end, others, command):
    one, two = function("f", "1") + end.format("f"), function("g", "2") + end.format("g")
    project = Project(package(one, two, "") | others)
    assert "an import between the files might fail" in project.refusal(ACROSS, command)


def test_a_package_without_an_init_file_gets_no_import_by_a_bare_name():
    guard = "if __name__ == '__main__':\n    pass\n"
    files = {"app/one.py": function("f", "1") + guard, "app/two.py": function("g", "2") + guard}
    files["main.py"] = "from app import (\n    one,\n    two,\n)\nprint(two.g(['a']))\n"
    assert "an import between the files might fail" in Project(files).refusal(ACROSS)


@pytest.mark.parametrize(
    "cycle",
    [
        "try:\n    from app import two\nexcept OSError:\n    pass\n",
        "import importlib\nimportlib.import_module('app.two')\n",
        "def load():\n    import app.two\nload()\n",
    ],
)
def test_no_import_asks_for_the_helper_before_it_is_defined(cycle):
    one = f"EARLY = 1\n{cycle}" + function("f", "1")
    two = "from app.one import EARLY\n" + function("g", "2")
    project = Project(package(one, two, "import app.one\n"))
    assert "an import between the files might fail" in project.refusal(ACROSS)


def test_a_module_named_like_a_standard_one_makes_no_cycle():
    files = {"lib.py": "import sched\n" + function("f", "1"), "main.py": "import lib\n"}
    files["sched.py"] = "print('own')\n" + function("g", "2")
    assert "might fail" in Project(files).refusal("lib.py f sched.py:g")


def test_an_initial_value_alone_is_not_extracted():
    stream = (
        "async def {}(xs):\n    n = 0\n    seen = []\n    async for x in xs:\n        yield {}\n"
    )
    lib = stream.format("f", "x + n") + stream.format("g", "x - n")
    assert "asynchronous generator" in Project({"main.py": lib}).refusal("main.py f g")


def test_a_variable_that_prints_its_name_is_not_renamed():
    other = function("g", "word", "word = word.strip()\n        print(f'{word=}')")
    other = other.replace("word", "term")
    user = function("f", "word") + other + f"g({WORDS})\n"
    Project({"main.py": user}).compare("main.py f g", "main.py")
    assert "{term=}" in Path("main.py").read_text()


@pytest.mark.parametrize(
    ("step", "item", "use"),
    [
        ("word = word.strip()", "lambda {0}: {0} + word", "[0](right='x')"),
        ("def {0}():\n            return word", "{0}", "[0].__name__"),
    ],
)
def test_a_function_that_is_handed_out_keeps_its_names(step, item, use):
    both = [function(f"get_{n}", item.format(n), step.format(n)) for n in ("left", "right")]
    project = Project({"main.py": "".join(both) + f"print(get_right({WORDS}){use})\n"})
    result, new = project.compare("main.py get_left get_right", "main.py")
    assert (result.exit_code == 0) == (new != project.files)


def test_a_context_manager_may_leave_a_variable_unset():
    quiet = "from contextlib import suppress\nquietly = suppress(ValueError)\n"
    step = "with quietly:\n            n = int(word)"
    both = function("f", "word.isdigit() and n", step) + function(
        "g", "word.isdigit() and n > 1", step
    )
    project = Project({"main.py": f"{quiet}{both}print(f({WORDS}), g({WORDS}))\n"})
    result, new = project.compare("main.py f g", "main.py")
    assert (result.exit_code == 0) == (new != project.files)


def test_a_file_that_would_not_compile_is_not_written():
    files = {"lib.py": function("f", "1") + function("g", "2") + "break\n", "main.py": ""}
    assert "lib.py would not compile: 'break' outside loop" in Project(files).refusal("lib.py f g")


def test_a_compiled_function_gets_no_plain_helper():
    both = "".join(f"@numba.njit(cache=True)\n{function(name, repr(name))}" for name in "fg")
    files = {"lib.py": f"import numba\n{both}", "main.py": ""}
    assert "f is compiled by its decorator" in Project(files).refusal("lib.py f g")
