"""Analogies among Python functions, measured on the standard library.

python benchmarks/likeness.py speed --pylint PATH   # against pylint's duplicate-code check
python benchmarks/likeness.py library               # hints for each 1,000 lines, on every file
python benchmarks/likeness.py recall                # finding copies that have been changed
python benchmarks/likeness.py tests                 # modules' own tests after each extraction
python benchmarks/likeness.py ruff [--on FOLDER]    # ruff's verdicts after each extraction
"""

import argparse
import ast
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

from refold.analysis.finding import Severity, apply_edits
from refold.analysis.python import alike
from refold.analysis.python.context import Context
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold_server.files import Snapshot
from refold_server.folders import files_in
from refold_server.formatter import Ruff

LIBRARY = Path(sysconfig.get_path("stdlib"))
REFOLD, RUFF = (Path(sys.executable).with_name(name) for name in ("refold", "ruff"))
NAMES = r"(\S+) (?:and|to call) (\S+)$"
LINES, PLANTED, SEED = 50_000, 300, 1

# Modules in pure Python whose tests need no network, with the tests where the names differ.
PURE = """aifc argparse ast base64 bisect calendar cmd collections colorsys configparser contextlib
copy csv dataclasses datetime difflib dis enum fractions functools gettext heapq inspect ipaddress
json locale ntpath operator optparse pickle pickletools plistlib posixpath pprint profile pstats
quopri random reprlib shlex statistics string sunau tarfile textwrap tokenize tomllib traceback
typing wave weakref zipfile email"""
TESTS = {name: [name] for name in PURE.split()} | {
    "_pydecimal": ["decimal"],
    "_pyio": ["memoryio"],
    "_weakrefset": ["weakset"],
    "collections": ["collections", "ordered_dict", "userdict", "userlist", "userstring"],
    "html": ["html", "htmlparser"],
}


def context_of(path, text, setting=None, others=None):
    sources = Snapshot((others or {}) | {path: text})
    setting = replace(setting or Setting(), formatter=Ruff())
    return Context(sources, path, lambda job: job.run(Budget(3_600)), setting)


def texts_in(folder, with_tests=False):
    snapshot = Snapshot()
    for file in files_in(folder, [".py"]):
        is_test = {"test", "tests", "idle_test"} & set(file.relative_to(folder).parts)
        if (with_tests or not is_test) and (text := snapshot.get(str(file))) is not None:
            yield str(file), text


def cpu_seconds(*command):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    subprocess.run(command, capture_output=True, check=False)
    return spent() - before


def speed(options):
    """Whole processes, on the same random choice of top-level modules."""
    for seed in range(3):
        files, lines = sorted(LIBRARY.glob("*.py")), 0
        Random(seed).shuffle(files)
        with tempfile.TemporaryDirectory() as folder:
            while lines < LINES:
                file = Path(shutil.copy(files.pop(), folder))
                lines += file.read_bytes().count(b"\n")
            ours = cpu_seconds(REFOLD, "compare", folder)
            only = "--disable=all", "--enable=duplicate-code", "--persistent=n"
            theirs = cpu_seconds(options.pylint, *only, *Path(folder).glob("*.py"))
        print(f"{lines:,} lines: {ours:.1f} s, pylint {theirs:.1f} s, ratio {ours / theirs:.2f}")


def library(options):
    for with_tests in False, True:
        texts = dict(texts_in(options.on, with_tests))
        catalogue = alike.catalogue_of(texts.items())
        setting, found = Setting(functions=lambda known=catalogue: known), Counter()
        for path, text in texts.items():
            for finding in alike.findings(context_of(path, text, setting, texts)):
                found[finding.severity] += bool(finding.explain())
        lines, hints = sum(text.count("\n") for text in texts.values()), found[Severity.HINT]
        print(
            f"{len(texts):,} files, {lines:,} lines: {hints} hints, {1000 * hints / lines:.2f} for"
            f" each 1,000 lines; {found[Severity.SILENT]:,} weaker likenesses"
        )


def changed(function, change, random):
    """A copy with its variables renamed and one change, or None if it has no place for that."""
    (copy,) = ast.parse(ast.unparse(function)).body
    copy.name, nodes = "planted", [node for statement in copy.body for node in ast.walk(statement)]
    own = {n.arg for n in ast.walk(copy) if isinstance(n, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own -= {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}
    own -= {getattr(node, "name", None) for node in nodes}
    for node in ast.walk(copy):
        if getattr(node, "id", None) == function.name:
            node.id = copy.name
        field = "arg" if isinstance(node, ast.arg) else "id"
        if getattr(node, field, None) in own:
            setattr(node, field, getattr(node, field) + "2")
    places = {
        "operator": [n for n in nodes if isinstance(n, ast.BinOp | ast.AugAssign | ast.Compare)],
        "argument order": [n for n in nodes if isinstance(n, ast.Call) and len(n.args) > 1],
        "wrapped subterm": [n for n in nodes if isinstance(n, ast.Assign | ast.Return) and n.value],
        "added statement": [copy],
    }[change]
    if not places:
        return None
    match node := random.choice(places):
        case ast.Compare():
            node.ops[0] = ast.Gt() if isinstance(node.ops[0], ast.Lt) else ast.Lt()
        case ast.BinOp() | ast.AugAssign():
            node.op = ast.Sub() if isinstance(node.op, ast.Add) else ast.Add()
        case ast.Call():
            node.args.reverse()
        case ast.FunctionDef():
            node.body.insert(random.randint(1, len(node.body)), ast.parse("print()").body[0])
        case _:
            node.value = ast.Call(ast.Name("abs"), [node.value], [])
    return ast.unparse(copy)


def recall(options):
    """Each copy is added to its original's file. Originals have 8 to 40 lines of code."""
    random, originals = Random(SEED), []
    for path, text in texts_in(options.on):
        for node in ast.parse(text).body if len(text) < 40_000 else ():
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("test"):
                node.body = node.body[bool(ast.get_docstring(node)) :] or node.body
                if 8 <= ast.unparse(node).count("\n") <= 40:
                    originals.append((path, text, node))
    for change in "operator", "argument order", "wrapped subterm", "added statement":
        found = Counter()
        for path, text, node in random.sample(originals, PLANTED):
            if copy := changed(node, change, random):
                findings = alike.findings(context_of(path, f"{text}\n\n{copy}\n"))
                own = [f.severity for f in findings if f.message.startswith("planted ")]
                found.update(["planted", *own])
        hints, weaker = found[Severity.HINT], found[Severity.SILENT]
        print(f"{change}: of {found['planted']}, {hints} get a hint and {weaker} more are found")


def offered(texts):
    """Each refactoring, whether or not it comes with a hint, as its title and its new texts."""
    catalogue, fixes = alike.catalogue_of(texts.items()), {}
    setting = Setting(functions=lambda: catalogue)
    for path, text in texts.items():
        for finding in alike.findings(context_of(path, text, setting, texts)):
            fixes |= dict.fromkeys(replace(fix, path=fix.path or path) for fix in finding.fixes)
    for fix in fixes:
        yield fix.title, {f.path: apply_edits(texts[f.path], f.edits) for f in (fix, *fix.beside)}


def batches(path, text):
    """Versions of a file that between them have had every refactoring, with how many each had."""
    pairs = [tuple(re.findall(NAMES, title)[0]) for title, _ in offered({path: text})]
    while pairs:
        new, done, later = text, [], []
        for pair in pairs:
            is_free = not any(name in other for other in done for name in pair)
            fixes = is_free and alike.comparison(context_of(path, new), pair, Budget())[0].fixes
            new = apply_edits(new, fixes[0].edits) if fixes else new
            (done if fixes else later).append(pair)
        yield new, len(done)
        pairs = later


def tests(options):
    extractions, failed = 0, []
    for module, suites in TESTS.items():
        with tempfile.TemporaryDirectory() as folder:
            if (LIBRARY / module).is_dir():
                ignored = shutil.ignore_patterns("__pycache__")
                shutil.copytree(LIBRARY / module, Path(folder, module), ignore=ignored)
            else:
                shutil.copy(LIBRARY / f"{module}.py", folder)
            texts = dict(texts_in(Path(folder)))
            trials = [({p: new}, n) for p, text in texts.items() for new, n in batches(p, text)]
            trials += [(new, 1) for _, new in offered(texts) if len(new) > 1]
            for new, count in trials:
                write(new)
                extractions += count
                failed += [] if passes(module, suites, folder) else [module]
                write({path: texts[path] for path in new})
    print(f"{extractions} extractions in {len(TESTS)} modules; failures: {failed or 'none'}")


def write(texts):
    for path, text in texts.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text, encoding="utf-8")


def passes(module, suites, folder):
    python = sys.executable, "-B", "-X", "frozen_modules=off"
    place = {"env": os.environ | {"PYTHONPATH": folder}, "cwd": folder, "capture_output": True}
    used = subprocess.run([*python, "-c", f"import {module} as m; print(m.__file__)"], **place)
    assert used.stdout.decode().startswith(folder), used
    run = subprocess.run([*python, "-m", "test", "-W", *(f"test_{s}" for s in suites)], **place)
    if run.returncode:
        print(run.stderr.decode()[-1_000:])
    return not run.returncode


def ruff(options):
    """Files are formatted first, and their imports sorted. What passed must then still pass."""
    with tempfile.TemporaryDirectory() as folder:
        write({p.replace(str(options.on), folder, 1): text for p, text in texts_in(options.on)})
        for command in ["check", "--select=I", "--fix"], ["format"]:
            subprocess.run([RUFF, *command, "--isolated", "-n"], capture_output=True, cwd=folder)
        versions, olds = {}, dict(texts_in(Path(folder)))
        for number, (title, texts) in enumerate(list(offered(olds))):
            for path, text in texts.items():
                old, new = (f"{path[:-3]}_{suffix}.py" for suffix in ("old", number))
                versions[new] = old, (number, title, len(texts))
                write({old: olds[path], new: text})
        reports = defaultdict(set)
        for command in (
            ["check", "--extend-select=B,C4,E501,I,PIE,RET,RUF,SIM,UP,W"],
            ["format", "--check"],
        ):
            flags = "--isolated", "--no-cache", "--output-format=json"
            run = subprocess.run([RUFF, *command, *flags], capture_output=True, cwd=folder)
            for report in json.loads(run.stdout):
                reports[report["filename"]].add(report["code"])
        worse = {
            new: more for new, (old, _) in versions.items() if (more := reports[new] - reports[old])
        }
        for new, more in worse.items():
            print(Path(new).name, versions[new][1][1], *more)
        files = Counter(count for _, _, count in {fix for _, fix in versions.values()})
        print(f"{files[1]} extractions in one file and {files[2]} in two: {len(worse)} complaints")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (speed, library, recall, tests, ruff)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--on", type=Path, default=LIBRARY, metavar="FOLDER")
    parser.add_argument("--pylint", default="pylint", metavar="PATH")
    arguments = parser.parse_args()
    measures[arguments.measure](arguments)
