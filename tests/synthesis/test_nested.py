"""Recursion through lists of children, nested dictionaries and nested lists."""

import pytest

from learning import learned
from support import fixed, problems, run

TEAM = """
from dataclasses import dataclass, field

@dataclass
class Boss:
    name: str
    pay: int
    staff: list["Boss"] = field(default_factory=list)
"""
TEAMS = [
    'Boss("ann", 30, [Boss("bob", 55, [Boss("cy", 12), Boss("di", 19)]), Boss("ed", 24)])',
    'Boss("flo", 17)',
    'Boss("gus", 11, [Boss("hal", 18, [Boss("ida", 26, [Boss("jo", 13)])])])',
    'Boss("kim", 2, [Boss("lu", 4), Boss("mo", 1, [Boss("ned", 7, [Boss("oz", 92)])])])',
]
TABLES = [
    '{"top": 11, "mid": {"low": 25, "sub": {"end": 7}}}',
    '{"one": 4, "two": 15}',
    '{"far": {"off": {"way": {"out": 9}}, "by": 1}, "near": 2}',
]
LISTS = ["[1, [12, [3, 8]], 5]", "[4, 16]", "[[7], [[[9]], 2], []]"]


@pytest.mark.parametrize(
    ("reference", "shows"),
    [
        ("boss.pay + sum(map(f, boss.staff))", "boss.pay + sum("),
        ("1 + max(map(f, boss.staff), default=0)", "default=0"),
        ("sum(map(f, boss.staff), [boss.name])", "result.extend(f("),
        ("sum(map(f, boss.staff), []) + [boss.name]", "result.append(boss.name)"),
        ("[f'{boss.name}/{p}' for s in boss.staff for p in f(s)] or [boss.name]", "if not boss"),
        ("Boss(boss.name, boss.pay * 2, [f(s) for s in boss.staff])", "return Boss("),
    ],
)
def test_on_a_tree_of_records(reference, shows):
    assert shows in learned("f(boss)", "", reference, TEAMS[:3], TEAMS[3:], TEAM)


def test_a_search_returns_its_first_find():
    below = "next(([boss.name, *p] for s in boss.staff if (p := f(s, name))), None)"
    rows = [f'{t}, "{name}"' for t, name in zip(TEAMS, ["di", "al", "ida", "oz"], strict=True)]
    reference = f"[name] if boss.name == name else {below}"
    text = learned("f(boss, name)", "", reference, rows[:3], rows[3:], TEAM)
    assert "if found is not None:" in text


def test_a_parameter_counts_the_levels():
    rows = [f"{team}, {level}" for team, level in zip(TEAMS, [2, 0, 1, 3], strict=True)]
    reference = "[n for s in boss.staff for n in f(s, level - 1)] if level else [boss.name]"
    assert "level - 1" in learned("f(boss, level)", "", reference, rows[:3], rows[3:], TEAM)


def test_leaves_of_another_class():
    classes = """
from dataclasses import dataclass

@dataclass
class Coin:
    worth: int

@dataclass
class Bag:
    things: list["Coin | Bag"]
"""
    rows = ["Bag([Coin(12), Bag([Coin(30), Coin(7)])])", "Coin(5)", "Bag([Bag([Bag([Coin(9)])])])"]
    reference = "sum(map(f, thing.things)) if isinstance(thing, Bag) else thing.worth"
    learned("f(thing)", "", reference, rows[:2], rows[2:], classes)


def test_a_class_that_makes_a_list_of_none():
    classes = """
class Task:
    def __init__(self, hours, parts=None):
        self.hours = hours
        self.parts = parts or []
"""
    rows = ["Task(10, [Task(25, [Task(7)]), Task(3)])", "Task(12)", "Task(1, [Task(2, [Task(4)])])"]
    learned("f(task)", "", "task.hours + sum(map(f, task.parts))", rows[:2], rows[2:], classes)


def test_a_forest_of_dictionaries_whose_leaves_lack_the_key():
    rows = [
        '[{"id": 11, "sub": [{"id": 40, "sub": [{"id": 9}]}, {"id": 5}]}, {"id": 23}]',
        '[{"id": 7, "sub": [{"id": 31}]}]',
        '[{"id": 8}, {"id": 6, "sub": [{"id": 1, "sub": [{"id": 2, "sub": [{"id": 3}]}]}]}]',
    ]
    reference = '[i for r in rows for i in [r["id"], *f(r.get("sub", []))]]'
    learned("f(rows)", "", reference, rows[:2], rows[2:])


@pytest.mark.parametrize(
    "reference",
    [
        "sum(f(v) if type(v) is dict else v for v in table.values())",
        "{k.upper(): f(v) if type(v) is dict else v for k, v in table.items()}",
        "{k + p: x for k, v in table.items()"
        " for p, x in ([(':' + q, y) for q, y in f(v).items()] if type(v) is dict else [('', v)])}",
    ],
)
def test_on_nested_dictionaries(reference):
    assert "isinstance(value, dict)" in learned("f(table)", "", reference, TABLES[:2], TABLES[2:])


@pytest.mark.parametrize(
    "reference",
    [
        "sum(f(x) if type(x) is list else x for x in items)",
        "[f(x) if type(x) is list else x for x in reversed(items)]",
    ],
)
def test_on_nested_lists(reference):
    learned("f(items)", "", reference, LISTS[:2], LISTS[2:])


def test_on_lists_and_dictionaries_inside_each_other():
    rows = ['{"a": [1, {"b": 20}], "c": 300}', '{"n": [[4], 15]}', '{"x": {"y": [{"z": [1, 2]}]}}']
    reference = "v if type(v) is int else sum(map(f, v.values() if type(v) is dict else v))"
    learned("f(v)", "", reference, rows[:2], rows[2:])


def test_the_keys_inside_lists_are_changed_too():
    rows = ['{"Ab": [1, {"Cd": 20}], "Ef": 3}', '{"GH": [[4], 15]}', '{"X": {"Y": [{"Z": [1]}]}}']
    inner = "[f(x) for x in v] if type(v) is list else v"
    reference = f"{{k.lower(): f(x) for k, x in v.items()}} if type(v) is dict else {inner}"
    learned("f(v)", "", reference, rows[:2], rows[2:])


def test_a_body_sees_the_parent():
    reference = "{k: v for s in boss.staff for k, v in [(s.name, boss.name), *f(s).items()]}"
    assert "|= f(" in learned("f(boss)", "", reference, TEAMS[:3], TEAMS[3:], TEAM)


def test_a_blank_parameter_carries_the_prefix():
    below = "f(v, prefix + k + '/') if type(v) is dict else [prefix + k]"
    reference = f"[path for k, v in table.items() for path in ({below})]"
    learned("f(table, prefix='')", "", reference, TABLES[:2], [TABLES[2], f"{TABLES[0]}, '~'"])


def test_a_binary_tree_of_dictionaries():
    def node(value, less=None, more=None):
        return {"less": less, "value": value, "more": more}

    rows = [node(15, node(2), node(39, node(27))), node(4), None, node(1, None, node(3, node(2)))]
    reference = "[*f(t['more']), t['value'], *f(t['less'])] if t else []"
    learned("f(t)", "", reference, rows[:3], rows[3:])


def test_two_dictionaries_are_merged_level_by_level():
    rows = [
        '{"a": {"x": 11, "y": 2}}, {"a": {"x": 5, "z": 3}}',
        '{"p": 4}, {"p": 23, "q": 1}',
        '{"m": {"n": {"o": 2}}}, {"m": {"n": {"o": 9}}, "k": {"l": 1}}',
    ]
    both = "f(a[k], v) if type(v) is dict else a[k] + v"
    reference = f"a | {{k: ({both}) if k in a else v for k, v in b.items()}}"
    learned("f(a, b)", "", reference, rows[:2], rows[2:])


def test_a_path_is_followed_until_a_key_is_missing():
    paths = ['["mid", "sub", "end"], 0', '["one", "two"], 38', '["far", "off", "in"], 6']
    rows = [f"{table}, {path}" for table, path in zip(TABLES, paths, strict=True)]
    step = "f(t[ks[0]], ks[1:], other) if type(t) is dict and ks[0] in t else other"
    text = learned("f(t, ks, other)", "", f"({step}) if ks else t", rows[:2], rows[2:])
    assert "return other" in text


def test_a_value_is_put_at_a_path():
    rows = ['{"a": {"b": 1}}, ["a", "c"], 2', '{}, ["x", "y"], 5', '{"k": {}}, ["k", "l", "m"], 3']
    reference = "t | {ks[0]: f(t.get(ks[0], {}), ks[1:], v)} if ks else v"
    learned("f(t, ks, v)", "", reference, rows[:2], rows[2:])


@pytest.mark.parametrize(
    ("outputs", "unseen"),
    [
        (["27", "14"], "10"),
        (["[3, 15, 2, 7]", "[14]"], "[1, 2, 3, 4]"),
        (["3", "1"], "4"),
    ],
)
def test_a_rose_tree_in_rps(outputs, unseen):
    text = fixed(f"""
    data Rose = Rose(Int, List[Rose])
    example f(Rose(3, [Rose(15, [Rose(2, [])]), Rose(7, [])])) = {outputs[0]}
    example f(Rose(14, [])) = {outputs[1]}
    """)
    assert not problems(text)
    assert run(text, "f(Rose(1, [Rose(2, [Rose(3, [Rose(4, [])])])]))") == unseen


def test_a_nested_dictionary_in_rps():
    text = fixed(f"example f({TABLES[0]}) = 43\nexample f({TABLES[1]}) = 19\n")
    assert not problems(text)
    assert run(text, f"f({TABLES[2]})") == "12"
