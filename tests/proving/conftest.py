from types import SimpleNamespace

import pytest

from refold.analysis.analyse import analyse
from refold.budget import Budget
from refold.languages.rules.module import load
from refold.proving.prove import prove
from support import ROOT


def module(text):
    found = load({"main.rules": text}, "main.rules")
    assert found.faults == []
    return found


def attempt(text):
    """At the first problem, with the file's chunks."""
    found = module(text)
    chunks = [chunk.rule for chunk, _ in found.chunks]
    return prove(found.theory, found.problems[0][0], chunks, Budget())


def findings(text, setting=None, **others):
    sources = {"main.rules": text} | {f"{name}.rules": other for name, other in others.items()}
    return analyse(sources, "main.rules", setting=setting).findings


def sample(name):
    return (ROOT / f"samples/proofs/{name}.rules").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def rules():
    """Short ways to put questions about `.rules` text."""
    return SimpleNamespace(module=module, attempt=attempt, findings=findings, sample=sample)
