"""On generated programs, the sandbox gives what Python gives."""

import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from io import StringIO
from random import Random

from evaluating import IMPORTS, program
from programs import Writer
from refold.sandbox.outcome import Raised, Returned

ARGUMENTS = [[3, "a b", [2, 0, 5, 2], {1: 4, 2: 0}], [0, "12", [1], {0: 1}]]


def in_python(text, arguments):
    names = {}
    with redirect_stdout(StringIO()) as output, warnings.catch_warnings(action="ignore"):
        exec(text, names)
        try:
            result = Returned(names["f"](*deepcopy(arguments)))
        except Exception as error:
            result = Raised(error)
    return result, output.getvalue()


def description(result):
    """The text of a value tells 1 from True and 1.0, and shows the order of a dictionary."""
    return repr(result.value) if isinstance(result, Returned) else type(result.error)


def test_generated_programs_give_what_python_gives(request):
    programs, returned, judged = request.config.getoption("--edits"), 0, 0
    for seed in range(programs):
        text = IMPORTS + Writer(Random(seed)).function()
        loaded = program(text)
        for arguments in ARGUMENTS:
            with warnings.catch_warnings(action="ignore"):
                result = loaded.call(arguments, steps=20_000)
            if not isinstance(result, Returned | Raised):
                continue
            judged, returned = judged + 1, returned + isinstance(result, Returned)
            expected, printed = in_python(text, arguments)
            assert description(result) == description(expected), f"seed {seed}:\n{text}"
            assert loaded.evaluator.library.output.getvalue() == printed, f"seed {seed}:\n{text}"
    assert judged > 0.9 * programs * len(ARGUMENTS)
    assert returned > judged / 2
