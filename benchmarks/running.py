"""Refold's verdicts on the examples of released code, checked against Python's own doctest.

python benchmarks/running.py                  # the standard library
python benchmarks/running.py FOLDER...        # packages, or unpacked sources with their tests

The status is 1 if an example that passes is said to fail, or a hole is seen. To check a verdict,
its module is imported and its docstring is run, in a process of its own. The tests in test files
are taken to pass, since the code has been released.
"""

import argparse
import ast
import doctest
import multiprocessing
import sys
import tempfile
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from importlib import import_module
from pathlib import Path

from likeness import LIBRARY, context_of, texts_in

from refold.languages.python.reading.holes import holes_in

COLUMNS = (
    "files",
    "doctests",
    "asked",
    "of tests",
    "hold",
    "fail",
    "false fail",
    "false hold",
    "holes",
)
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Recorder(doctest.DocTestRunner):
    def __init__(self):
        super().__init__(verbose=False, optionflags=LENIENT)
        self.passed = set()

    def report_success(self, out, test, example, got):
        self.passed.add((example.source, example.want))


def passing_doctests(root, module_name, docstrings):
    """The source and the expected output of each example that passes in Python itself."""
    sys.addaudithook(refuse_sockets)
    sys.path.insert(0, root)
    recorder = Recorder()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        names = vars(import_module(module_name))
        for text in docstrings:
            test = doctest.DocTestParser().get_doctest(text, names, module_name, None, 0)
            recorder.run(test, out=lambda _: None)
    return recorder.passed


def refuse_sockets(event, _):
    if event.startswith("socket.") and event != "socket.gethostname":
        raise OSError("the benchmark allows no sockets")


def checked(root, path, docstrings):
    """As `passing_doctests`, or None if the module cannot be imported."""
    parts = Path(path).relative_to(root).with_suffix("").parts
    module_name = ".".join(parts).removesuffix(".__init__")
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        try:
            return pool.submit(passing_doctests, str(root), module_name, docstrings).result()
        except ImportError:
            return None


def doctests_in(tree):
    """How many expect something, in all docstrings. Those of classes and methods count too."""
    count = 0
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            try:
                examples = doctest.DocTestParser().get_examples(ast.get_docstring(node) or "")
            except ValueError:
                continue
            count += sum(bool(example.want) for example in examples)
    return count


def holes(context):
    """The functions with a hole. For those without examples, any that would be one for certain."""
    seen = {run.function.node for run in context.runs if run.result.has_holes}
    for node in context.source.tree.body:
        if isinstance(node, ast.FunctionDef) and any(own.is_certain for own in holes_in(node)):
            seen.add(node)
    return sorted(node.name for node in seen)


def measure(root, path, texts, reasons):
    """The counts for one file. It prints each failure and each hole."""
    text = texts[path]
    context = context_of(path, text, others=texts)
    tree, counts = context.source.tree, Counter(files=1)
    counts["doctests"] = doctests_in(tree) if ">>>" in text else 0
    for name in holes(context) if "..." in text or "NotImplementedError" in text else ():
        counts["holes"] += 1
        print(f"  hole: {path}: {name}")
    judged, owners = {}, {tree: None}
    for run in context.runs:
        function = run.function
        counts["of tests"] += len(function.elsewhere)
        found = zip(function.spans, function.examples, run.result.verdicts, strict=False)
        for span, example, verdict in found:
            counts["asked"] += 1
            if verdict.holds or verdict.fails:
                judged[span, example.code], owners[function.node] = (example, verdict), None
            else:
                reasons[verdict.reason] += 1
    docstrings = [ast.get_docstring(own, clean=False) or "" for own in owners]
    has_doctests = any(example.want is not None for example, _ in judged.values())
    is_importable = Path(path).is_relative_to(root)
    passed = checked(root, path, docstrings) if has_doctests and is_importable else None
    for example, verdict in judged.values():
        counts["hold" if verdict.holds else "fail"] += 1
        # What cannot be checked is taken to pass, since the code has been released.
        is_checked = passed is not None and example.want is not None
        passes = not is_checked or (example.code, example.want) in passed
        if verdict.fails or not passes:
            kind = "fail" if verdict.fails else "hold"
            if verdict.holds != passes:
                counts[kind := f"false {kind}"] += 1
            print(f"  {kind}: {path}: {example.code.strip()} {verdict.detail}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[LIBRARY])
    rows, reasons = {}, Counter()
    for folder in map(Path.resolve, parser.parse_args().folders):
        root = folder.parent if (folder / "__init__.py").exists() else folder
        root = root / "src" if (root / "src").is_dir() else root
        rows[folder.name] = Counter()
        texts = {
            path: text
            for path, text in texts_in(folder, with_tests=True)
            if "site-packages" not in Path(path).relative_to(folder).parts
        }
        for path in texts:
            rows[folder.name] += measure(root, path, texts, reasons)
    total = rows["all"] = sum(rows.values(), Counter())
    print(f"{'':16}", *(f"{column:>10}" for column in COLUMNS))
    for name, counts in rows.items():
        print(f"{name:16}", *(f"{counts[column]:10,}" for column in COLUMNS))
    print("The commonest reasons for no verdict:")
    for reason, count in reasons.most_common(15):
        print(f"{count:6,} {reason}")
    return int(total["false fail"] + total["holes"] > 0)


if __name__ == "__main__":
    sys.exit(main())
