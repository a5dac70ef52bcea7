"""`refold prove` and `refold tables`: proofs of the problems in `.rules` files."""

import gc
import json
from pathlib import Path
from time import perf_counter

import click

from refold.analysis.finding import Block, Text, as_finding
from refold.analysis.rules.wording import proof_table, verdict
from refold.budget import Budget
from refold.languages.rules.module import Module, load
from refold.languages.rules.syntax import name_in
from refold.proving import prove as prover
from refold.terms.rules import Rule
from refold.terms.term import Lit, Term
from refold_server.cli.inputs import file_argument, opened, report, timeout_option
from refold_server.cli.reporting import printable
from refold_server.files import Snapshot
from refold_server.plain import plain

_PATH = click.Path(path_type=Path)


def open_module(file: Path, snapshot: Snapshot) -> Module:
    """What is wrong with it is reported. A broken theory ends the command."""
    gc.set_threshold(200_000)  # a search makes many small tuples, and next to no cycles
    module = load(snapshot, path := opened(file, snapshot, ".rules"))
    report(map(as_finding, module.faults), file, snapshot[path])
    if not module.is_whole:
        raise SystemExit(1)
    return module


def show(*blocks: Block, err: bool = False) -> None:
    click.echo("\n".join(map(printable, plain(blocks).split("\n"))) + "\n", err=err)


@click.command()
@file_argument
@click.option("--chunks", type=_PATH, metavar="FILE", help="Also use the chunks in this file.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each problem.")
@timeout_option
def prove(file: Path, chunks: Path | None, as_json: bool, timeout: float) -> None:
    """Prove each problem in a .rules file."""
    snapshot = Snapshot()
    module = open_module(file, snapshot)
    extra = open_module(chunks, snapshot) if chunks else module
    if not module.theory.extends(extra.theory):
        raise click.UsageError(printable(f"{chunks} and {file} do not have the same theory"))
    rules = list(dict.fromkeys(chunk.rule for chunk, _ in (*module.chunks, *extra.chunks)))
    status = int(bool(module.faults or extra.faults))
    for problem, _ in module.problems:
        start = perf_counter()
        attempt = prover.prove(module.theory, problem, rules, Budget(timeout))
        if as_json:
            click.echo(json.dumps(_record(problem.name, attempt, perf_counter() - start)))
        elif attempt.proof:
            show(Text(f"{problem.name}: {verdict(attempt)}"), proof_table(attempt.proof))
        if not attempt.proof:
            status = 1
            click.echo(printable(f"{file}: {problem.name}: {verdict(attempt)}"), err=True)
        for chunk in attempt.unfounded:
            click.echo(printable(f"{file}: {problem.name}: {_set_aside(chunk)}"), err=True)
    if not module.problems:
        click.echo(printable(f"{file}: nothing to prove"), err=True)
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
@file_argument
@timeout_option
def tables(file: Path, timeout: float) -> None:
    """Show how often each learner acquires the same chunk from a file's problems."""
    from collections import Counter

    from refold.analysis.finding import Table
    from refold.chunking.learners import ebl, pclearn
    from refold.chunking.training import train

    module = open_module(file, Snapshot())
    problems = [problem for problem, _ in module.problems]
    found = [train(module.theory, problems, each, Budget(timeout)) for each in (pclearn, ebl)]
    counts = [Counter(map(len, sources.values())) for sources in found]
    rows = ((str(n), *(str(c[n]) for c in counts)) for n in sorted(counts[0] | counts[1]))
    show(Table(("frequency", "PCLEARN", "EBL"), tuple(rows)))
