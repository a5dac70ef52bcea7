"""`refold prove` and `refold tables`: proofs of the problems in `.rules` files."""

import gc
import json
from pathlib import Path
from time import perf_counter

import click

from refold.analysis.finding import Block, Text, as_finding
from refold.analysis.registry import RULES
from refold.analysis.rules.context import Context
from refold.analysis.rules.wording import proof_table, verdict
from refold.budget import Budget, Exhausted
from refold.jobs import run_now
from refold.languages.rules.module import Module, load
from refold.languages.rules.syntax import name_in
from refold.proving import prove as prover
from refold.proving.theory import Rule
from refold.terms.term import Lit, Term
from refold_server.cli.inputs import opened, path_of, setting_for
from refold_server.cli.options import PATH, file_argument, json_option, timeout_option
from refold_server.cli.output import FileProblem, report, tell
from refold_server.files import Snapshot
from refold_server.plain import plain, printable


def _open_module(file: Path, snapshot: Snapshot) -> Module:
    """Reads a `.rules` file and reports its faults. A broken theory ends the command."""
    path = opened(file, snapshot, RULES.suffix)
    module = load(snapshot, path)
    report(map(as_finding, module.faults), file, snapshot[path])
    if not module.is_whole:
        raise SystemExit(1)
    return module


def _require_theory(module: Module, other: Module, *files: Path | None) -> None:
    if not module.theory.extends(other.theory):
        raise FileProblem(printable(f"{' and '.join(map(str, files))} have different theories"))


def _show(*blocks: Block) -> None:
    click.echo(plain(blocks) + "\n")


@click.command()
@file_argument
@click.option("--chunks", type=PATH, metavar="FILE", help="Also use the chunks in this file.")
@json_option
@timeout_option
def prove(file: Path, chunks: Path | None, as_json: bool, timeout: float) -> None:
    """Prove each problem in a .rules file."""
    gc.set_threshold(2_000_000)  # going through the numbered objects would add a fifth to the time
    snapshot = Snapshot()
    module = _open_module(file, snapshot)
    context = Context(
        snapshot, path_of(file), run_now, setting_for(file.parent, (), True, snapshot)
    )
    extra = _open_module(chunks, snapshot) if chunks else module
    _require_theory(module, extra, file, chunks)
    rules = list(dict.fromkeys([*context.chunks, *(chunk.rule for chunk, _ in extra.chunks)]))
    status = 1 if module.faults or extra.faults else 0
    for problem, _ in module.problems:
        start = perf_counter()
        attempt = prover.prove(module.theory, problem, rules, Budget(timeout))
        if as_json:
            click.echo(json.dumps(_record(problem.name, attempt, perf_counter() - start)))
        elif attempt.proof:
            _show(Text(f"{problem.name}: {verdict(attempt)}"), proof_table(attempt.proof))
        if not attempt.proof:
            status = 1
            tell(file, f"{problem.name}: {verdict(attempt)}")
        for chunk in attempt.unfounded:
            tell(file, f"{problem.name}: {_set_aside(chunk)}")
    if not module.problems:
        tell(file, "nothing to prove")
    raise SystemExit(status)


def _set_aside(chunk: Rule) -> str:
    return f"the chunk {chunk.name} was set aside, since the rules do not give what it concluded"


def _record(name: str, attempt: prover.Attempt, seconds: float) -> dict[str, object]:
    steps = [
        {"fact": _listed(step.fact), "rule": step.rule, "premises": step.premises}
        for step in attempt.proof
    ]
    return {
        "problem": name,
        "proved": bool(steps),
        "explored": attempt.effort.explored,
        "seconds": round(seconds, 4),
        "steps": steps,
    }


def _listed(fact: Term) -> list[object]:
    return [fact.head, *(arg.value if isinstance(arg, Lit) else name_in(arg) for arg in fact.args)]


@click.command()
@click.argument("training", type=PATH)
@click.argument("test", type=PATH)
@timeout_option
def tables(training: Path, test: Path, timeout: float) -> None:
    """Learn chunks from one .rules file, and compare four modes on another.

    This prints Tables 16.2 to 16.7 of Suwa and Motoda.
    """
    from refold.analysis.rules.tables import paper_tables  # `prove` has no use for these
    from refold.chunking.experiment import experiment

    snapshot = Snapshot()
    taught, tested = (_open_module(file, snapshot) for file in (training, test))
    _require_theory(tested, taught, test, training)
    learning, testing = ([problem for problem, _ in each.problems] for each in (taught, tested))
    try:
        modes = experiment(tested.theory, learning, testing, Budget(timeout))
    except Exhausted as stop:
        message = f"the experiment ended at {stop}; try a longer --timeout"
        raise click.ClickException(message) from None
    _show(*paper_tables(modes, [problem.name for problem in testing]))
    raise SystemExit(1 if taught.faults or tested.faults else 0)
