"""`refold run` and `refold unfold`."""

from collections.abc import Callable
from pathlib import Path

import click

from refold.analysis import commands
from refold.analysis.context import Context
from refold.analysis.faults import as_finding
from refold.budget import Budget
from refold.languages.rps.module import Module, load
from refold.languages.rps.notation import read_name
from refold.languages.rps.reader import read_expression
from refold.languages.source import Fault
from refold.terms.walk import names
from refold_server.cli.inputs import file_argument, opened, report, timeout_option
from refold_server.cli.reporting import printable
from refold_server.files import Snapshot


@click.command(context_settings={"ignore_unknown_options": True})  # an expression may start with -
@file_argument
@click.argument("expression")
@click.option("--steps", is_flag=True, help="Show each call and its value.")
@timeout_option
def run(file: Path, expression: str, steps: bool, timeout: float) -> None:
    """Evaluate an expression with the file's definitions."""
    written = read_expression(expression)
    if isinstance(written, Fault):
        report([as_finding(written)], "<expression>", expression)
        raise SystemExit(2)
    module = _sound_module(file, names(written.term))
    _answer(
        lambda: commands.run(module, written.term, Budget(timeout), click.echo if steps else None)
    )


@click.command()
@file_argument
@click.argument("name")
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    default=3,
    show_default=True,
    metavar="N",
    help="How often to expand the recursion.",
)
@timeout_option
def unfold(file: Path, name: str, depth: int, timeout: float) -> None:
    """Print a definition's unfolding, as a trace."""
    name = read_name(name)
    module = _sound_module(file, [name])
    _answer(lambda: commands.unfolding(module, name, depth, Budget(timeout)))


def _sound_module(file: Path, needed: list[str]) -> Module:
    """Errors are always shown. They stop the command only if they touch what it needs."""
    snapshot = Snapshot()
    module = load(snapshot, opened(file, snapshot))
    context = Context(module, lambda _: None)
    report((as_finding(f) for f in context.faults if f.is_error), file, module.file.text)
    reached = module.program.reach(needed)
    if not context.is_sound(reached):
        raise SystemExit(1)
    for name, function in module.file.functions.items():
        if name in reached and context.is_missing(function):
            hint = f"`refold learn {file} --write` can learn it"
            raise click.ClickException(printable(f"{name} has no definition yet; {hint}"))
    return module


def _answer(question: Callable[[], str]) -> None:
    try:
        click.echo(question())
    except commands.NoAnswer as reason:
        raise click.ClickException(printable(str(reason))) from None
