"""Conjunctive queries: how a strategy looks at a situation, and picks objects.

A query is a tuple of conditions that must hold together. A condition is a literal, or a route
through a graph of objects. This one asks for a truck, and the town from which it would enter `rome`
on a shortest way there:

    at(?truck, ?here),  Route((?here, ?stop, rome), link)     where link is ((road(?From, ?To),),)

`matching.py` answers queries, and `vocabulary.py` turns them into terms and back.
"""

from typing import NamedTuple

from refold.planning.strips import Literal, Row, is_variable

FROM, TO = "?From", "?To"
"""The two ends of an edge. No variable of a domain has a capital letter."""

Link = tuple[tuple[Literal, ...], ...]
"""A graph of objects, which has an edge from FROM to TO where any of these queries holds."""


class Route(NamedTuple):
    """The condition that a link leads from the first argument to the last.

    With two arguments, one may be open, and is then tried nearest first. With three, the middle one
    is the last stop before the end, on a shortest way.
    """

    args: Row
    link: Link

    @property
    def link_variables(self) -> Row:
        """The variables of the link other than its ends, such as the vehicle that it is for."""
        used = (v for query in self.link for literal in query for v in literal.variables)
        return tuple(v for v in used if v not in (FROM, TO))

    @property
    def variables(self) -> Row:
        return (*filter(is_variable, self.args), *self.link_variables)


Condition = Literal | Route
Query = tuple[Condition, ...]
