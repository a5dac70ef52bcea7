"""A stub calls a pure function of the workspace, or is adapted from one. Python runs the result."""

from dataclasses import replace
from textwrap import dedent, indent

import pytest

from projects import run, save
from refold.analysis.analyse import analyse
from refold.analysis.finding import Table, apply_edits
from refold.analysis.setting import Setting
from refold.budget import Budget
from refold.refactoring.workspace.catalogue import Catalogue, Cataloguing
from refold_server.formatter import RUFF

SLUG = '''\
import re

FILLERS = {"a", "of", "the"}


def slug(title):
    """The title as a part of a URL."""
    words = re.findall(r"[a-z0-9]+", title.lower())
    return "-".join(word for word in words if word not in FILLERS)
'''
SLUGS = '''\
def slugs(titles):
    """
    >>> slugs(["The Art of War", "Go, Dog. Go!"])
    ['art-war', 'go-dog-go']
    >>> slugs(["A Room with a View"])
    ['room-with-view']
    >>> slugs(["Catch 22", "Of Mice & Men"])
    ['catch-22', 'mice-men']
    """
    ...
'''
CALL = "return [slug(title) for title in titles]"
LONGEST_RUN = """\
def longest_rising_run(numbers):
    best, current = [], []
    for number in numbers:
        if current and number > current[-1]:
            current = [*current, number]
        else:
            current = [number]
        if len(current) > len(best):
            best = current
    return best
"""
FALLING = {
    "[1, 9, 7, 4, 8, 2]": [9, 7, 4],
    "[5, 3, 6, 6, 4, 2, 0]": [6, 4, 2, 0],
    "[12, 11, 15, 20, 17]": [12, 11],
    "[3, 30, 14, 13, 13, 2]": [30, 14, 13],
}
TITLES = {
    "'The Art of War'": "art-war",
    "'Go, Dog. Go!'": "go-dog-go",
    "'A Room with a View'": "room-with-view",
}


def stub(header, examples):
    name = header.partition("(")[0]
    lines = "\n".join(f">>> {name}({given})\n{wanted!r}" for given, wanted in examples.items())
    return f'def {header}:\n    """\n{indent(lines, "    ")}\n    """\n    ...\n'


def found(files, path, **options):
    """The finding of a body, if there is one. The search is off unless it is asked for."""
    setting = replace(Setting(methods=frozenset({"transfer"}), formatter=RUFF), **options)
    sources = {f"/project/{name}": text for name, text in files.items()}
    report = analyse(sources, f"/project/{path}", lambda job: job.run(Budget(600)), setting)
    return next((one for one in report.findings if one.code == "body-found"), None)


def written(files, path, **options):
    finding = found(files, path, **options)
    return finding and apply_edits(files[path], finding.fixes[0].edits)


def holds(files, module, folder):
    """Whether Python can import the module, and its doctests pass."""
    save(files, folder)
    check = f"import doctest, {module} as m\nfailed, tried = doctest.testmod(m)\n"
    save({"check_it.py": f"{check}assert tried and not failed\n"}, folder)
    return run(folder, "check_it").returncode == 0


def package(*folders):
    return {f"{folder}/__init__.py": "" for folder in folders}


@pytest.mark.parametrize(
    ("others", "path", "top", "line"),
    [
        ({"text.py": SLUG}, "pages.py", "", "from text import slug"),
        ({"web/text.py": SLUG} | package("web"), "pages.py", "", "from web.text import slug"),
        ({"web/text.py": SLUG} | package("web"), "web/pages.py", "", "from web.text import slug"),
        ({"web/__init__.py": SLUG}, "web/pages.py", "", "from web import slug"),
        (
            {"web/util/text.py": SLUG} | package("web", "web/util", "web/views"),
            "web/views/pages.py",
            "import os\n",
            "import os\n\nfrom web.util.text import slug",
        ),
        (
            {"web/_text.py": SLUG, "web/base.py": "X = 1\n"} | package("web"),
            "web/pages.py",
            "from .base import X\n",
            "from ._text import slug\nfrom .base import X",
        ),
        (
            {"web/text.py": SLUG, "web/base.py": "X = 1\n", "web/views/x.py": ""}
            | package("web", "web/views"),
            "web/views/pages.py",
            "from ..base import X\n",
            "from ..base import X\nfrom ..text import slug",
        ),
        (
            {"web/text.py": SLUG, "web/base.py": "X = 1\n"},
            "web/pages.py",
            "from web.base import X\n",
            "from web.base import X\nfrom web.text import slug",
        ),
        ({"text.py": SLUG}, "pages.py", "from text import FILLERS\n", "import FILLERS, slug"),
    ],
)
def test_a_call_gets_the_import_that_the_folder_needs(others, path, top, line, tmp_path):
    files = others | {path: f"{top}\n\n{SLUGS}".lstrip()}
    text = written(files, path)
    assert CALL in text and f"{line}\n" in text and "Tentative" not in text
    assert holds(files | {path: text}, path.removesuffix(".py").replace("/", "."), tmp_path)


def test_src_is_no_part_of_a_module_name():
    files = {"src/web/text.py": SLUG, "src/web/pages.py": SLUGS} | package("src/web")
    assert written(files, "src/web/pages.py").startswith("from web.text import slug\n")


@pytest.mark.parametrize(
    ("top", "exported", "call"),
    [
        ("from web import text", "", "text.slug(title)"),
        ("import web.text as words", "", "words.slug(title)"),
        ("from web.text import slug as short", "", "short(title)"),
        ("from web import slug", "from .text import slug\n", "[slug(title)"),
        ("from web import text", "from .text import slug as text\n", "[text(title)"),
    ],
)
def test_an_import_that_is_there_is_used(top, exported, call, tmp_path):
    files = {"web/__init__.py": exported, "web/text.py": SLUG, "pages.py": f"{top}\n\n\n{SLUGS}"}
    text = written(files, "pages.py")
    assert call in text and text.count("import") == 1
    assert holds(files | {"pages.py": text}, "pages", tmp_path)


@pytest.mark.parametrize(
    ("others", "path", "top"),
    [
        pytest.param({"text.py": f"import pages\n{SLUG}"}, "pages.py", "", id="cycle"),
        pytest.param(
            {"text.py": f"import base\n{SLUG}", "base.py": "from pages import slugs\n"},
            "pages.py",
            "",
            id="longer cycle",
        ),
        pytest.param(
            {"web/__init__.py": f"from .pages import slugs\n{SLUG}"},
            "web/pages.py",
            "",
            id="cycle through the package",
        ),
        pytest.param({"text.py": f"{SLUG}print(slug(input()))\n"}, "pages.py", "", id="script"),
        pytest.param(
            {"text.py": f"import base\n{SLUG}", "base.py": "connect()\n"},
            "pages.py",
            "",
            id="imports a script",
        ),
        pytest.param({"text.py": f"{SLUG}def broken(:\n"}, "pages.py", "", id="syntax error"),
        pytest.param({"text.py": SLUG.replace("slug", "_slug")}, "pages.py", "", id="private"),
        pytest.param({"web/_text.py": SLUG} | package("web"), "pages.py", "", id="private module"),
        pytest.param({"test_text.py": SLUG}, "pages.py", "", id="test"),
        pytest.param({"conftest.py": SLUG}, "pages.py", "", id="conftest"),
        pytest.param({"my-text.py": SLUG}, "pages.py", "", id="no module name"),
        pytest.param({"string.py": SLUG}, "pages.py", "", id="standard name"),
        pytest.param({"text.py": SLUG, "re.py": "x = 1\n"}, "pages.py", "", id="own re"),
        pytest.param({"tools/text.py": SLUG}, "pages.py", "", id="other root"),
        pytest.param({"tasks.py": SLUG} | package("web"), "web/pages.py", "", id="not installed"),
        pytest.param(
            {"web/text.py": SLUG, "main.py": "from web.pages import slugs\n"},
            "web/pages.py",
            "",
            id="namespace",
        ),
        pytest.param({"src/web/text.py": SLUG}, "src/web/pages.py", "", id="namespace in src"),
        pytest.param(
            {"web/yaml.py": SLUG} | package("web"), "web/pages.py", "import yaml\n", id="namesake"
        ),
        pytest.param({"text.py": SLUG}, "pages.py", "slug = 'home'\n", id="clash"),
        pytest.param({"text.py": SLUG}, "pages.py", "from django import *\n", id="star"),
        pytest.param(
            {"text.py": SLUG.replace("    words =", "    print(title)\n    words =")},
            "pages.py",
            "",
            id="prints",
        ),
        pytest.param(
            {"text.py": f"{SLUG}def add(w):\n    FILLERS.add(w)\n"}, "pages.py", "", id="state"
        ),
        pytest.param(
            {
                "text.py": SLUG.replace(
                    "    words =", "    if not title:\n        return ...\n    words ="
                )
            },
            "pages.py",
            "",
            id="unfinished",
        ),
    ],
)
def test_no_call_is_written_that_may_not_work(others, path, top):
    assert found(others | {path: top + SLUGS}, path) is None


def test_a_function_of_the_same_file_must_be_defined_in_time():
    assert CALL in written({"pages.py": f"{SLUGS}\n\n{SLUG}"}, "pages.py")
    early = f"{SLUGS}\n\nHOME = slugs([input()])\n\n{SLUG}"
    assert found({"pages.py": early}, "pages.py") is None


def test_a_function_that_cannot_be_imported_is_copied(tmp_path):
    source = SLUG.replace('FILLERS = {"a", "of", "the"}', "import pages")
    source = source.replace("FILLERS", '("a", "of", "the")')
    files = {"text.py": source, "pages.py": stub("page_slug(heading)", TITLES)}
    assert "that is a copy of slug, in text.py" in found(files, "pages.py").message
    text = written(files, "pages.py")
    assert text.startswith("import re\n") and "heading.lower()" in text
    assert holds(files | {"pages.py": text}, "pages", tmp_path)


def test_a_copy_never_loses_a_global_to_a_variable_of_its_name():
    source = """\
        import pages
        word = "the"
        def slug(title):
            words = [word.strip(",.!") for word in title.lower().split()]
            return "-".join(w for w in words if w not in (word, "a", "of"))
    """
    files = {"text.py": dedent(source), "pages.py": stub("page_slug(heading)", TITLES)}
    assert found(files, "pages.py") is None


@pytest.mark.parametrize(
    "varied",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "# café\n" + text.replace("    ", "\t"),
    ],
    ids=["plain", "bom and crlf", "tabs and accents"],
)
def test_a_function_is_adapted_and_the_hover_has_the_anti_instance(varied, tmp_path):
    files = {"runs.py": LONGEST_RUN, "falls.py": stub("longest_falling_run(prices)", FALLING)}
    files = {path: varied(text) for path, text in files.items()}
    finding = found(files, "falls.py")
    assert finding.message == (
        "found a body for longest_falling_run that is adapted from longest_rising_run, in runs.py;"
        " it fits 4 examples"
    )
    (link,), text = finding.related, written(files, "falls.py")
    assert files["runs.py"][link.span.start : link.span.end] == "longest_rising_run"
    (table,) = (block for block in finding.explain() if isinstance(block, Table))
    ((old, new),) = table.rows
    assert ">" in old and "<" in new
    assert "for number in prices:" in text and "number < current[-1]" in text
    assert holds(files | {"falls.py": text}, "falls", tmp_path)


def test_a_recursive_source_calls_the_stub(tmp_path):
    source = """\
        def nested_total(items):
            if isinstance(items, list):
                return sum(nested_total(item) for item in items)
            return items
    """
    examples = {
        "[1, [72, [3]], 5]": 72,
        "[[4, 19], [[8]]]": 19,
        "[[[2]], 31, [6, 7]]": 31,
        "44": 44,
    }
    files = {"totals.py": dedent(source), "peaks.py": stub("nested_peak(tree)", examples)}
    text = written(files, "peaks.py")
    assert "max(nested_peak(item) for item in tree)" in text
    assert holds(files | {"peaks.py": text}, "peaks", tmp_path)


def test_a_constant_comes_from_the_docstring():
    source = """\
        def clip(text, width=80):
            return text if len(text) <= width else text[: width - 1].rstrip() + "…"
    """
    examples = {
        "'a rather long name'": "a rather lo…",
        "'short'": "short",
        "'once again, my dear'": "once again,…",
    }
    own = stub("clip_label(text)", examples).replace('"""', '"""At most 12 characters.\n', 1)
    files = {"clips.py": dedent(source), "labels.py": own}
    assert "return clip(text, width=12)" in written(files, "labels.py")


def test_a_call_comes_before_a_copy_that_does_the_same():
    source = """\
        def human_size(count):
            size = float(count)
            for unit in "B", "KB", "MB":
                if size < 1024:
                    break
                size /= 1024
            return f"{size:.1f} {unit}"
    """
    examples = {"[1024, 1024]": "2.0 KB", "[10, 20, 5]": "35.0 B", "[1048576, 524288]": "1.5 MB"}
    files = {"units.py": dedent(source), "disks.py": stub("total_size(sizes)", examples)}
    assert written(files, "disks.py").endswith('"""\n    return human_size(sum(sizes))\n')


def test_a_function_that_misses_only_by_the_type_of_a_number_is_a_rival():
    sources = """\
        def middle_value(numbers):
            return sorted(numbers)[len(numbers) // 2]
        def middle_of_range(numbers):
            return (min(numbers) + max(numbers)) / 2
    """
    examples = {"[11, 12, 13]": 12.0, "[70, 50, 30, 60, 40]": 50.0}
    files = {"stats.py": dedent(sources), "marks.py": stub("middle(marks)", examples)}
    assert found(files, "marks.py").message.endswith("(tentative)")


def test_one_example_gives_only_a_tentative_call():
    files = {"text.py": SLUG, "pages.py": stub("page_slug(title)", {"'The Art of War'": "art-war"})}
    finding = found(files, "pages.py")
    assert finding.message.endswith("(tentative)") and not finding.fixes[0].preferred


def test_code_that_no_example_runs_is_not_trusted_by_a_word_of_a_docstring():
    source = """\
        def mask(message):
            "Swaps the case, and hides each digit."
            return "".join("#" if c.isdigit() else c for c in message.swapcase())
    """
    examples = {"'Hello!'": "hELLO!", "'Violent Delights'": "vIOLENT dELIGHTS", "'aBcD'": "AbCd"}
    files = {"masks.py": dedent(source), "flips.py": stub("flip_case(text)", examples)}
    assert found(files, "flips.py").message.endswith("(tentative)")


def test_a_call_must_pass_the_tests_of_other_files():
    test = "from pages import slugs\ndef test_it():\n    assert slugs(['The']) == ['the']\n"
    finding = found({"text.py": SLUG, "pages.py": SLUGS, "test_pages.py": test}, "pages.py")
    assert finding is None or CALL not in apply_edits(SLUGS, finding.fixes[0].edits)


def test_a_function_that_fits_by_chance_does_not_displace_the_plain_body():
    examples = {"'Hello'": "hello", "'WORLD'": "world", "'PyThon'": "python"}
    files = {"text.py": SLUG, "pages.py": stub("quiet(word)", examples)}
    text = written(files, "pages.py", methods=Setting().methods)
    assert text.endswith("return word.lower()\n") and "import" not in text


def test_a_call_comes_before_a_longer_body_of_the_search():
    source = """\
        def initials(name):
            return "".join(word[0] for word in name.split()).upper()
    """
    examples = {"'ada lovelace'": "AL", "'john von neumann'": "JVN", "'Grace b Hopper'": "GBH"}
    files = {"names.py": dedent(source), "users.py": stub("user_initials(name)", examples)}
    finding = found(files, "users.py", methods=Setting().methods)
    assert apply_edits(files["users.py"], finding.fixes[0].edits).endswith("initials(name)\n")
    assert finding.fixes[0].preferred and "word[0]" in finding.fixes[1].title


@pytest.mark.parametrize("off", [{"evaluates": False}, {"memory": None}])
def test_the_settings_switch_it_off(off):
    assert found({"text.py": SLUG, "pages.py": SLUGS}, "pages.py", **off) is None


def test_a_catalogue_that_lags_gives_no_body():
    catalogue = Catalogue()
    for path, cards in Cataloguing((("/project/text.py", SLUG),)).run(Budget()).cards:
        catalogue.put(path, cards)
    files = {"text.py": SLUG, "pages.py": SLUGS}
    assert CALL in written(files, "pages.py", functions=lambda: catalogue)
    files["text.py"] = SLUG.replace('"-"', '"_"')
    assert found(files, "pages.py", functions=lambda: catalogue) is None


def test_a_far_function_is_found_by_its_name_in_a_large_workspace():
    filler = "def unrelated(x):\n    return x\n" + "#" * 50_000
    files = {f"web/m{number}.py": filler for number in range(40)} | package("web", "web/far")
    files |= {"web/far/text.py": SLUG, "web/pages.py": SLUGS}
    assert written(files, "web/pages.py").startswith("from web.far.text import slug\n")
