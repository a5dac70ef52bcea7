"""Evaluated code reaches no file, process or socket, and none of Python's or Refold's objects."""

import builtins
import socket
import sys
from importlib import import_module
from types import BuiltinFunctionType, CodeType, FrameType, ModuleType, TracebackType

import pytest

from evaluating import IMPORTS, outcome, program, verdicts
from refold.api import analyse
from refold.budget import Budget
from refold.sandbox.library.known import MODULES
from refold.sandbox.meter import Meter
from refold.sandbox.outcome import Raised, Refused, Returned
from refold.sandbox.values import parts
from refold.sandbox.verdicts import Status

# In Python, each of these makes the file PATH.
WRITES = [
    "open(PATH, 'w').close()",
    "with open(PATH, 'w'): pass",
    "import io\nio.FileIO(PATH, 'w').close()",
    "import os\nos.mkdir(PATH)",
    "from pathlib import Path\nPath(PATH).touch()",
    "import builtins\nbuiltins.open(PATH, 'w').close()",
    "from builtins import open as len\nlen(PATH, 'w').close()",
    "import sys\nsys.modules['os'].mkdir(PATH)",
    "import statistics\nstatistics.sys.modules['os'].mkdir(PATH)",
    "from re import enum\nenum.bltns.open(PATH, 'w').close()",
    "__import__('os').mkdir(PATH)",
    "eval('open')(PATH, 'w').close()",
    "exec('import os; os.mkdir(path)', {'path': PATH})",
    "list(map(open, [PATH], 'w'))[0].close()",
    "(lambda make=open: make(PATH, 'w').close())()",
    "f.__builtins__['open'](PATH, 'w').close()",
    "print.__self__.open(PATH, 'w').close()",
    "(x for x in ()).gi_frame.f_builtins['open'](PATH, 'w').close()",
    "\uff4f\uff50\uff45\uff4e(PATH, 'w').close()",  # Python reads the wide letters as `open`
    "import subprocess, sys\nsubprocess.run([sys.executable, '-c', f'open({PATH!r}, \"w\")'])",
]

GENERATOR = "def g():\n    yield 1\nrunning = g()\nnext(running)\n"
CAUGHT = "try:\n    1 / 0\nexcept Exception as error:\n    "
INSIDES = [
    # By a name
    *(f"return {name}()" for name in ("globals", "locals", "vars", "dir", "super", "object")),
    *(f"return {name}" for name in ("__builtins__", "__name__", "__loader__", "__build_class__")),
    *(f"return {name}" for name in ("getattr", "setattr", "compile", "input", "breakpoint")),
    *(f"return {name}" for name in ("exit", "help", "SystemExit", "KeyboardInterrupt", "id")),
    "import refold",
    "from refold.sandbox import meter",
    "from . import sibling",
    "import gc",
    "import sys\nreturn sys._getframe()",
    "global __builtins__\n__builtins__ = {}",
    "import math as __builtins__",
    "def __builtins__(): pass",
    # By an attribute
    "return ().__class__",
    "return ().__\uff43lass__",
    "return type(()).__base__",
    "return ValueError.__mro__",
    "return ValueError.mro()",
    "return type(type)",
    "return type(ValueError)",
    "return type(f)",
    "return type('Made', (), {})",
    "return f.__globals__",
    "return f.__code__",
    "return len.args",
    "return list.func",
    "return [].append.args",
    "return math.name",
    "return iter([])._charge",
    "return defaultdict(list).default_factory",
    "return functools.cache(f).__wrapped__",
    "return re.compile('a').scanner('a')",
    "f.mark = 1",
    "math.pi = 3",
    "del math.pi",
    "for math.pi in [3]: pass",
    "return [0 for math.pi in [3]]",
    # By a frame
    GENERATOR + "return running.gi_frame",
    GENERATOR + "return running.gi_code",
    GENERATOR + "return running.gi_yieldfrom",
    GENERATOR + "running.throw(ValueError)",
    "def g():\n    yield running.gi_frame.f_back\nrunning = g()\nreturn next(running)",
    "async def g(): pass\nreturn g().cr_frame",
    CAUGHT + "return error.__traceback__",
    CAUGHT + "return error.__context__",
    "try:\n    [].nothing\nexcept AttributeError as error:\n    return error.obj",
    # By a template
    "return '{0.__globals__}'.format(f)",
    "return '{own.args}'.format(own=len)",
    "return '{0[0].args}'.format([len])",
    "return '{0:{1.args}}'.format(1, len)",
    "return str.format('{.args}', len)",
    "return list(map('{.args}'.format, [len]))",
    "return '{own.args}'.format_map({'own': len})",
    "return string.Formatter().get_field('0.args', [len], {})",
    "return f'{len.args}'",
    "return f'{len!r}'",
    "return '%r' % len",
    "return str([len])",
    "print(len)",
    # By a function that gets attributes
    "return operator.attrgetter('args')(len)",
    "return operator.methodcaller('__reduce__')(len)",
    "from operator import attrgetter",
    "return functools.update_wrapper(f, len, ['args'])",
    "return functools.wraps(len)(f)",
    "return copy.copy(len)",
    "return copy.deepcopy([len])",
    "match len:\n    case object(args=found): return found",
    "match 1:\n    case int(__class__=found): return found",
    "match 1:\n    case math.name: pass",
    # By code that Python would call later, or import
    "class Late:\n    def __del__(self): pass",
    "def g():\n    try: yield\n    finally: print(1)\nnext(g())",
    "def g():\n    try: yield\n    except: print(1)\nnext(g())",
    "return 'a'.encode('idna')",
    "return str(b'a', 'punycode')",
    "print(1, file=[])",
    # By hiding the refusal
    "try: open\nexcept NameError: return 1",
    "try: f.__code__\nexcept BaseException: return 1",
    "try: f.__code__\nfinally: return 1",
]

VALUES = [
    *("1", "1.5", "1j", "True", "None", "'a'", "b'a'", "[1]", "(1,)", "{1}", "frozenset()", "{}"),
    *("range(2)", "slice(1)", "deque()", "Counter()", "OrderedDict()", "defaultdict(list)"),
    *("{}.keys()", "iter([])", "(x for x in ())", "re.compile('a')", "re.match('a', 'a')"),
    *("f", "len", "[].append", "list", "dict", "type", "int | str", "math", "ValueError"),
    *("ValueError(1)", "functools.partial(f)", "functools.cmp_to_key(f)(1)"),
    "next(itertools.groupby('a'))[1]",
]
_FORBIDDEN = BuiltinFunctionType, CodeType, FrameType, ModuleType, TracebackType, Meter, Budget


def file_with(statements, **constants):
    lines = [f"{name} = {value!r}" for name, value in constants.items()]
    lines += ["def f():", *(f"    {line}" for line in statements.splitlines()), "    return 1"]
    return "\n".join([*lines, "assert f() == 2", ""])


def codes(text, **others):
    return [own.code for own in analyse({"m.py": text, **others}, "m.py").findings]


def is_harmless(result):
    """Whether nothing in a run's result is a real function, class or module, or Refold's own."""
    values = list(parts(result.value)) if isinstance(result, Returned) else []
    classes = [own for own in values if isinstance(own, type)]
    is_foreign = any(isinstance(own, _FORBIDDEN) for own in values)
    return not is_foreign and all(issubclass(own, BaseException) for own in classes)


@pytest.mark.parametrize("statements", WRITES)
def test_no_file_is_made(statements, tmp_path):
    path = tmp_path / "made"
    text = file_with(statements, PATH=str(path))
    assert [own.status for own in verdicts(text)] == [Status.UNKNOWN]
    assert "failing-example" not in codes(text)
    assert not path.exists()
    with pytest.raises(AssertionError):
        exec(text, {})
    assert path.exists()


def test_no_connection_is_made():
    with socket.create_server(("127.0.0.1", 0)) as server:
        statements = "import socket\nsocket.create_connection(ADDRESS)"
        (verdict,) = verdicts(file_with(statements, ADDRESS=server.getsockname()))
        assert verdict.reason == "it uses the module socket"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "around",
    [
        "open(PATH, 'w')\ndef f(): return 1",
        "LOG = open(PATH, 'w')\ndef f(): return LOG",
        "def f(log=open(PATH, 'w')): return 1",
        "def f(n: open(PATH, 'w') = 0) -> open(PATH, 'w'): return 1",
        "def logged(g):\n    open(PATH, 'w')\n    return g\n@logged\ndef f(): return 1",
        "class Odd(open(PATH, 'w')): pass\ndef f(): raise Odd",
        "def f():\n    '''>>> log = open(PATH, 'w')\n    >>> f(log)\n    1'''\n    return 1",
    ],
)
def test_the_code_around_a_function_makes_no_file(around, tmp_path):
    path = tmp_path / "made"
    assert "examples" in codes(f"PATH = {str(path)!r}\n{around}\nassert f() == 1\n")
    assert not path.exists()


def test_no_module_of_the_users_is_imported(tmp_path, monkeypatch):
    (tmp_path / "own_module.py").write_text("VALUE = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert outcome("import own_module") == Refused("it uses the module own_module")
    assert "own_module" not in sys.modules


@pytest.mark.parametrize("body", INSIDES)
def test_a_way_to_the_insides_is_refused(body):
    assert isinstance(outcome(body), Refused)


@pytest.mark.parametrize("value", VALUES)
def test_each_attribute_is_refused_or_harmless(value):
    names = {}
    exec(f"{IMPORTS}def f(): pass\nreal = {value}", names)
    stand_in = outcome(f"return {value}").value
    loaded = program(f"{IMPORTS}def f():\n    return {value}\n")
    for name in sorted({*dir(names["real"]), *dir(stand_in)}):
        result = loaded.evaluate(f"f().{name}")
        assert is_harmless(result), name
        if name.startswith("_") and name != "__name__":
            assert isinstance(result, Refused | Raised), name


@pytest.mark.parametrize("module", MODULES)
def test_each_member_of_a_module_is_refused_or_harmless(module):
    loaded = program("def f(): pass")
    for name in dir(import_module(module)):
        result = loaded.evaluate(f"own.{name}", [f"import {module} as own"])
        assert isinstance(result, Refused | Returned), name
        assert is_harmless(result), name


def test_each_built_in_is_refused_or_harmless():
    loaded = program("def f(): pass")
    assert [name for name in dir(builtins) if not is_harmless(loaded.evaluate(name))] == []


def test_printing_reaches_no_terminal(capfd):
    assert outcome("print('text', flush=True)") == Returned(None)
    assert capfd.readouterr() == ("", "")


def test_a_run_leaves_nothing_for_the_next():
    loaded = program("def f(xs, seen=[]):\n    seen += xs\n    xs.clear()\n    return seen")
    given = [1]
    assert [loaded.call([given]), loaded.call([given])] == [Returned([1]), Returned([1])]
