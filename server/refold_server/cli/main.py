"""The `refold` command. Each subcommand has its own module."""

import gc
import io
import sys

import click

from refold import __version__
from refold_server.cli.check import check
from refold_server.cli.compare import compare, memory
from refold_server.cli.learn import learn
from refold_server.cli.run import run, unfold


@click.group(
    commands=[check, compare, learn, memory, run, unfold],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="refold", message="%(prog)s %(version)s")
def main() -> None:
    """Learn recursive programs from examples and traces.

    The exit status is 0 for success, 1 for errors or no result, and 2 for a wrong call or an
    unreadable file.
    """
    gc.freeze()  # so that no collection, not even the one at exit, goes through the modules
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # what is printed is source, and that is UTF-8
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@main.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Accepted, and the default.")
def serve() -> None:
    """Run the language server on standard input and output."""
    from refold_server.lsp.server import create_server  # slow to import, so only here

    create_server().start_io()
