"""`refold run` and `refold unfold`."""

from pathlib import Path

import click

from refold.analysis.finding import as_finding
from refold.analysis.rps import commands
from refold.budget import Budget
from refold.languages.rps.reader import read_expression
from refold.languages.source import Fault
from refold.languages.written import read_name
from refold.terms.walk import names
from refold_server.cli.options import file_argument, timeout_option
from refold_server.cli.output import answering, report
from refold_server.cli.questions import sound_context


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
    module = sound_context(file, names(written.term)).module
    with answering():
        click.echo(
            commands.run(module, written.term, Budget(timeout), click.echo if steps else None)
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
    module = sound_context(file, [name]).module
    with answering():
        click.echo(commands.unfolding(module, name, depth, Budget(timeout)))
