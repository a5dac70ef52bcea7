"""Code that would take very long, fill the memory or overflow the C stack runs out of steps.

Each group runs in a process of its own, with a cap on its memory.
"""

import gc
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

from evaluating import outcome, program, verdicts, with_body
from refold.budget import Budget, Exhausted
from refold.sandbox.evaluator import STEPS
from refold.sandbox.outcome import OutOfSteps, Raised, Refused, Returned

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

MEGABYTES = 300
SHARED = "t = ()\nfor _ in range(60):\n    t = t, t\n"
"""A small value that takes 2**60 steps to hash, compare or print."""

LOOPS = [
    "while True: pass",
    "return f()",
    "return sum(itertools.count())",
    "return list(itertools.repeat(0))",
    "return any(iter(int, 1))",
    "return 0.5 in range(10**15)",
    "return -1 in itertools.count()",
    "return max(range(10**15))",
    "a, *b = range(10**15)",
    "return [*range(10**15)]",
    "xs = [1]\nxs[:] = range(10**15)",
    "xs = [1]\nxs += range(10**15)",
    "xs = [1]\nxs.extend(iter(xs))",
    "match range(10**15):\n    case [*xs]: pass",
    "return deque(itertools.cycle([1]), 0)",
    "return next(filter(None, itertools.repeat(0)))",
    "return next(itertools.islice(itertools.count(), 10**15, None))",
    "return next(itertools.chain.from_iterable(itertools.repeat([])))",
    "return len(list(itertools.permutations(range(20))))",
    "return next(itertools.product([0], repeat=10**10))",
    "return list(Counter(a=10**15).elements())",
    "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
    "while True:\n    try:\n        while True: pass\n    finally: continue",
    "def g():\n    try: g()\n    except RecursionError: g()\ng()",
    "def g():\n    try: g()\n    finally: g()\ng()",
]
NUMBERS = [
    "return 9**9**9",
    "return pow(9, 9**9)",
    "return 1 << 10**11",
    "n = 3\nwhile True: n *= n",
    "return pow(3, 2**40000, 2**40000 + 1)",
    "return math.factorial(10**8)",
    "return math.comb(10**9, 10**8)",
    "return math.prod(range(1, 10**5))",
    "return math.lcm(*range(1, 10**5))",
    "return round(1, -10**9)",
    "return (1).to_bytes(10**11)",
    "n = 2**40000\nreturn list(range(n, n + 300_000))",
    "return list(enumerate([0] * 150_000, 2**40000))",
    "n = 2**40000\nreturn [divmod(n, 3) for _ in range(10**6)]",
]
TEXTS = [
    "return 'a' * 10**11",
    "s = 'a'\nwhile True: s += s",
    "return bytes(10**11)",
    "return 'a'.center(10**11)",
    "return f'{1:{10**11}}'",
    "return format(1.0, '.999999999f')",
    "return '{:{}}'.format(1, 10**9)",
    "return '%*d' % (10**9, 1)",
    "return '%(a)s' * 10**5 % {'a': 'x' * 10**6}",
    "s = 'a' * 10**6\nreturn s.replace('', s)",
    "s = 'a' * 10**5\nreturn s.join(s)",
    "s = 'a' * 10**6\nreturn s.translate({97: s})",
    "s = 'a' * 10**6\nprint(*range(10**5), sep=s)",
    "s = 'a' * 10**6\nreturn (s + s).rfind('ab' + s)",
    "s = 'a' * 10**6\nreturn (s + s).rsplit('ab' + s)",
    "return re.match('(a+)+b', 'a' * 50)",
    "return re.search('a*a*a*b', 'a' * 5000)",
    "return re.compile('(?:){4000000000}').match('')",
    "return [re.compile('[\\0-\\uffff]' * 390 + str(n), re.I) for n in range(1000)]",
    "return re.sub('(?=(.*))', '\\\\1' * 20_000, 'a' * 250)",
    "return re.match('.{9999}', 'a' * 10_000).group(*[0] * 10**5)",
    "found = re.match('.{9999}', 'a' * 10_000)\nreturn [found[0] for _ in range(10**6)]",
    "found = re.match('(.{9999})', 'a' * 10_000)\nreturn [found.groups() for _ in range(10**6)]",
]
COLLECTIONS = [
    "return [0] * 10**11",
    "xs = [0]\nwhile True: xs = xs + xs",
    "xs = [0] * 10**5\nreturn [xs[:] for _ in xs]",
    "return sum([[0] * 1000] * 10**4, [])",
    "return itertools.tee([], 10**10)",
    "return operator.itemgetter(*[slice(None)] * 10**4)([0] * 10**5)",
    "xs = []\nwhile True: xs = [xs" + ", 0" * 1000 + "]",
    "xs = []\nwhile True: xs = " + "{0: " * 50 + "xs" + "}" * 50,
    "g = lambda *xs: xs\nreturn [g(" + "0, " * 1000 + ") for _ in range(10**6)]",
    "g = functools.partial(lambda *xs: xs, *range(10**5))\nreturn [g() for _ in range(10**6)]",
    "return list(map(lambda *xs: xs, *[range(10**6)] * 10**4))",
    "return [functools.cache(f) for _ in range(10**6)]",
    "def g():\n    yield\n"
    + "".join(f"    x{n} = 0\n" for n in range(1000))
    + "return [g() for _ in range(10**6)]",
]
SHARING = [
    SHARED + use
    for use in [
        "return {t}",
        "return {t: 1}",
        "return {}[t]",
        "return {}.get(t)",
        "return t in {1}",
        "return set(iter([t]))",
        "return dict([iter([t, 1])])",
        "d = {}\nd |= iter([(t, 1)])",
        "return {}.keys() | iter([t])",
        "return {1: t}.items() == {1}",
        "return [{1: t}.items()] == [{1}]",
        "return {1} in [{1: t}.items()]",
        "return bisect.bisect([{1: t}.items()], {1})",
        "return t(**1)",
        "d = {}\nd[t:] = [1]",
        "return functools.lru_cache(maxsize=len)(t)",
        "return functools.cache(len)(t)",
        "return repr(t)",
        "return f'{t}'",
        "return '%s' % [t]",
        "return str(ValueError(t))",
        "return str(OSError(1, 'text', t))",
        "return copy.deepcopy([t])",
    ]
]
MESSAGES = [
    SHARED + "return [].index(functools.partial(f, t))",
    SHARED + "return [].index([t].append)",
    SHARED + "return [].index(int | t)",
    SHARED + "return [t].append(**1)",
]
"""Python's message for each error would print the value."""

CHAINS = [
    f"def g(x): yield x\nkey = functools.cmp_to_key(f)\nx = ()\nwhile True: x = {link}"
    for link in [
        "[x]",
        "slice(x)",
        "(y for y in x)",
        "g(x)",
        "(lambda x: (yield))(x)",
        "iter([x])",
        "map(f, x)",
        "deque([x])",
        "defaultdict(None, a=x)",
        "OrderedDict(a=x)",
        "functools.partial(f, x)",
        "key(x)",
        "ValueError(x)",
        "lambda x=x: x",
    ]
] + [
    "d = root = defaultdict()\nwhile True: d[0] = d = defaultdict()",
    "d = root = deque()\nwhile True:\n    d.append(d := deque())",
    "t = ()\nfor _ in range(200_000): t = (t,)\nreturn {t}",
]
"""Python frees or hashes these by a recursion in C."""

RESULTS = [
    "xs = []\nxs += [xs] * 10**6\nreturn xs",
    "return ('a' * 4_000_000,) * 4000",
    "return '1' * 10**6",
    "raise ValueError('a' * 10**6)",
    "xs = []\nfor _ in range(4000): xs = [xs]\nreturn xs",
    SHARED + "return t",
]
"""These are quick to make, and slow to copy or show."""


def in_a_process(work, bodies):
    """What the work gives for each body. A crash, or too much memory, fails the test."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        results, megabytes = pool.submit(_capped, work, bodies).result()
    assert megabytes < MEGABYTES
    return dict(zip(bodies, results, strict=True))


def _capped(work, bodies):
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    gc.freeze()
    gc.disable()  # which would take most of the time
    before, results = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, []
    for body in bodies:
        results.append(work(body))
        gc.collect()
    return results, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // 1024


def kind_of_outcome(body, steps=STEPS):
    return type(outcome(body, steps))


def details(body):
    examples = "'''\n>>> f()\n0\n'''\n"
    return [own.detail for own in verdicts(with_body(examples + body) + "assert f() == 0\n")]


@pytest.mark.parametrize(
    ("bodies", "steps"),
    [(LOOPS + SHARING, STEPS // 20), (NUMBERS + TEXTS + COLLECTIONS + CHAINS, STEPS)],
    ids=["time", "memory"],
)
def test_costly_code_is_ended(bodies, steps):
    kinds = in_a_process(partial(kind_of_outcome, steps=steps), bodies)
    assert [body for body, kind in kinds.items() if kind not in (OutOfSteps, Refused)] == []


def with_deep_recursion_allowed(body):
    sys.setrecursionlimit(10**6)
    return kind_of_outcome(body)


def test_a_raised_limit_on_recursion_does_not_let_the_stack_overflow():
    body = "def g(x): return sorted([x], key=g)\nreturn g(0)"
    assert in_a_process(with_deep_recursion_allowed, [body]) == {body: OutOfSteps}


def test_the_message_of_an_error_prints_no_costly_value():
    assert set(in_a_process(kind_of_outcome, MESSAGES).values()) == {Raised}


def test_a_large_result_is_shown_in_short():
    for of_doctest, of_assert in in_a_process(details, RESULTS).values():
        assert len(of_doctest) < 300
        assert len(of_assert) < 300


def test_a_deep_copy_leaves_a_factory_alone():
    body = "xs = [0] * 10**5\nd = defaultdict(xs.copy)\n"
    body += "return len([copy.deepcopy(d) for _ in range(1000)])"
    assert in_a_process(kind_of_outcome, [body]) == {body: Returned}


def test_the_clock_ends_work_that_has_no_price():
    colliding = with_body("return len({n * (2**61 - 1) for n in range(50_000)})")
    with pytest.raises(Exhausted):
        program(colliding, Budget(seconds=0.05, steps=10**9)).call([])
