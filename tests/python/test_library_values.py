"""Dates, durations, decimals and paths are read from examples, computed with, and written."""

import datetime
import decimal
import pathlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projects import findings, project, run_pytest, save, with_fixes
from refold.budget import Budget
from refold.languages.python.editing import with_imports
from refold.languages.python.source import parse
from refold.languages.python.style import Style
from refold.languages.rps.printer import show
from refold.languages.source import spliced
from refold.primitives.application import apply_primitive
from refold.synthesis.questions import about
from refold.terms.term import Lit
from refold.terms.values import equal
from support import run

FILLED = project(
    {
        "fields.py": '''
            from datetime import datetime

            def day_of(moment):
                """
                >>> day_of(datetime(2031, 3, 7, 9, 30))
                datetime.date(2031, 3, 7)
                >>> day_of(datetime(2029, 12, 25, hour=23))
                datetime.date(2029, 12, 25)
                >>> day_of(datetime.fromisoformat("2040-01-31T10:00")).month
                1
                """
            ''',
        "shifts.py": """
            from datetime import date

            def postponed(due, days):
                ...

            assert postponed(date(2031, 3, 7), 30) == date(2031, 4, 6)
            assert postponed(date(2032, 2, 27), 3) == date(2032, 2, 1).replace(month=3)
            assert postponed(date(2029, 12, 25), 9) == date(year=2030, month=1, day=3)
            """,
        "zones.py": '''
            import datetime as dt

            def elapsed(start, end):
                """
                >>> utc = dt.timezone.utc
                >>> start = dt.datetime(2031, 3, 7, tzinfo=utc)
                >>> elapsed(start, dt.datetime(2031, 3, 8, 2, tzinfo=utc))
                datetime.timedelta(days=1, seconds=7200)
                >>> elapsed(dt.datetime(2031, 1, 1), dt.datetime(2031, 1, 1, 0, 5))
                datetime.timedelta(seconds=300)
                """
            ''',
        "money.py": '''
            from decimal import Decimal

            def cost(price, count):
                """
                >>> cost(Decimal("4.50"), 3)
                Decimal('13.50')
                >>> cost(Decimal("0.99"), 7)
                Decimal('6.93')
                """
            ''',
        "printed.py": '''
            from datetime import date

            def first_of(day):
                """
                >>> print(first_of(date(2031, 3, 7)))
                2031-03-01
                >>> print(first_of(date(2029, 12, 25)))
                2029-12-01
                """
            ''',
        "folders.py": """
            from pathlib import Path

            def folder_of(file):
                ...

            assert folder_of(Path("docs", "api", "a.md")) == Path("docs") / "api"
            assert folder_of(Path("/srv/b.tar.gz")) == Path("/srv")
            assert folder_of(Path("x/y/z")).name == "y"
            """,
    }
)

DAYS = (2031, 3, 5), (2020, 3, 1), (2031, 3, 1)
ZONES = st.sampled_from([None, datetime.UTC, datetime.timezone(datetime.timedelta(minutes=-90))])
VALUES = st.one_of(
    st.dates(),
    st.datetimes(timezones=ZONES).map(lambda moment: moment.replace(fold=0)),
    st.times(timezones=ZONES).map(lambda time: time.replace(fold=0)),
    st.timedeltas(),
    st.integers(-(10**6), 10**6).map(lambda count: datetime.timedelta(minutes=count)),
    st.decimals(-1000, 1000, places=3),
    st.text("ab./\"'{@", max_size=6).map(pathlib.PurePosixPath),
)


def test_the_bodies_pass_the_real_tests(tmp_path):
    filled = {path: with_fixes({path: text}, path)[path] for path, text in FILLED.items()}
    assert "from datetime import date, timedelta\n" in filled["shifts.py"]
    assert "return day.replace(day=1)\n" in filled["printed.py"]
    save(filled, tmp_path)
    result = run_pytest(tmp_path)
    assert result.returncode == 0 and "4 passed" in result.stdout, result.stdout


@settings(max_examples=60)
@given(VALUES)
def test_a_value_is_printed_as_the_call_that_makes_it(value):
    text = show(Lit(value))
    assert run("", text) == text


def test_no_question_has_years_of_dates_for_its_answer():
    def dates_since(inputs):
        return apply_primitive("date.range", (*inputs, Lit(datetime.date(2031, 3, 7))), Budget())

    given, far, near = ((Lit(datetime.date(*day)),) for day in DAYS)
    assert about(dates_since, [far], [given]) is None
    assert about(dates_since, [far, near], [given]).inputs == near


def test_another_decimal_context_is_not_guessed_at():
    text = FILLED["money.py"] + "import decimal\ndecimal.getcontext().prec = 2\n"
    assert with_fixes({"m.py": text}, "m.py") is None


def test_decimals_that_are_equal_may_print_differently():
    short, long = Lit(decimal.Decimal("1.5")), Lit(decimal.Decimal("1.50"))
    assert short is not long and equal(short, long)


@pytest.mark.parametrize(
    "call", ['Path("a").exists()', 'Path("a").read_text()', "Path.cwd()", "date.today()"]
)
def test_an_example_that_needs_a_file_or_the_clock_gets_no_body(call):
    text = "from datetime import date\nfrom pathlib import Path\ndef same(x): ...\n"
    text += f"assert same(1) == 1\nassert same(5) == 5\nassert same({call})\n"
    codes = [finding.code for finding in findings({"m.py": text}, "m.py")]
    assert sorted(codes) == ["no-body", "unusable-example"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from datetime import UTC, timezone\n", "from datetime import UTC, timedelta, timezone\n"),
        ("import re\n", "import re\nfrom datetime import timedelta\n"),
        ("from typing import Any\n", "from datetime import timedelta\nfrom typing import Any\n"),
        (
            "from datetime import (date)\n",
            "from datetime import (date)\nfrom datetime import timedelta\n",
        ),
    ],
)
def test_a_class_is_imported_from_its_module(old, new):
    changes = with_imports([("timedelta", "datetime.timedelta")], parse(f"{old}x = 1\n"), Style())
    assert spliced(f"{old}x = 1\n", list(changes)) == f"{new}x = 1\n"
