"""Small Python projects: Refold fills their stubs, and then the real runners judge them."""

import os
import subprocess
import sys
import tokenize
from io import BytesIO
from textwrap import dedent

from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.budget import Budget


def project(files):
    return {path: dedent(text).lstrip("\n") for path, text in files.items()}


def findings(files, path):
    return analyse(files, path, lambda job: job.run(Budget(seconds=60, steps=400_000))).findings


def with_fixes(files, path, code="body-found"):
    """After the first fix of the first such finding. None if there is none."""
    fixes = [f.fixes[0] for f in findings(files, path) if f.code == code and f.fixes]
    return files | {path: apply_edits(files[path], fixes[0].edits)} if fixes else None


def save(files, folder):
    for path, text in files.items():
        encoding, _ = tokenize.detect_encoding(BytesIO(text.encode()).readline)
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.removeprefix("\ufeff").encode(encoding))


def run(folder, *arguments):
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-B", "-m", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def run_pytest(folder):
    """With the doctests, under no option that pytest would add."""
    options = "doctest_optionflags=", "python_files=test*.py *_test.py", "pythonpath=."
    settings = (word for option in options for word in ("-o", option))
    return run(folder, "pytest", "-qrA", "-p", "no:cacheprovider", "--doctest-modules", *settings)
