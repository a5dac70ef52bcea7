r"""Random Python functions. Most are well typed, and each ends.

`Writer(Random(seed)).function()` is the text of `f(n, text, items, table)`. In a form, `$i` stands
for a random expression of the kind `i`, and `$B` for a block.
"""

import re
from textwrap import indent

LEAVES = {
    "i": ["n", "m", "0", "1", "2", "3", "-1", "7"],
    "f": ["0.5", "-2.25", "1e3"],
    "b": ["True", "False", "n > 1"],
    "s": ["text", "word", "''", "'a'", "'Ab c'", "' é,1 '"],
    "l": ["items", "other", "[]", "[3, 1, 2]"],
    "d": ["table", "{}", "{1: 2, 0: 5}"],
    "e": ["{1, 2}", "set()", "frozenset([3])"],
    "g": ["items", "range(3)", "table", "(1, 2)"],
    "k": ["abs", "(lambda x: -x)", "(lambda x: x % 2)", "bool"],
}
_FORMS = {
    "i": """($i + $i) ; ($i - $i) ; ($i * $i) ; ($i // $i) ; ($i % $i) ; ($i ** 2) ; (-$i) ; (~$i)
        ($i & $i) ; ($i | $i) ; ($i ^ $i) ; ($i << 2) ; ($i >> 1) ; abs($i) ; len($l) ; len($s)
        sum($g) ; sum($g, $i) ; min($g) ; max($i, $i) ; max($g, key=$k, default=$i) ; $l[$i]
        $d[$i] ; $d.get($i, $i) ; $d.setdefault($i, $i) ; $d.pop($i, 0) ; $l.pop() ; $l.count($i)
        $l.index($i) ; $s.find($s) ; $s.count($s) ; int($f) ; int($s) ; round($f) ; ord($s[0])
        ($i if $b else $i) ; ($i or $i) ; ($i and $i) ; next(iter($g), $i) ; divmod($i, $i)[1]
        pow($i, 2, 7) ; math.gcd($i, $i) ; math.lcm($i, $i) ; math.prod($g) ; math.comb(6, $i)
        functools.reduce(operator.sub, $g, $i) ; bisect.bisect(sorted($g), $i) ; $k($i) ; deep($i)
        Counter($g)[$i] ; ($i).bit_length() ; len($e) ; statistics.median_low($l) ; noted($i)
        operator.itemgetter($i)($l) ; (lambda *xs, y=$i: y + len(xs))(*$g) ; $b""",
    "f": """($i / $i) ; ($f + $i) ; ($f * $f) ; math.sqrt($i) ; float($i) ; round($f, 1)
        math.fsum([$f, $f]) ; ($f % $f) ; statistics.fmean($g)""",
    "b": """($i < $i) ; ($i == $i) ; ($i <= $i < $i) ; ($l == $l) ; ($l < $l) ; ($s >= $s)
        ($i in $g) ; ($i not in $l) ; ($s in $s) ; ($i in $e) ; ($e <= $e) ; ($d != $d) ; (not $b)
        ($b and $b) ; ($b or $b) ; any(x > $i for x in $g) ; all($g) ; $s.isalpha() ; ($l is items)
        $s.startswith(($s, 'a')) ; isinstance($a, (int, list)) ; isinstance($a, str | None)
        (type($i) is int) ; bool(re.search('[a-c]+', $s)) ; $e.isdisjoint($g) ; ($a == $a)""",
    "s": """($s + $s) ; ($s * 2) ; $s[$i:$i] ; $s[::-1] ; $s.upper() ; $s.title() ; $s.strip($s)
        $s.replace($s, $s) ; $s.join(map(str, $g)) ; $s.join($s.split()) ; str($a) ; repr($a)
        $s.center(6, '*') ; $s.zfill(4) ; f"{n:>4}{text!r}{items}{m:{3}}" ; ('%s-%3d' % ($a, $i))
        '{} {x:.1f} {!r}'.format($a, $s, x=$f) ; format($i, 'b') ; re.sub('[ab]', '-', $s)
        re.sub('[a-z]', lambda found: found[0] * 2, $s) ; ''.join(sorted($s)) ; str.lower($s)
        $s.partition(' ')[2] ; $s.translate({97: 'xy'}) ; $s.encode().decode() ; hex($i)""",
    "l": """[$i, $i] ; [*$g, $i] ; ($l + $l) ; ($l * 2) ; $l[$i:] ; $l[$i:$i:$i] ; list($g)
        sorted($g) ; sorted($g, key=$k, reverse=$b) ; [x * $i for x in $g if $b] ; $l.copy()
        [x + y for x in $g for y in $l[:2]] ; [y for x in $g if (y := x % 3)] ; copy.deepcopy($l)
        heapq.nsmallest(2, $g) ; list(deque($g, 2)) ; [x * y for x, y in $d.items()]
        [x + len(ys) for x, *ys in zip($g, $g)] ; [i * x for i, x in enumerate($g, $i)]
        [len(list(ys)) for x, ys in itertools.groupby($g, $k)] ; sorted($e)
        sorted($g, key=functools.cmp_to_key(lambda x, y: y - x))""",
    "d": """{$i: $i, **$d} ; {x: $i for x in $g} ; dict(zip($g, $g)) ; ($d | $d) ; $d.copy()
        dict.fromkeys($g, $i) ; Counter($g) ; dict(Counter($g).most_common(2)) ; dict($d)
        defaultdict(int, $d) ; (Counter($g) - Counter($g))""",
    "e": """{$i, $i} ; set($g) ; {x % 3 for x in $g} ; ($e | $e) ; ($e - $e) ; ($e & $e)
        $e.union($g) ; ($d.keys() & $e) ; {*$g}""",
    "g": """$l ; $l ; $e ; $d.values() ; range($i % 5) ; range(4, $i % 3, -1) ; map($k, $g)
        filter($k, $g) ; reversed($l) ; (x + $i for x in $g) ; itertools.chain($g, $g)
        itertools.accumulate($g) ; itertools.islice(itertools.count($i), 3) ; twice($g)
        itertools.takewhile($k, $g) ; map(sum, itertools.combinations($l[:4], 2)) ; tuple($g)
        itertools.starmap(max, itertools.pairwise($g)) ; map(operator.add, $g, $g)""",
    "k": "(lambda x: x + $i) ; functools.partial(min, $i) ; functools.cache($k) ; $l.count",
    "a": "$i ; $f ; $b ; $s ; $l ; $d ; None ; ($i, $s)",
}
FORMS = {kind: re.split(r" ; |\n +", forms) for kind, forms in _FORMS.items()}

SIMPLE = re.split(
    r" ; |\n +",
    """m = $i ; n += $i ; m *= $i % 4 ; n, m = $i, $i ; n = m = $i ; word = $s ; word += $s
    other = $l ; other += $l ; items = list($g) ; items.append($i) ; other.extend(list($g))
    items[$i] = $i ; items[$i] -= $i ; other[$i:$i] = $l ; del items[$i] ; del other[:1]
    items.insert($i, $i) ; other.sort(key=$k) ; items.reverse() ; items.remove($i) ; n, *other = $g
    table[$i] = $i ; table[$i] += 1 ; table |= $d ; table.update($d) ; heapq.heappush(other, $i)
    items[0], items[-1] = items[-1], $i ; bisect.insort(items, $i) ; print($a, $a, sep=$s)
    log.append($a) ; log.append($a) ; log.append($e) ; assert $b, $s ; m: int = $i ; m = $a""",
)
COMPOUND = [
    "if $b:\n$B",
    "if $b:\n$B\nelif $b:\n$B\nelse:\n$B",
    "if $b:\n    return $a",
    "if $b:\n    raise ValueError($s)",
    "for m in list($g)[:4]:\n$B",
    "for m in $l[:3]:\n    if $b:\n        break\n$B\nelse:\n$B",
    "while len(log) < 4:\n    log.append(n)\n    if $b:\n        continue\n$B",
    "try:\n$B\nexcept (KeyError, ZeroDivisionError) as error:\n    log.append(error.args)",
    "try:\n$B\nexcept Exception as error:\n    log.append(type(error).__name__)\nelse:\n$B",
    "try:\n$B\nfinally:\n$B",
    "match $a:\n    case [0, *other] | [_, _, *other]:\n        m = $i\n    case int(m) if $b:\n"
    "        n = $i\n    case {1: m}:\n        pass\n    case 'a' | None:\n        word = $s",
    "def bump(by=$i):\n    nonlocal m\n    m += by\n    return $i\nn = bump() + bump(by=$i)",
]
_START = """\
def twice(numbers):
    for x in numbers:
        yield x
        yield from [x + 1]
def deep(x):
    return x if not 0 < x < 20 else x + deep(x - 3)
def f(n, text, items, table):
    m, word, other, log = 2, 'b', [4, 0], []
    def noted(x):
        print(x)
        return x
"""


class Writer:
    def __init__(self, random):
        self._random = random

    def function(self):
        statements = [self._statement(2) for _ in range(4)]
        # So that an error in one statement does not hide the others.
        tried = (f"try:\n{indent(own, '    ')}\nexcept LookupError: pass" for own in statements)
        body = "\n".join([*tried, "return n, m, word, items, other, table, log"])
        return f"{_START}{indent(body, '    ')}\n"

    def _statement(self, depth):
        is_compound = depth > 0 and self._random.random() < 0.4
        form = self._random.choice(COMPOUND if is_compound else SIMPLE)
        form = self._filled(form, self._random.randint(1, 3))
        return re.sub(r"\$B", lambda _: self._block(depth - 1), form)

    def _block(self, depth):
        statements = [self._statement(depth) for _ in range(self._random.randint(1, 2))]
        return indent("\n".join(statements), "    ")

    def _filled(self, form, depth):
        return re.sub(r"\$([a-z])", lambda found: self._expression(found[1], depth), form)

    def _expression(self, kind, depth):
        if kind in LEAVES and (depth <= 0 or self._random.random() < 0.25):
            return self._random.choice(LEAVES[kind])
        return self._filled(self._random.choice(FORMS[kind]), depth - 1)
