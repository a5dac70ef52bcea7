"""The Python that is written reads as a person would write it, and a type checker accepts it."""

import ast
import subprocess
import sys

import pytest

from hand_made import written
from refold.languages.python.editing import import_statements

USERS = [
    {"name": "a", "team": "x", "age": 3, "pay": 1.5},
    {"name": "b", "team": "x", "age": 2, "pay": 2.0},
]

ARITHMETIC_AND_CONDITIONS = [
    ("f(x)", "x + -3", [1], "return x - 3"),
    ("f(x, y)", "x - y * -2.5", [1, 2], "return x + y * 2.5"),
    ("f(x, low, high)", "x >= low and high >= x", [1, 0, 3], "return low <= x <= high"),
    ("f(n)", "n > 0 and 10 > n", [1], "return 0 < n < 10"),
    (
        "f(items, limit)",
        'keep(x, limit > x["age"], items)',
        [USERS, 3],
        'return [item for item in items if item["age"] < limit]',
    ),
    (
        "f(d)",
        "each((k, v), k, keep((a, b), b == None, items(d)))",
        [{"a": 1, "b": None}],
        "return [key for key, value in d.items() if value is None]",
    ),
    ("f(xs)", "len(keep(x, 0 > x, xs)) > 0", [[1, -2]], "return any(x < 0 for x in xs)"),
    ("f(xs)", "keep(x, 0 > x, xs) == []", [[1, -2]], "return not any(x < 0 for x in xs)"),
    ("f(xs)", "len(xs) == 0", [[1]], "return not xs"),
    ("f(xs)", "xs != []", [[1]], "return bool(xs)"),
    ("f(xs)", 'keep(x, x != "", xs)', [[0, "", None]], 'return [x for x in xs if x != ""]'),
    ("f(xs)", "keep(x, values.bool(x), xs)", [[0, "", 1]], "return [x for x in xs if x]"),
    (
        "f(xs)",
        "keep(x, isinstance(x, Int) or isinstance(x, Float), xs)",
        [[0, "", 1.5]],
        "return [x for x in xs if isinstance(x, int | float)]",
    ),
    ("f(d, k)", "k in keys(d)", [{1: 2}, 1], "return k in d"),
    ("f(d, k)", "k in values(d)", [{1: 2}, 1], "return k in d.values()"),
    ("f(a, b)", "set.issubset(set(a), set(b))", [[1], [1]], "return set(a) <= set(b)"),
    ("f(name)", 'values.or_else(strip(name), "none")', [""], 'return name.strip() or "none"'),
    ("f(c)", 'c == "a" or c == "b" or c == "c"', ["a"], 'return c in ("a", "b", "c")'),
    ("f(s)", "s[1:][::2]", ["abcd"], "return s[1::2]"),
    ("f(a, b, c)", "a | (b | c)", [{1: 2}, {2: 3}, {1: 4}], "return a | b | c"),
    ("f(flags, mask)", "flags & mask == mask", [3, 1], "return (flags & mask) == mask"),
    (
        "f(x)",
        'if x > 0 then "up" else if x >= 0 then "flat" else "down"',
        [0],
        'if x > 0:\n    return "up"\nif x == 0:\n    return "flat"\nreturn "down"',
    ),
    ("f(n)", "n * 6 * n", [2], "return 6 * n * n"),
]
NAMES_FOLLOW_THEIR_SOURCES = [
    (
        "f(scores: dict[str, int]) -> list[str]",
        "keep(k, scores[k] > 1, keys(scores))",
        [{"a": 1}],
        "return [key for key, score in scores.items() if score > 1]",
    ),
    (
        "f(header, rows)",
        "each(r, dict(zip(header, r)), rows)",
        [["a"], [[1]]],
        "return [dict(zip(header, row, strict=False)) for row in rows]",
    ),
    (
        "f(users: list[dict[str, Any]]) -> list[str]",
        'each(u, u["name"], lists.descending_by(users, each(u, u["age"], users)))',
        [USERS],
        'return [user["name"] for user in sorted(users, key=lambda user: user["age"], '
        "reverse=True)]",
    ),
    (
        "f(text: str, n: int) -> list[str]",
        "each((w, c), w, dicts.most_common(split(lower(text)), n))",
        ["a b a", 1],
        "return [word for word, _ in Counter(text.lower().split()).most_common(n)]",
    ),
    (
        "f(words: list[str]) -> list[str]",
        "each((w, c), w, keep((a, b), b > 1, items(dicts.counts(words))))",
        [["a", "a"]],
        "return [word for word, count in Counter(words).items() if count > 1]",
    ),
    (
        "f(text: str) -> int",
        'len(keep(c, c in "aeiou", list(text)))',
        ["aba"],
        'return sum(1 for char in text if char in "aeiou")',
    ),
    (
        "f(text: str) -> list[str]",
        'keep(p, values.bool(p), each(q, strip(q), split(text, ",")))',
        ["a, ,b"],
        'return [part.strip() for part in text.split(",") if part.strip()]',
    ),
    (
        "f(text: str) -> list[str]",
        'each(q, strip(q), keep(p, strip(p) != "", str.splitlines(text)))',
        ["a\n b"],
        "return [line.strip() for line in text.splitlines() if line.strip()]",
    ),
    (
        "f(matrix)",
        "each(r, each(x, x * 2, r), matrix)",
        [[[1]]],
        "return [[x * 2 for x in row] for row in matrix]",
    ),
    ("f(pairs)", "each(p, p[0] * p[1], pairs)", [[(1, 2)]], "return [a * b for a, b in pairs]"),
    ("f(rows)", "each((a, b, c), c, rows)", [[(1, 2, 3)]], "return [row[2] for row in rows]"),
    (
        "f(order)",
        'sum(each(i, i["price"] * i["qty"], order["items"]))',
        [{"items": [{"price": 1, "qty": 2}]}],
        'return sum(item["price"] * item["qty"] for item in order["items"])',
    ),
]
KEYS_AND_TESTS = [
    (
        "f(scores: dict[str, int]) -> str",
        "max_by(keys(scores), values(scores))",
        [{"a": 1}],
        "return max(scores, key=lambda key: scores[key])",
    ),
    (
        "f(d)",
        "dict(sorted_by(items(d), values(d)))",
        [{"a": 1, "b": 0}],
        "return dict(sorted(d.items(), key=lambda item: item[1]))",
    ),
    (
        "f(words: list[str]) -> str",
        "max_by(words, each(w, len(w), words))",
        [["a"]],
        "return max(words, key=len)",
    ),
    (
        "f(words: list[str]) -> list[str]",
        "sorted_by(words, each(w, lower(w), words))",
        [["a"]],
        "return sorted(words, key=str.lower)",
    ),
    (
        "f(lines: list[str]) -> list[list[str]]",
        'lists.split_by(lines, each(l, l == "", lines))',
        [["a", "", "b"]],
        "return [list(group) for is_separator, group in itertools.groupby(lines, "
        "key=lambda line: not line) if not is_separator]",
    ),
    (
        "f(lines: list[str]) -> list[str]",
        'lists.takewhile_by(lines, each(l, l != "", lines))',
        [["a", "", "b"]],
        "return list(itertools.takewhile(bool, lines))",
    ),
    (
        "f(xs)",
        "list(lists.partition_by(xs, each(u, u % 2 == 0, xs)))",
        [[1, 2]],
        "return [[x for x in xs if x % 2 == 0], [x for x in xs if x % 2 != 0]]",
    ),
    (
        "f(xs, order)",
        "sorted_by(xs, order)",
        [[1, 2], [2, 1]],
        "return [x for x, _ in sorted(zip(xs, order, strict=False), key=lambda pair: pair[1])]",
    ),
    (
        "f(numbers: list[int]) -> int | None",
        "lists.first(keep(x, 0 > x, numbers))",
        [[1, -2]],
        "return next((number for number in numbers if number < 0), None)",
    ),
    (
        "f(numbers: list[int]) -> int | None",
        "lists.last(keep(x, 0 > x, numbers))",
        [[1, -2]],
        "return next((number for number in reversed(numbers) if number < 0), None)",
    ),
    (
        "f(numbers: list[int]) -> int",
        "lists.last_position_by(numbers, each(x, 0 > x, numbers))",
        [[1, -2]],
        "return max(i for i, number in enumerate(numbers) if number < 0)",
    ),
    (
        "f(rows)",
        "unique(rows)",
        [[[1], [1]]],
        "return [row for i, row in enumerate(rows) if row not in rows[:i]]",
    ),
    (
        "f(words)",
        "lists.duplicates(words)",
        [["a", "a"]],
        "return [word for word, count in Counter(words).items() if count > 1]",
    ),
    (
        "f(words, n)",
        "lists.most_frequent(words, n)",
        [["a", "a"], 1],
        "return [word for word, _ in Counter(words).most_common(n)]",
    ),
    (
        "f(scores)",
        "sorted_by(keys(scores), each(k, -scores[k], keys(scores)))",
        [{"a": 1, "b": 2}],
        "return sorted(scores, key=lambda key: scores[key], reverse=True)",
    ),
]
NEEDLESS_CONVERSIONS_ARE_DROPPED = [
    (
        "f(text: str) -> dict[str, int]",
        "dicts.counts(list(text))",
        ["aba"],
        "return dict(Counter(text))",
    ),
    ("f(t)", "tuple(sorted(list(t)))", [(2, 1)], "return tuple(sorted(t))"),
    ("f(t)", "tuple(list(t)[::-1])", [(2, 1)], "return t[::-1]"),
    ("f(t, u)", "tuple(list(t) + list(u))", [(2, 1), (3,)], "return t + u"),
    ("f(t, x)", "tuple(list(t) + [x])", [(2, 1), 3], "return (*t, x)"),
    ("f(t, x)", "count(list(t), x)", [(2, 1), 3], "return t.count(x)"),
    ("f(t)", "tuple(each(x, x * 2, list(t)))", [(2, 1)], "return tuple(x * 2 for x in t)"),
    ("f(s)", 'join("", list(s)[1:])', ["ab"], "return s[1:]"),
    (
        "f(s)",
        "keep(c, count(list(s), c) == 1, list(s))",
        ["aba"],
        "return [char for char in s if s.count(char) == 1]",
    ),
    ("f(a, b)", "list(set(a) & set(b))", [[1, 2], [2]], "return sorted(set(a) & set(b))"),
    ("f(a)", "sum(list(set(a)))", [[1, 2]], "return sum(set(a))"),
    (
        "f(rows)",
        "each(c, tuple(c), transpose(rows))",
        [[[1], [2]]],
        "return list(zip(*rows, strict=False))",
    ),
    (
        "f(rows)",
        "each(c, sum(c), transpose(rows))",
        [[[1], [2]]],
        "return [sum(column) for column in zip(*rows, strict=False)]",
    ),
    (
        "f(xs, n)",
        "each(c, tuple(c), itertools.combinations(xs, n))",
        [[1, 2], 1],
        "return list(itertools.combinations(xs, n))",
    ),
    ("f(lists)", "sets.union(lists)", [[[1], [1]]], "return {x for row in lists for x in row}"),
    ("f(xs)", "tuple(unique(xs))", [[1, 1]], "return tuple(dict.fromkeys(xs))"),
    ("f(xs)", "sorted(set(xs[::-1]))", [[1, 1]], "return sorted(set(xs))"),
    (
        "f(xs)",
        "each(s, tuple(s), lists.subsets(xs))",
        [[1, 2]],
        "return [combination for size in range(len(xs) + 1) for combination in "
        "itertools.combinations(xs, size)]",
    ),
    (
        "f(rows)",
        "len(unique(rows))",
        [[[1], [1]]],
        "return sum(1 for i, row in enumerate(rows) if row not in rows[:i])",
    ),
    ("f(xs)", "prod(unique(xs))", [[2, 2]], "return math.prod(set(xs))"),
    ("f(xs)", "unique(sorted(xs))", [[2, 2]], "return sorted(set(xs))"),
    ("f(a, b)", "len(range(a, b))", [1, 3], "return len(range(a, b))"),
]
LISTS_ARE_NOT_SHARED = [
    ("f(w, h, val)", "[[val] * w] * h", [1, 2, 0], "return [[val] * w for _ in range(h)]"),
    ("f(names)", "dict.fromkeys(names, [])", [["a"]], "return {name: [] for name in names}"),
    ("f(names)", "dict(each(n, (n, 0), names))", [["a"]], "return dict.fromkeys(names, 0)"),
]
WHAT_NEEDS_STATEMENTS_GETS_THEM = [
    (
        "f(users: list[dict[str, Any]]) -> dict[str, list[str]]",
        'dicts.grouped(each(u, (u["team"], u["name"]), users))',
        [USERS],
        "groups: dict[str, list[str]] = {}\n"
        "for user in users:\n"
        '    groups.setdefault(user["team"], []).append(user["name"])\n'
        "return groups",
    ),
    (
        "f(users: list[dict[str, Any]]) -> dict[str, float]",
        'dicts.totals(each(u, (u["team"], u["pay"]), keep(v, v["age"] > 2, users)))',
        [USERS],
        "totals: dict[str, float] = {}\n"
        "for user in users:\n"
        '    if user["age"] > 2:\n'
        '        totals[user["team"]] = totals.get(user["team"], 0) + user["pay"]\n'
        "return totals",
    ),
    (
        "f(users: list[dict[str, Any]]) -> str",
        'max_by(keys(dicts.totals(each(u, (u["team"], u["pay"]), users))), '
        'values(dicts.totals(each(u, (u["team"], u["pay"]), users))))',
        [USERS],
        "totals: dict[str, float] = {}\n"
        "for user in users:\n"
        '    totals[user["team"]] = totals.get(user["team"], 0) + user["pay"]\n'
        "return max(totals, key=lambda key: totals[key])",
    ),
    (
        "f(pairs: list[tuple[str, int]]) -> dict[str, list[int]]",
        "dicts.grouped(pairs)",
        [[("a", 1), ("a", 2)]],
        "groups: dict[str, list[int]] = {}\n"
        "for key, value in pairs:\n"
        "    groups.setdefault(key, []).append(value)\n"
        "return groups",
    ),
    (
        "f(words: list[str]) -> list[list[str]]",
        "values(group_by(words, each(w, len(w), words)))",
        [["a", "b"]],
        "groups: dict[int, list[str]] = {}\n"
        "for word in words:\n"
        "    groups.setdefault(len(word), []).append(word)\n"
        "return list(groups.values())",
    ),
    (
        "f(users: list[dict[str, Any]]) -> list[dict[str, Any]]",
        'lists.unique_by(users, each(u, u["team"], users))',
        [USERS],
        "seen = set()\n"
        "result: list[dict[str, Any]] = []\n"
        "for user in users:\n"
        '    if user["team"] not in seen:\n'
        '        seen.add(user["team"])\n'
        "        result.append(user)\n"
        "return result",
    ),
    (
        "f(groups: list[list[str]]) -> list[list[str]]",
        "each(g, lists.unique_by(g, each(u, lower(u), g)), groups)",
        [[["a", "A"]]],
        "result: list[list[str]] = []\n"
        "for group in groups:\n"
        "    seen = set()\n"
        "    out = []\n"
        "    for x in group:\n"
        "        if x.lower() not in seen:\n"
        "            seen.add(x.lower())\n"
        "            out.append(x)\n"
        "    result.append(out)\n"
        "return result",
    ),
    (
        "f(groups)",
        "if len(groups) > 0 and dicts.totals(groups) != {} then 1 else 0",
        [[("a", 1)]],
        "if groups and {key: sum(value for other, value in groups if other == key) for "
        "key, _ in groups}:\n"
        "    return 1\n"
        "return 0",
    ),
    (
        "f(scores: list[int]) -> list[str]",
        'each(s, if s >= 90 then "A" else if s >= 80 then "B" else "C", scores)',
        [[85]],
        "result: list[str] = []\n"
        "for score in scores:\n"
        "    if score >= 90:\n"
        '        result.append("A")\n'
        "    elif score >= 80:\n"
        '        result.append("B")\n'
        "    else:\n"
        '        result.append("C")\n'
        "return result",
    ),
    (
        "f(scores: list[int]) -> int",
        "sum(each(s, if s >= 90 then 2 else if s >= 80 then 1 else 0, scores))",
        [[85]],
        "total = 0\n"
        "for score in scores:\n"
        "    if score >= 90:\n"
        "        total += 2\n"
        "    elif score >= 80:\n"
        "        total += 1\n"
        "return total",
    ),
    (
        "f(stock: dict[str, int], more: dict[str, int]) -> dict[str, int]",
        "dicts.totals(items(stock) + items(more))",
        [{"a": 1}, {"a": 2}],
        "totals: dict[str, int] = {}\n"
        "for key, value in [*stock.items(), *more.items()]:\n"
        "    totals[key] = totals.get(key, 0) + value\n"
        "return totals",
    ),
    (
        "f(words: list[str]) -> Mapping[int, Sequence[str]]",
        "group_by(words, each(w, len(w), words))",
        [["a"]],
        "groups: dict[int, list[str]] = {}\n"
        "for word in words:\n"
        "    groups.setdefault(len(word), []).append(word)\n"
        "return groups",
    ),
]
REPEATED_PARTS_ARE_NAMED = [
    (
        "f(a, b)",
        "keep(x, x in b, a)",
        [[1, 2], [2]],
        "members = set(b)\nreturn [x for x in a if x in members]",
    ),
    (
        "f(xs)",
        "(sorted(xs)[len(xs) // 2] + sorted(xs)[len(xs) // 2 - 1]) / 2",
        [[1, 2]],
        "ordered = sorted(xs)\n"
        "middle = len(xs) // 2\n"
        "return (ordered[middle] + ordered[middle - 1]) / 2",
    ),
    (
        "f(name)",
        "if len(split(strip(name))) > 1 then split(strip(name))[-1] else name",
        ["a b"],
        "words = name.strip().split()\nif len(words) > 1:\n    return words[-1]\nreturn name",
    ),
    (
        "f(xs)",
        "each(x, x / sum(keep(y, y > 0, xs)), keep(y, y > 0, xs))",
        [[1, 2]],
        "kept = [x for x in xs if x > 0]\n"
        "total = sum(kept)\n"
        "return [item / total for item in kept]",
    ),
    (
        "f(lists)",
        "sets.intersection(each(x, set(x), lists))",
        [[[1], [1]]],
        "values = [set(row) for row in lists]\nreturn set(values[0]).intersection(*values[1:])",
    ),
    (
        "f(xs, x)",
        "lists.remove_at(xs, index(xs, x))",
        [[1, 2], 1],
        "position = xs.index(x)\nreturn xs[:position] + xs[position + 1:]",
    ),
    (
        "f(xs)",
        "each(r, each(x, x * len(r), r), runs(xs))",
        [[1, 1, 2]],
        "return [[x * len(row) for x in row] for row in (list(run) for _, run in "
        "itertools.groupby(xs))]",
    ),
]
FOLDS = [
    (
        "f(n: int) -> int",
        "fold((a, b), i, (b, a + b), (0, 1), range(n))[0]",
        [5],
        "a, b = 0, 1\nfor _ in range(n):\n    a, b = b, a + b\nreturn a",
    ),
    (
        "f(days: list[bool]) -> int",
        "fold((run, best), d, (if d then run + 1 else 0, max(best, if d then run + 1 else"
        " 0)), (0, 0), days)[1]",
        [[True, False, True, True]],
        "run = 0\n"
        "best = 0\n"
        "for day in days:\n"
        "    if day:\n"
        "        run += 1\n"
        "    else:\n"
        "        run = 0\n"
        "    best = max(best, run)\n"
        "return best",
    ),
    (
        "f(days: list[bool]) -> int",
        "fold(s, d, if d then (s[0] + 1, max(s[1], s[0] + 1)) else (0, s[1]), (0, 0), days)[1]",
        [[True, False, True, True]],
        "a = 0\n"
        "b = 0\n"
        "for day in days:\n"
        "    if day:\n"
        "        a += 1\n"
        "        b = max(b, a)\n"
        "    else:\n"
        "        a = 0\n"
        "return b",
    ),
    (
        "f(spans: list[tuple[int, int]]) -> list[tuple[int, int]]",
        "fold(acc, (s, e), if acc != [] and acc[-1][1] >= s then acc[:-1] + [(acc[-1][0],"
        " max(acc[-1][1], e))] else acc + [(s, e)], [], sorted(spans))",
        [[(1, 3), (2, 4), (6, 7)]],
        "result: list[tuple[int, int]] = []\n"
        "for a, b in sorted(spans):\n"
        "    if result and result[-1][1] >= a:\n"
        "        result[-1] = result[-1][0], max(result[-1][1], b)\n"
        "    else:\n"
        "        result.append((a, b))\n"
        "return result",
    ),
    (
        "f(amounts: list[float], rate: float) -> float",
        "round(fold(acc, x, acc * (1 + rate) + x, 0, amounts), 2)",
        [[1.5, 2.5], 0.1],
        "result: float = 0\n"
        "for amount in amounts:\n"
        "    result = result * (rate + 1) + amount\n"
        "return round(result, 2)",
    ),
    (
        "f(rows: list[list[int]]) -> list[int]",
        "each(r, fold(acc, x, x - acc, 0, r), rows)",
        [[[1, 2]]],
        "result: list[int] = []\n"
        "for row in rows:\n"
        "    acc = 0\n"
        "    for x in row:\n"
        "        acc = x - acc\n"
        "    result.append(acc)\n"
        "return result",
    ),
    (
        "f(xs: list[int]) -> bool",
        "len(xs) > 1 and fold(acc, x, x - acc, 0, xs) > 0",
        [[1, 2]],
        "def loop(items: list[int], result: int) -> int:\n"
        "    for x in items:\n"
        "        result = x - result\n"
        "    return result\n"
        "return len(xs) > 1 and loop(xs, 0) > 0",
    ),
    (
        "f(xs)",
        "fold(acc, x, acc + x * x, 0, xs) / 2",
        [[1, 2]],
        "return sum(x * x for x in xs) / 2",
    ),
    (
        "f(xs: list[int]) -> list[list[int]]",
        "fold((cur, out), x, (cur + [x], out + [cur + [x]]), ([], []), xs)[1]",
        [[1, 2, 1]],
        "cur: list[int] = []\n"
        "out: list[list[int]] = []\n"
        "for x in xs:\n"
        "    cur = [*cur, x]\n"
        "    out.append(cur)\n"
        "return out",
    ),
    (
        "f(lines: list[str]) -> list[list[str]]",
        'fold((cur, out), x, if x == "" then ([], out + [cur]) else (cur + [x], out), '
        "([], []), lines)[1]",
        [["a", "", "b", "", "c"]],
        "cur: list[str] = []\n"
        "out: list[list[str]] = []\n"
        "for line in lines:\n"
        "    if not line:\n"
        "        out.append(cur)\n"
        "        cur = []\n"
        "    else:\n"
        "        cur.append(line)\n"
        "return out",
    ),
    (
        "f(xs: list[int], start: int) -> int",
        "fold(acc, x, x - acc, start, xs) + start",
        [[1, 2], 3],
        "result = start\nfor x in xs:\n    result = x - result\nreturn result + start",
    ),
    (
        "f(rows: 'list[Row]')",
        "len(rows) > 1 and fold(acc, r, len(r) - acc, 0, rows) > 0",
        [["a", "bb"]],
        "def loop(xs: 'list[Row]', result: int) -> int:\n"
        "    for x in xs:\n"
        "        result = len(x) - result\n"
        "    return result\n"
        "return len(rows) > 1 and loop(rows, 0) > 0",
    ),
]
THE_STANDARD_LIBRARY = [
    (
        "f(text: str) -> str",
        'join("", keep(c, c not in "!\\"#$%&\'()*+,-./:;<=>?@[\\\\]^_`{|}~", list(text)))',
        ["a,b"],
        'return "".join(char for char in text if char not in string.punctuation)',
    ),
    (
        "f(dicts)",
        "dicts.merged(dicts)",
        [[{1: 2}]],
        "return {key: value for mapping in dicts for key, value in mapping.items()}",
    ),
    (
        "f(url: str) -> str",
        "url.hostname(url)",
        ["http://a.b/c"],
        'return urlparse(url).hostname or ""',
    ),
    ("f(quote: str) -> str", "url.quote(quote)", ["a b"], "return quote_function(quote)"),
    (
        "f(path: str) -> str",
        "os.path.splitext(os.path.basename(path))[0]",
        ["a/b.c"],
        "return os.path.splitext(os.path.basename(path))[0]",
    ),
]
CASES = [
    *ARITHMETIC_AND_CONDITIONS,
    *NAMES_FOLLOW_THEIR_SOURCES,
    *KEYS_AND_TESTS,
    *NEEDLESS_CONVERSIONS_ARE_DROPPED,
    *LISTS_ARE_NOT_SHARED,
    *WHAT_NEEDS_STATEMENTS_GETS_THEM,
    *REPEATED_PARTS_ARE_NAMED,
    *FOLDS,
    *THE_STANDARD_LIBRARY,
]


@pytest.mark.parametrize(("header", "expression", "arguments", "code"), CASES)
def test_the_body(header, expression, arguments, code):
    assert written(header, expression, *arguments).code == code


def test_mypy_accepts_the_bodies_of_stubs_with_hints(tmp_path):
    imports, functions = {(name, f"typing.{name}") for name in ("Any", "Mapping", "Sequence")}, []
    for number, (header, expression, arguments, _) in enumerate(CASES):
        if "->" in header:
            body = written(header, expression, *arguments)
            imports.update(body.imports)
            code = body.code.replace("\n", "\n    ")
            functions.append(f"def f{number}{header.removeprefix('f')}:\n    {code}")
    source = "\n".join([*map(ast.unparse, import_statements(imports)), *functions])
    command = [sys.executable, "-m", "mypy", "--strict", "-c", source]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith("Success"), done.stdout
