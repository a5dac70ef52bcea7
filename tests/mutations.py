"""The samples of all four languages, and the edits that someone might make to them."""

import re

from refold.analysis.analyse import analyse
from refold.languages.python.source import parse
from support import ROOT

TEXTS = {
    path.relative_to(ROOT / "samples").as_posix(): path.read_text(encoding="utf-8")
    for pattern in ("*.rps", "python/*.py", "proofs/*.rules", "planning/clearblock/*.pddl")
    for path in sorted((ROOT / "samples").glob(pattern))
}

_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)
_ANYWHERE = [
    *"()[]{},:=*-|.'\"`#;\\?\n\t\r\f\0é字😀Ω\ufeff\u2028",
    "\r\n",
    "0",
    "-1",
    "2.5",
    "1e999",
]
_EXTRA = {
    "rps": "import 'lists.rps'¦data T = A | B(T)¦def ¦trace ¦None¦[x, *xs]¦{1: 2}¦x[1:]¦ not ¦...",
    "py": (
        ">>> ¦... ¦\n    >>> x = f(1)\n¦print(¦None¦True¦lambda x: x¦*¦**¦ for x in range(3)¦1j"
        "¦f'{x!r}'¦{1, 2}¦{1: 2}¦()¦  # doctest: +ELLIPSIS¦<BLANKLINE>¦\n@staticmethod\n¦async "
        "¦\nassert gaps([1, 3]) == [2]\n¦\nassert not mean([0])\n¦\nclass A:\n    ¦: int¦=None¦, /"
    ),
    "rules": 'import "test.rules"¦chunk c if ¦rule r if ¦ where A != B¦ then ¦ symmetric ¦X¦ as ',
    "pddl": "(not ¦(and ¦(= ?x ?y)¦ - object¦(:types a b)¦(:requirements :adl)¦(forall (?z) ¦()",
}


def mutated(name, text, random):
    """After one edit. Most keep the text readable, since those reach the furthest."""
    is_by_line = random.random() < 0.25
    parts = text.splitlines(keepends=True) if is_by_line else _TOKEN.findall(text)
    if not parts:
        return TEXTS[name]
    place = random.randrange(len(parts))
    old = parts[place]
    alike = [part for part in parts if _kind(part) == _kind(old)]
    extra = [*_ANYWHERE, *_EXTRA[name.rpartition(".")[2]].split("¦") * 3]
    other = random.choice(alike)
    parts[place] = random.choice(
        [other, other, other, "", old + other, old + random.choice(extra), random.choice(extra)]
    )
    return "".join(parts[: place + 1] if random.random() < 0.02 else parts)


def _kind(part):
    return part.isdigit(), part.isidentifier()


def unreadable_parts(name, text):
    if name.endswith(".py"):
        return int(parse(text).error is not None)
    findings = analyse(TEXTS | {name: text}, name, lambda _: None).findings
    return sum(finding.code == "syntax" for finding in findings)
