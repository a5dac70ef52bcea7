"""Numbers, dates and times are written out and read, from a few doctests."""

import math
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.analyse import analyse
from refold.analysis.finding import apply_edits
from refold.analysis.no_answer import NoAnswer
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.synthesis.search.specialists.formats.layouts import layouts
from refold.synthesis.search.specialists.formats.numerals import numerals
from support import fixed, run


def learned(examples, imports=""):
    """The source that is written for a stub with these examples, and the function in it."""
    doctests = "".join(f">>> f({repr(list(row))[1:-1]})\n{output!r}\n" for *row, output in examples)
    parameters = ", ".join("stu"[: len(examples[0]) - 1])
    stub = f"{imports}def f({parameters}):\n    {doctests!r}\n    ...\n"

    def run_job(job):
        return job.run(Budget(1_000, steps=1_000_000))

    findings = analyse({"m.py": stub}, "m.py", run_job, Setting(hints=False)).findings
    (found,) = (finding for finding in findings if finding.code == "body-found")
    source = apply_edits(stub, found.fixes[0].edits)
    scope = {}
    exec(source, scope)
    return source, scope["f"]


def half_hour(text):
    moment = datetime.strptime(text, "%H:%M:%S")
    start = moment.replace(minute=moment.minute // 30 * 30)
    return f"{start:%H:%M} to {start + timedelta(minutes=30):%H:%M}"


def to_the_cent(text):
    return str(Decimal(text).quantize(Decimal("0.01"), ROUND_HALF_UP))


@pytest.mark.parametrize(
    ("function", "inputs"),
    [
        (lambda n: f"EUR {n / 100:,.2f}", [123456, 7, 99000, 123456789]),
        (lambda n: f"{n // 3600}:{n % 3600 // 60:02d}", [3725, 86000, 15400, 59]),
        (lambda n: f"{n // 25 * 25}..{n // 25 * 25 + 24}", [3, 180, 449, 50]),
        (lambda x: f"{x:+.1f} K", [2.718, -40.0, 0.33, -1234.56]),
        (lambda s: str(math.ceil(int(s) / 50) * 50), ["1201", "99", "350", "7001"]),
        (to_the_cent, ["2.675", "19.5", "1.005", "7.1249", "0.145"]),
        (lambda x: f"({-x:.1f})" if x < 0 else f"{x:.1f}", [12.34, -3.0, 0.57, -48.26, -0.5]),
        (lambda s: s.center(9, "~"), ["a", "hello", "owl", "no"]),
        (half_hour, ["09:47:10", "16:02:59", "11:25:00", "23:45:01"]),
    ],
)
def test_it_holds_on_an_input_that_was_not_shown(function, inputs):
    *shown, unseen = inputs
    source, result = learned([(one, function(one)) for one in shown])
    assert result(unseen) == function(unseen), source


def test_a_width_may_be_a_parameter():
    source, _ = learned([(10, 4, "000a"), (255, 3, "0ff"), (4096, 6, "001000")])
    assert 'return f"{s:0{t}x}"' in source


def test_a_date_is_read_once_and_shown_with_portable_directives():
    examples = [("2031-03-07", "Fri 7 March"), ("1999-12-25", "Sat 25 December")]
    source, _ = learned([*examples, ("2024-02-29", "Thu 29 February")])
    assert source.count("strptime") == 1
    assert 'f"{moment:%a} {moment.day} {moment:%B}"' in source


def test_the_outputs_decide_between_day_and_month():
    _, result = learned([("03/04/2031", "April 2031"), ("11/02/1987", "February 1987")])
    assert result("01/12/2000") == "December 2000"


def test_one_column_may_have_several_formats():
    examples = [("17 Mar 2031", "2031-03-17"), ("12/25/1999", "1999-12-25")]
    _, result = learned([*examples, ("20240229", "2024-02-29")])
    assert [result("1 Jan 1970"), result("7/4/1776")] == ["1970-01-01", "1776-07-04"]
    with pytest.raises(ValueError, match="unknown format"):
        result("soon")


def test_the_unit_may_depend_on_the_size():
    _, result = learned([(870, "870 g"), (1500, "1.5 kg"), (12, "12 g"), (72340, "72.3 kg")])
    assert [result(999), result(1000)] == ["999 g", "1.0 kg"]


@pytest.mark.parametrize(
    ("examples", "unseen", "wanted"),
    [
        ([("2h 5m", 125), ("45m", 45), ("3h", 180), ("10h 30m", 630)], "1h 1m", 61),
        ([("4:07", 247), ("12:30", 750), ("0:59", 59)], "100:00", 6000),
        ([("£1,204.50", 1204.5), ("£3.25", 3.25), ("£17.00", 17.0)], "£2,000,000.75", 2000000.75),
        (
            [("7 Mar 2031", date(2031, 3, 7)), ("25 Dec 1999", date(1999, 12, 25))],
            "1 May 2000",
            date(2000, 5, 1),
        ),
    ],
)
def test_a_value_is_read_out_of_text(examples, unseen, wanted):
    source, result = learned(examples, "import datetime\n")
    assert result(unseen) == wanted, source


def test_a_definition_with_a_decimal_constant_is_written_to_an_rps_file():
    rows = {"2.675": "2.68", "1.005": "1.01", "3.1": "3.10", "7.124": "7.12"}
    text = fixed("".join(f'example f("{given}") = "{shown}"\n' for given, shown in rows.items()))
    assert run(text, 'f("0.145")') == '"0.15"'


FORMATS = "%d.%m.%Y", "%m/%d/%y %I:%M %p", "%A, %d %B %Y", "%Y%m%d", "%Y-%m-%dT%H:%M:%S", "%b %Y"


@settings(max_examples=60, derandomize=True)
@given(st.datetimes(datetime(1000, 1, 1), datetime(2999, 1, 1)), st.sampled_from(FORMATS))
def test_the_format_of_a_date_is_among_its_layouts(moment, layout):
    assert layout in layouts(moment.strftime(layout))


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.integers(-(10**9), 10**9), min_size=1, max_size=3))
def test_the_ends_of_a_range_keep_their_signs(cents):
    text = "-".join(f"{own / 100:,.2f}" for own in cents)
    assert [numeral.value for numeral in numerals(text)] == [own / 100 for own in cents]


def test_the_evaluator_refuses_what_differs_between_platforms():
    assert run("", 'text.format(date.of(2031, 3, 7), "%d %b")') == '"07 Mar"'
    with pytest.raises(NoAnswer, match="differs between platforms"):
        run("", 'text.format(date.of(2031, 3, 7), "%-d")')
