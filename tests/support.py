"""Short ways to put questions to the engine, as text."""

from pathlib import Path

from refold.analysis.analyse import analyse
from refold.analysis.finding import Severity, apply_edits
from refold.analysis.rps import commands
from refold.budget import Budget
from refold.languages.rps.module import load
from refold.languages.rps.reader import read_expression

ROOT = Path(__file__).parent.parent
SAMPLES = sorted((ROOT / "samples").glob("*.rps"))
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "two spaces": lambda text: text.replace("    ", "  "),
}
"""Ways in which people save a Python file."""


def module(text, **imports):
    return load({"main.rps": text} | {f"{k}.rps": v for k, v in imports.items()}, "main.rps")


def term(text):
    return read_expression(text).term


def run(text, expression, **imports):
    by_steps_alone = Budget(seconds=600, steps=Budget().steps)
    return commands.run(module(text, **imports), term(expression), by_steps_alone)


def findings(text, **imports):
    sources = {"main.rps": text} | {f"{name}.rps": source for name, source in imports.items()}
    return [f for f in analyse(sources, "main.rps").findings if f.severity < Severity.HINT]


def problems(text, **imports):
    return [f.message for f in findings(text, **imports) if f.severity <= Severity.WARNING]


def fixed(text):
    """The text after each preferred fix."""
    fixes = dict.fromkeys(fix for f in findings(text) for fix in f.fixes if fix.preferred)
    return apply_edits(text, [edit for fix in fixes for edit in fix.edits])
