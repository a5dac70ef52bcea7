"""Rules for operations on dictionaries.

dict(Counter(xs)).items()                   Counter(xs).items()
d[k] if k in d else 0                       d.get(k, 0)
"""

from refold.languages.python.writing.constructs import Py
from refold.terms.term import App, Lit, Op, Term, app

_READING = Op.INDEX, "get", "items", "keys", "len", "values"


def plainer_table(term: Term) -> Term | None:
    match term:
        case App("dicts.counts", (items,)):
            return app("dict", app(Py.COUNTER, items))
        # Given a dictionary, a `Counter` would take its values for counts.
        case App(Py.COUNTER | "dicts.most_common", (App("keys" | "unique") as keys, *count)):
            return term.with_args((app("iter", keys), *count))
        case App("keys", (App(Py.COUNTER | "dict.fromkeys", (items, *_)),)):
            return app("unique", items)
        case App("get", (App(Py.COUNTER) as counts, key, Lit(0))):
            return app(Op.INDEX, counts, key)
        case App(head, (table, *others)) if head in _READING and _is_counter(table):
            return term.with_args((table.args[0], *others))
        case App(Op.EQ | Op.NE, tables) if all(map(_is_counter, tables)):
            return term.with_args(table.args[0] for table in tables)
        case App("get", (table, key, Lit(None))):
            return app("get", table, key)
        case App("dict", (App("items", (table,)),)):
            return app("dict", table)
        case App(Op.IF, (App(Op.IN, (key, table)), found, default)):
            is_sure = default.ground or not default.args  # to have a value, as `get` needs
            if is_sure and found is app(Op.INDEX, table, key):
                return app("get", table, key, default)
    return None


def _is_counter(table: Term) -> bool:
    """Whether it is a `Counter` made into a plain dictionary, which only a result has to be."""
    return table.head == "dict" and [arg.head for arg in table.args] == [Py.COUNTER]
