"""The paper's steps on the samples, and strategies for other domains on larger problems."""

from functools import cache
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planning_problems import domain_path, problem, small_problems

from refold.analysis.analyse import analyse
from refold.analysis.finding import Code, Text
from refold.analysis.pddl.four_steps import four_steps
from refold.analysis.pddl.learning import Learning, strategy_text
from refold.analysis.pddl.solving import plan_for, read_strategy
from refold.analysis.recall import entries_of
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.jobs import run_now
from refold.languages.pddl.reader import domain_file, problem_file
from refold.planning.folding import generalise
from refold.planning.replay import replay
from refold.planning.situation import Situation
from refold.planning.strategy import Declined, Structure
from refold.planning.universal import Space, shortest_plan
from refold.synthesis.analogy.memory import Memory
from refold.terms.matching import substitute
from refold.terms.program import Definition, Trace
from refold.terms.term import OMEGA, Op, Var, app, subterms
from refold.terms.walk import rewrite


def domain_of(name):
    return domain_file(domain_path(name).read_text())


def learned(domain, texts):
    problems = tuple(problem_file(text, domain).model for text in texts)
    return Learning(domain.model, problems).run(Budget(60))


def sample(name):
    files = sorted(domain_path(name).parent.glob(f"{name}-*.pddl"))
    return learned(domain_of(name), [file.read_text() for file in files]).outcome


def text_of(strategy, name):
    return strategy_text(strategy, domain_of(name).model)


def task(name, n, seed=0):
    domain = domain_of(name)
    return domain.model, problem_file(problem(name, n, seed), domain).model


def plan(strategy, name, n, seed=0):
    """By the strategy as it is read back from its file."""
    domain, problem = task(name, n, seed)
    program, faults = read_strategy({"s.rps": text_of(strategy, name)}, "s.rps", domain)
    assert faults == []
    return plan_for(domain, problem, program, Budget())


def test_the_universal_plan_of_three_blocks_has_the_thirteen_legal_states():
    domain, tower = task("tower", 2)
    space = Space(domain, tower, Budget())
    space.explore(100)
    distances = space.universal_plan(tower.goals).distances
    assert len(space) == len(distances) == 13 and max(distances.values()) == 4


@settings(max_examples=25)
@given(st.sampled_from(["tower", "gripper", "rocket", "boxes", "bridge"]), st.integers(0, 99))
def test_each_action_of_a_universal_plan_is_a_step_nearer(name, seed):
    domain, whole = task(name, 2, seed)
    space = Space(domain, whole, Budget())
    space.explore(10_000)
    universal = space.universal_plan(whole.goals)
    for state, distance in list(universal.distances.items())[::5]:
        for action, _ in space.optimal(universal, state):
            situation = Situation(domain, space.starting_at(state))
            assert situation.apply(action) is None
            rest = shortest_plan(domain, after := situation.as_problem(), Budget())
            assert len(rest) == distance - 1 and replay(domain, after, rest) is None


def test_clearblock_gives_the_papers_scheme():
    strategy = sample("clearblock")
    assert (
        "def get_cleartop(x, s) =\n  if holds(cleartop(x), s) then s\n"
        "  else puttable(top_of(x, s), x, get_cleartop(top_of(x, s), s))"
    ) in text_of(strategy, "clearblock")
    assert ("top_of", Structure.SEQUENCE) in strategy.structures
    assert len(plan(strategy, "clearblock", 2000)) == 2000


def unfolded(definition, depth):
    """The member of its Kleene sequence that has this many levels."""
    (equation,) = definition.equations
    term = OMEGA
    for _ in range(depth):

        def rule(node, inner=term):
            if node.head != definition.name:
                return node
            return substitute(inner, dict(zip(equation.patterns, node.args, strict=True)))

        term = rewrite(equation.body, rule)
    return term


def sections(strategy):
    """The code under each heading of the explanation."""
    found = {}
    for block in four_steps(strategy):
        if isinstance(block, Text) and block.strong:
            found[heading := block.text] = ""
        elif isinstance(block, Code):
            found[heading] += block.text
    return found


@pytest.mark.parametrize(
    ("blocks_above", "segments", "folded"), [(1, 1, ()), (2, 3, ("get_cleartop",))]
)
def test_a_recursion_comes_only_from_a_plan_that_shows_it(blocks_above, segments, folded):
    strategy = learned(domain_of("clearblock"), [problem("clearblock", blocks_above)]).outcome
    (trace,) = strategy.initial_programs
    assert len([node for node in subterms(trace.body) if node.head is Op.IF]) == segments
    assert strategy.folded == folded


def test_hanois_initial_program_has_its_calls_nested():
    strategy = sample("hanoi")
    (trace,) = strategy.initial_programs
    whole = unfolded(strategy.program.functions[trace.name], 4)
    # Three discs show three levels, and of the fourth only the base case.
    moves = [node for node in subterms(trace.body) if node.head == "move"]
    assert len(moves) == 7 and all(move.args[-1].partial for move in moves)
    assert approximates(trace.body, whole)
    assert "where s1 =" in sections(strategy)["3. Linear macros and initial programs"]


@cache
def approximates(partial, whole):
    if partial is OMEGA or partial is whole:
        return True
    if not partial.args or (partial.head, len(partial.args)) != (whole.head, len(whole.args)):
        return False
    return all(map(approximates, partial.args, whole.args))


def test_nested_calls_are_folded():
    x, s = Var("x"), Var("s")
    calls = app("f", app("right", x), app("visit", x, app("f", app("left", x), s)))
    walk = Definition.of("f", [x, s], app(Op.IF, app("is_leaf", x), s, calls))
    assert generalise(Trace("f", (x, s), unfolded(walk, 3))) == (walk, True)


def test_only_what_the_folder_found_is_explained_as_folded():
    clearblock, rocket = sections(sample("clearblock")), sections(sample("rocket"))
    assert clearblock["4. Folded scheme"].count("def ") == 1
    assert "def get_cleartop" in clearblock["4. Folded scheme"]
    assert rocket["4. Folded scheme"] == ""
    assert "def all_load" in rocket["Given loops"] and "def get_at" in rocket["Other functions"]
    assert "trace all_" not in rocket["3. Linear macros and initial programs"]


def test_a_tower_is_built_from_the_bottom():
    steps = plan(sample("tower"), "tower", 60)
    built = [action.args[0] for action in steps if action.name == "put"]
    assert built[-60:] == [f"b{n}" for n in range(60, 0, -1)]


def test_the_rocket_loads_all_flies_and_unloads_all():
    steps = plan(sample("rocket"), "rocket", 50)
    runs = [(name, len(list(run))) for name, run in groupby(step.name for step in steps)]
    assert runs == [("load", 50), ("fly", 1), ("unload", 50)]


def test_hanoi_is_optimal():
    strategy = sample("hanoi")
    assert [len(plan(strategy, "hanoi", n)) for n in (1, 5, 10)] == [1, 31, 1023]


def test_sorting_swaps_each_inversion_once():
    strategy, (_, unsorted) = sample("sorting"), task("sorting", 30)
    places = [(int(x[1:]), int(p[1:])) for x, p in dict(unsorted.facts)["at"]]
    inversions = sum(x < y and p > q for x, p in places for y, q in places)
    assert len(plan(strategy, "sorting", 30)) == inversions
    assert Structure.LIST in dict(strategy.structures).values()


KINDS = {
    "assembly": "a tree of sub-goals",
    "courses": "one action that supplies two needs",
    "crate": "an order for the goals",
    "crew": "an order by an attribute",
    "drone": "an interleaved action that changes what a step needs",
    "line": "a path with an entrance",
    "market": "needs that arise only at a step",
    "mine": "a way that is open already",
    "papers": "an interleaved action before a one-way trip",
    "rumour": "something that spreads",
    "taxi": "two coordinates",
    "varnish": "leaves first",
}


@pytest.mark.parametrize("name", KINDS, ids=KINDS.values())
def test_a_strategy_carries_over_to_larger_problems(name):
    strategy = learned(domain_of(name), small_problems(name, 0)).outcome
    assert strategy.further and all(trial.solved for trial in strategy.further)
    assert all(plan(strategy, name, 40, seed) for seed in range(2))


def test_hanoi_may_name_its_pegs():
    strategy = learned(domain_of("pegs"), [problem("pegs", n) for n in (2, 3, 4, 6)]).outcome
    assert len(plan(strategy, "pegs", 8)) == 255


def test_seats_are_filled_before_the_bus_leaves():
    strategy = learned(domain_of("shuttle"), small_problems("shuttle", 1)).outcome
    steps = groupby(step.name for step in plan(strategy, "shuttle", 100))
    assert max(len(list(run)) for name, run in steps if name == "get-on") == 4


def test_a_strategy_takes_part_in_analogy():
    memory = Memory(entries_of("strategy.rps", text_of(sample("clearblock"), "clearblock")))
    text = """def get_open(box, s) =
      if holds(is_open(box), s) then s else unlid(outer(box, s), box, get_open(outer(box, s), s))"""
    report = analyse({"a.rps": text}, "a.rps", run_now, Setting(lambda: memory))
    assert any(f.code == "common-scheme" and "get_cleartop" in f.message for f in report.findings)


def test_the_order_of_the_problems_changes_nothing():
    domain, texts = domain_of("rocket"), [problem("rocket", n) for n in (1, 2, 3, 9)]
    assert learned(domain, texts).outcome.program == learned(domain, texts[::-1]).outcome.program


def test_problems_that_are_all_too_large_are_declined():
    texts = [problem("tower", 300, seed) for seed in range(2)]
    assert learned(domain_of("tower"), texts).outcome is Declined.TOO_LARGE


def test_a_strategy_that_fails_on_further_problems_is_not_offered():
    texts = [problem("rocket", 1), problem("rocket", 9).replace("(fuelled)", "")]
    assert learned(domain_of("rocket"), texts).outcome is Declined.NO_PATTERN
