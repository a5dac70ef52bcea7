"""Other programs' `.rules` files are left alone, and Refold's get their errors."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from refold.analysis.registry import is_foreign
from sessions import session
from support import ROOT

FOREIGN = {
    "udev": '# a rule for the model 3\nACTION=="add", KERNEL=="ttyACM*", GROUP="dialout"\n',
    "firebase": "rules_version = '2';\nservice firebase.storage {\n  allow read: if isOwner();\n}",
    "snort": 'alert udp any any -> $HOME_NET 53 (msg:"problem query"; sid:7;)\n',
    "polkit": "polkit.addRule(function(action, subject) {\n  if (ok(subject)) return 1;\n});\n",
    "audit": "-w /etc/hosts -p wa -k hosts\n",
    "iptables": "*filter\n:INPUT DROP [0:0]\nCOMMIT\n",
    "openhab": 'rule "Lamp"\nwhen\n  Item Door changed\nthen\n  sendCommand(Lamp, ON)\nend\n',
    "java": "import org.acme.rules.Fact\nrule Cheap\nwhen Fact(price < 3) then end\n",
    "yara": 'import "pe"\nrule packed {\n  condition:\n    uint16(0) == 0x5A4D\n}\n',
    "snakemake": 'rule all:\n    input: expand("{n}.txt", n=NAMES)\n',
    "prometheus": "groups:\n- name: up\n  rules:\n  - alert: Down\n",
    "prose": "Rules for this project are few.\nModel names are singular.\n",
}
SLIPS = [
    "predicat p(X)",
    "Predicate p(X)",
    "predicate p[X]",
    "predicate p(X);",
    "predicate",
    "import geometri",
    "import theory.rules",
    'import "theory.rul',
    "rule r: p(X) -> q(X)",
    "rule if p(X) then q(X)",
    "problem p1: given p(a) prove q(a)",
    "// A theory\npredicate p(X)",
    'KERNEL=="sda"\r\nrule r\r\n  if p(X) then q(X)',
]


@pytest.mark.parametrize("text", [*FOREIGN.values(), "#  only  comments  \n\n\n\n# here"])
def test_commands_leave_them_alone(refold, text):
    Path("x.rules").write_text(text)
    for command in "check", "format":
        for path in ".", "x.rules":
            result = refold(command, path)
            assert (result.exit_code, result.stdout) == (0, "")
    assert Path("x.rules").read_text() == text


def test_one_that_is_named_is_told_of(refold):
    Path("x.rules").write_text(FOREIGN["udev"])
    assert "x.rules: it is not in Refold's language" in refold("check", "x.rules").stderr
    assert refold("check", ".").stderr == "0 errors and 0 warnings in 0 files\n"


@pytest.mark.parametrize("text", SLIPS)
def test_a_slip_gets_its_error(refold, text):
    Path("x.rules").write_text(text)
    assert refold("check", ".").exit_code == 1


@given(st.sampled_from(sorted(ROOT.glob("samples/**/*.rules"))), st.data())
def test_a_sample_stays_refolds_with_any_one_slip_and_while_it_is_typed(sample, data):
    text = sample.read_text(encoding="utf-8")
    at = data.draw(st.integers(0, len(text)))
    slip = data.draw(st.sampled_from(["", *"{:;.x\n"]))
    assert not is_foreign("x.rules", text[:at] + slip + text[at + 1 :])
    assert not is_foreign("x.rules", text[:at])


async def test_the_editor_leaves_them_alone_until_they_are_refolds(tmp_path):
    (tmp_path / "closed.rules").write_text(FOREIGN["yara"])
    async with session(tmp_path) as editor:
        editor.type(uri := (tmp_path / "x.rules").as_uri(), FOREIGN["udev"])
        await editor.diagnostics(uri, [])
        assert await editor.ask("semanticTokens/full", uri) is None
        assert not await editor.client.workspace_symbol_async(types.WorkspaceSymbolParams(""))
        editor.type(uri, "predicate p(X")
        await editor.diagnostics(uri, ["syntax"])
        editor.type(uri, FOREIGN["firebase"])
        await editor.diagnostics(uri, [])


async def test_the_editors_language_beats_the_suffix():
    failing = "def f(n) = n\nexample f(1) = 2\n"
    cases = [
        ("a.txt", "rps", failing, ["example-failed"]),
        ("b.rules", "rps", failing, ["example-failed"]),
        ("c.rps", "plaintext", failing, ["example-failed"]),
        ("c.py", "py", "def f():\n    return 1\nassert f() == 2\n", ["failing-example"]),
        ("d.rps", "markdown", failing, []),
        ("e.rules", "udevrules", "predicate p(", []),
        ("Untitled-1", "rules", "what = ever", ["syntax"]),
    ]
    async with session(initialization_options={"suggest": {"repairs": False}}) as editor:
        for name, language, text, codes in cases:
            editor.type(uri := f"untitled:{name}", text, language)
            await editor.diagnostics(uri, codes)
