"""`refold compare` and `refold memory`."""

from pathlib import Path

import click

from refold.analysis.recall import bundled_schemes
from refold.analysis.registry import PYTHON, RPS
from refold.analysis.rps import commands
from refold.analysis.rps.common_scheme import rewrite_both
from refold.analysis.rps.likeness import likeness
from refold.budget import Budget
from refold.languages.rps.notation import write_name
from refold.languages.written import read_name
from refold.synthesis.analogy.memory import Memory
from refold_server.cli.inputs import path_of, remembered
from refold_server.cli.options import PATH, timeout_option
from refold_server.cli.output import NoResult, answering, write_back
from refold_server.cli.questions import sound_context
from refold_server.files import Snapshot
from refold_server.plain import plain, printable


@click.command()
@click.argument("path", type=PATH)
@click.argument("names", nargs=-1, metavar="[NAME NAME]")
@click.option("--write", is_flag=True, help="Add the common scheme, and rewrite both to call it.")
@click.option("--weak", is_flag=True, help="Also list likenesses that would save no code.")
@click.option("--explain", is_flag=True, help="List each pair with its anti-instance.")
@click.option("--json", "as_json", is_flag=True, help="List one JSON object a line.")
@timeout_option
def compare(
    path: Path,
    names: tuple[str, ...],
    write: bool,
    weak: bool,
    explain: bool,
    as_json: bool,
    timeout: float,
) -> None:
    """Show the anti-instance of two definitions in a file. A method is Class.name.

    The second Python function may be in another file, as in other.py:name.

    Without names, list the analogous Python functions in a file or folder.
    """
    if not names and not write and not RPS.matches(path.name):
        from refold_server.cli.compare_python import list_analogies  # slow to import

        list_analogies(path, weak, explain, as_json)
    elif len(names) != 2 or read_name(names[0]) == read_name(names[1]):
        raise click.UsageError("name two different definitions")
    elif weak or as_json:
        raise click.UsageError("--weak and --json are for a list, so give no names")
    elif PYTHON.matches(path.name):
        from refold_server.cli.compare_python import compare_functions

        compare_functions(path, (names[0], names[1]), write, timeout)
    else:
        _compare_schemes(path, (read_name(names[0]), read_name(names[1])), write, timeout)


def _compare_schemes(file: Path, names: tuple[str, str], write: bool, timeout: float) -> None:
    context = sound_context(file, list(names))
    with answering():
        comparison = commands.comparison(context.module, names, Budget(timeout))
    click.echo(plain(likeness(comparison)))
    if not write:
        return
    own = {definition.name for definition in context.module.file.definitions}
    if not own.issuperset(names):
        raise NoResult(f"only definitions in {file} itself can be rewritten")
    if not (edits := rewrite_both(comparison, context)):
        raise NoResult("a common scheme could change what they do, so nothing is written")
    write_back(file, context.module.file.text, edits)


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[PATH…]")
@click.option(
    "--memory",
    "more",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="PATH",
    help="The same as an argument.",
)
@timeout_option
def memory(paths: tuple[Path, ...], more: tuple[Path, ...], timeout: float) -> None:
    """Print the memory, with each scheme below those that subsume it.

    It holds the bundled schemes, and the definitions in this folder and in each PATH.
    """
    entries = [*bundled_schemes().entries, *remembered(Path(), (*paths, *more), Snapshot())]
    with answering():
        for depth, entry in commands.hierarchy(Memory(entries), Budget(timeout)):
            path = entry.path.removeprefix(f"{path_of(Path())}/")
            line = f"{'  ' * depth}{write_name(entry.definition.name)}  {path}"
            click.echo(printable(line))
