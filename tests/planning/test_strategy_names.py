"""A strategy's names are checked against its domain, and renamed with it.

The strategies in `released/` were written by commit 017d438, and must stay as they are.
"""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity, apply_edits
from refold.analysis.pddl.solving import plan_for, read_strategy
from refold.analysis.registry import language_of
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.ide.navigation import definition
from refold.ide.project import Project
from refold.ide.renaming import Refused, rename
from refold.languages.pddl.plans import show_plan
from refold.languages.pddl.reader import domain_file, problem_file
from refold.planning.preparation import prepared
from refold.planning.vocabulary import OWN, Vocabulary
from refold.primitives.registry import BUILTINS
from refold_server.cli.main import main
from support import ROOT

RELEASED = Path(__file__).parent / "released"
POST = {file.name: file.read_text() for file in (RELEASED / "post").iterdir()}
BODY = POST["strategy.rps"].split("\n", 2)[2]


def sample(name, problem):
    folder = ROOT / "samples/planning" / name
    return {
        "domain.pddl": (folder / "domain.pddl").read_text(),
        "problem.pddl": (folder / f"{name}-{problem}.pddl").read_text(),
        "strategy.rps": (RELEASED / f"{name}.rps").read_text(),
    }


def plan(files, strategy="strategy.rps"):
    domain = domain_file(files["domain.pddl"])
    problem = problem_file(files["problem.pddl"], domain)
    program, faults = read_strategy(files, strategy, domain.model)
    assert [*domain.faults, *problem.faults, *faults] == []
    return show_plan(plan_for(domain.model, problem.model, program, Budget()))


def project(files, path):
    return Project(files, path, language_of(path), list(files))


def renamed(files, at, new, path="domain.pddl"):
    """`at` is the text that starts with the name."""
    edits = rename(project(files, path), files[path].index(at), new)
    return {name: apply_edits(text, edits.get(name, [])) for name, text in files.items()}


def errors(files, path="strategy.rps"):
    findings = analyse(files, path, setting=Setting(hints=False)).findings
    spans = ((f.code, f.span) for f in findings if f.severity is Severity.ERROR)
    return [(code, files[path][span.start : span.end]) for code, span in spans]


@pytest.mark.parametrize(
    ("name", "problem", "steps", "action", "predicate"),
    [
        ("rocket", 12, 25, "fly\n", "rocket-at ?p"),
        ("hanoi", 7, 127, "move\n", "on ?"),
        ("sorting", 5, 3, "swap\n", "next ?"),
    ],
)
def test_released_strategies_run_and_are_renamed(name, problem, steps, action, predicate):
    files = sample(name, problem)
    before = plan(files)
    assert errors(files) == [] and len(before.splitlines()) == steps
    after = renamed(renamed(files, action, "Do-It"), predicate, "IF")
    assert plan(after) == before.replace(f"({action.strip()} ", "(do-it ")
    assert errors(after) == []


@pytest.mark.parametrize(
    "files", [POST, sample("hanoi", 4), sample("rocket", 3), sample("sorting", 5)]
)
def test_a_saved_strategy_runs_whatever_becomes_a_built_in(files, monkeypatch):
    before, domain = plan(files), domain_file(files["domain.pddl"]).model
    symbols = Vocabulary(domain).arities
    own_words = re.findall(r"\w+", files["strategy.rps"])
    for name in {*symbols, *OWN, *own_words} - BUILTINS.keys():
        monkeypatch.setitem(BUILTINS, name, BUILTINS["len"])
    prepared.cache_clear()
    assert Vocabulary(domain).arities == symbols
    assert plan(files) == before


def test_a_domains_name_is_checked_even_if_it_hides_a_built_in(monkeypatch):
    monkeypatch.setitem(BUILTINS, "weigh", BUILTINS["len"])
    files = POST | {"strategy.rps": POST["strategy.rps"].replace("weigh(p, s)", "weigh(s)")}
    _, faults = read_strategy(files, "strategy.rps", domain_file(files["domain.pddl"]).model)
    assert [fault.message for fault in faults] == ["`weigh` takes 2 arguments, not 1"]


@pytest.mark.parametrize(
    ("at", "new", "written"),
    [
        ("At ?i", "Lies-In", "holds(`lies-in`(i, t), s)"),
        ("send-off", "ship", "else ship(i, t,"),
        ("max ?i", "weighed", "holds(weighed(p), s)"),
        ("At ?i", "holds", "holds(`holds'`(i, t), s)"),
        ("STAMP", "frank", "holds(stamp(l), s)"),
        ("pay", "max", "holds(`max''`(p), s)"),
        ("letter parcel", "Card", "is_card(l)"),
        ("Depot", "Hub", 'at(l, "hub")'),
        ("Post)", "Mail", "for the domain mail.\n"),
    ],
)
def test_each_kind_of_name_is_renamed(at, new, written):
    after = renamed(POST, at, new)
    assert written in after["strategy.rps"]
    assert len(plan(after).splitlines()) == len(plan(POST).splitlines()) == 7


def test_a_rename_from_a_problem_or_a_strategy_is_the_same():
    wanted = renamed(POST, "At ?i", "in-town")
    assert renamed(POST, "at l0", "in-town", "problem.pddl") == wanted
    assert renamed(POST, "at(l,", "`in-town`", "strategy.rps") == wanted
    as_type = renamed(POST, "is_letter", "is_card", "strategy.rps")
    assert as_type == renamed(POST, "letter parcel", "card")


def test_a_strategy_s_name_leads_to_the_domain():
    place = definition(project(POST, "strategy.rps"), POST["strategy.rps"].index("weigh("))
    assert (place.path, place.span.start) == ("domain.pddl", POST["domain.pddl"].index("weigh"))


def test_a_rename_reaches_just_the_strategies_of_its_domain():
    ours = {
        "strategy2.rps": BODY,
        "far/kept.rps": POST["strategy.rps"].replace("\n", "\r\n"),
        "far/unheaded.rps": BODY,
        "mine.rps": 'import "lib/steps.rps"\ndef solve(s) = weigh("p0", both(s))',
        "lib/steps.rps": 'def both(s) = weigh("p1", s)',
    }
    others = {
        "old/domain.pddl": POST["domain.pddl"],
        "old/strategy.rps": POST["strategy.rps"],
        "old/unheaded.rps": BODY,
        "scales.rps": "def solve(n) = weigh(n)",
        "own.rps": "def solve(s) = weigh(1, pay(1, s))\ndef weigh(p, s) = s",
        "lost.rps": POST["strategy.rps"].replace("domain post", "domain mail"),
    }
    files = POST | ours | others
    after = renamed(files, "weigh", "scale")
    changed = {path for path in files if after[path] != files[path]}
    assert changed == {"domain.pddl", "strategy.rps", *ours}
    assert not any("weigh(" in after[path] for path in changed)


@pytest.mark.parametrize("new", ["get_at", "t"])
def test_a_name_that_the_strategy_has_is_refused(new):
    with pytest.raises(Refused, match=f"{new} already has a meaning in strategy.rps"):
        renamed(POST, "At ?i", new)


def test_a_slip_elsewhere_in_the_domain_does_not_keep_a_rename_from_the_strategy():
    files = POST | {"domain.pddl": POST["domain.pddl"].replace("(max ?i - item)", "(max ?i - item")}
    assert "scale(p, s)" in renamed(files, "weigh", "scale")["strategy.rps"]


def test_a_rename_in_a_domain_that_cannot_be_read_is_refused():
    files = POST | {"domain.pddl": POST["domain.pddl"].replace("town)", "t\udcf6wn)", 1)}
    with pytest.raises(Refused, match="Mend the domain's errors first"):
        renamed(files, "weigh", "scale")


def test_a_file_that_serves_two_domains_is_not_changed_for_one():
    importer = 'import "../strategy.rps"'
    files = POST | {"b/domain.pddl": POST["domain.pddl"], "b/strategy.rps": importer}
    with pytest.raises(Refused, match="also serves another domain"):
        renamed(files, "weigh", "scale")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("weigh(p", "way(p", ("unknown-name", "way")),
        ("weigh(p", "Weigh(p", ("unknown-name", "Weigh")),
        ("wanted(at(", "wanted(on(", ("unknown-name", "on")),
        ("is_letter", "is_card", ("unknown-name", "is_card")),
        ("weigh(p, s)", "weigh(s)", ("arity", "weigh")),
    ],
)
@pytest.mark.parametrize("text", [POST["strategy.rps"], BODY])
def test_a_wrong_name_is_marked(text, old, new, expected):
    for path in "strategy.rps", "other/mine.rps":
        assert errors(POST | {path: text.replace(old, new)}, path) == [expected]


def test_a_wrong_name_in_an_imported_file_is_marked_at_the_import():
    files = POST | {"strategy.rps": 'import "a.rps"', "a.rps": "def solve(s) = way(1, s)"}
    ((code, marked),) = errors(files)
    assert code == "unknown-name" and "a.rps" in marked


def test_nothing_is_marked_without_a_sound_domain():
    assert errors({"strategy.rps": POST["strategy.rps"]}) == []
    assert errors(POST | {"domain.pddl": POST["domain.pddl"].replace(":action", ":acton")}) == []
    assert errors(POST | {"a.rps": "def solve(n) = g(choose(n, 2))"}, "a.rps") == []


@pytest.mark.parametrize(
    "command", ["check strategy.rps", "solve domain.pddl problem.pddl --strategy strategy.rps"]
)
def test_commands_mark_the_name(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in POST.items():
        Path(name).write_text(text.replace(":action weigh", ":action scale"))
    result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == 1
    assert "strategy.rps:17:56: error: `weigh` is not defined" in result.output
