"""The loops of a strategy: over a set or a list of goals, and over an interleaved action.

    def all_at(s) =
      if next_at(s) == None then s else all_at(get_at(next_at(s)[0], next_at(s)[1], s))

These are not read off a plan, and not folded. Once step 2 or practice has said that something is a
set or a list, the recursion that uses it up comes with that data type.
"""

from refold.planning.builder import Builder, Call, parts_of, unknown_variables
from refold.planning.data_types import DataTypes
from refold.planning.draft import InterleavedAction, Order, Stage
from refold.planning.queries import Query
from refold.planning.situation import goal, wanted
from refold.planning.strategy import Structure
from refold.planning.strips import Domain, Literal
from refold.planning.vocabulary import ORDERED, S, arguments, template
from refold.terms.spelling import drop
from refold.terms.term import NIL, NONE, Lit, Op, Term, Var, app


def stage_loop(stage: Stage, noun: str, function: str, types: DataTypes, builder: Builder) -> Term:
    """Add the loop that calls `function` for each goal of a stage, and return its call on `s`."""
    literal = stage.goal_class.literal
    of_class = tuple(types.type_conditions(stage.goal_class, literal))
    if stage.order:
        return _list_loop(literal, of_class, stage.order, noun, function, builder)
    name = builder.name("all", noun)
    # The last query has no preference, and so takes any goal that is left.
    queries = [(wanted(literal), *of_class, *query) for query in (*stage.preferences, ())]
    choice = builder.selector(["next", noun], literal.args, queries, (), Structure.SET)({}, S)
    achieve = app(function, *parts_of(choice, literal.args).values(), S)
    builder.loop(name, [S], app(Op.EQ, choice, NONE), [achieve])
    return app(name, S)


def _list_loop(
    literal: Literal, of_class: Query, order: Order, noun: str, function: str, builder: Builder
) -> Term:
    """The loop for goals that have an order. They are sorted once, and then taken in turn."""
    name, goals = builder.name("all", noun), Var(builder.name("goals"))
    first = app(Op.INDEX, goals, Lit(0))
    achieve = app(function, *parts_of(first, literal.args).values(), S)
    builder.loop(name, [goals, S], app(Op.EQ, goals, NIL), [drop(goals), achieve])

    query = builder.query((goal(literal), *of_class, *order.key_query), {})
    link = builder.vocabulary.link(order.link)
    body = app(ORDERED, template(literal.args, {}), query, Lit(order.key), link, S)
    in_order = builder.helper([noun, "in_order"], [S], body)
    builder.structures[in_order] = Structure.LIST
    return app(name, app(in_order, S), S)


def interleaved_loop(interleaved: InterleavedAction, domain: Domain, builder: Builder) -> Call:
    """Add the loop that does an interleaved action for as long as its conditions match.

    Its call takes the values of the parameters of the operator that it goes with.
    """
    action, query = interleaved.action, interleaved.conditions
    parameters = domain.operator[interleaved.operator].parameters
    own = builder.parameters(p for p in parameters if any(p in c.args for c in query))
    chosen = unknown_variables(action.args, own)
    name = builder.name("all", action.name)
    choice = builder.selector(["next", action.name], chosen, [query], own, Structure.SET)(own, S)
    step = builder.vocabulary.action(action, own | parts_of(choice, chosen), S)
    builder.loop(name, [*own.values(), S], app(Op.EQ, choice, NONE), [*own.values(), step])
    return lambda values, s: app(name, *arguments(tuple(own), values), s)
