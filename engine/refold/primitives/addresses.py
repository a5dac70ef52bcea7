"""Functions of URLs, and of file paths that are given as text. A path has forward slashes."""

import posixpath
from collections.abc import Sequence

from refold.primitives.primitive import Function, Inverse, Overload, Primitive, Python, standard

_URLS = "urllib.parse"
_urlparse, _parse_qsl = standard(f"{_URLS}.urlparse"), standard(f"{_URLS}.parse_qsl")
_urljoin = standard(f"{_URLS}.urljoin")


def _coding(name: str, summary: str, undone_by: str | None = None) -> Primitive:
    inverse = Inverse(standard(f"{_URLS}.{undone_by}")) if undone_by else None
    overload = Overload("Str -> Str", inverse=inverse)
    function = standard(f"{_URLS}.{name}")
    return Primitive(f"url.{name}(text)", summary, function, overload, python=Python(_URLS))


def _part(name: str, summary: str) -> Primitive:
    """A field of a parsed URL."""
    return Primitive(
        f"url.{name}(url)",
        summary,
        lambda url: getattr(_urlparse(_text(url)), name),
        Overload("Str -> Str", function=lambda url: getattr(_urlparse(_whole(url)), name)),
        python=Python(templates=(f"@{_URLS}.urlparse({{0}}).{name}",)),
    )


def _text(value: object) -> str:
    """Python's parser takes None and empty lists too, and gives bytes for them."""
    if not isinstance(value, str):
        raise TypeError
    return value


def _whole(url: str) -> str:
    """Any text can be parsed as a URL, so the search goes on only with one that has a host."""
    if "//" not in url:
        raise ValueError
    return url


def _hostname(url: str) -> str:
    return str(_urlparse(_text(url)).hostname or "")


def _of_path(call: str, summary: str, signature: str) -> Primitive:
    function: Function = getattr(posixpath, call.partition("(")[0])
    python = Python("os.path")
    return Primitive(f"os.path.{call}", summary, function, Overload(signature), python=python)


def _common_prefix(texts: Sequence[str]) -> str:
    return posixpath.commonprefix(list(map(_text, texts)))


PRIMITIVES = [
    _coding("quote", "Percent-encoded for a URL", "unquote"),
    _coding("quote_plus", "Percent-encoded for a URL's query, with + for a space", "unquote_plus"),
    _coding("unquote", "With the percent escapes of a URL decoded"),
    _coding("unquote_plus", "With the percent escapes and + signs of a URL's query decoded"),
    Primitive(
        "url.urlencode(parameters)",
        "The query string of a URL, built from parameters",
        standard(f"{_URLS}.urlencode"),
        Overload("Dict[Str, v] -> Str"),
        Overload("List[Tuple[Str, v]] -> Str"),
        python=Python(_URLS),
        example=('url.urlencode({"q": "a b", "n": 2})', '"q=a+b&n=2"'),
    ),
    Primitive(
        "url.parse_qsl(query)",
        "The parameters that are parsed from a query string, as pairs",
        lambda query: _parse_qsl(_text(query)),
        Overload("Str -> List[Tuple[Str, Str]]"),
        python=Python(_URLS),
    ),
    Primitive(
        "url.urljoin(base, link)",
        "The absolute URL of a link, resolved against a base",
        _urljoin,
        Overload("Str, Str -> Str", function=lambda a, b: _urljoin(_whole(a), b)),
        python=Python(_URLS),
    ),
    _part("scheme", "The scheme or protocol of a URL"),
    _part("netloc", "The domain of a URL, with any user and port"),
    Primitive(
        "url.hostname(url)",
        "The host or domain name of a URL, in lower case and without its port",
        _hostname,
        Overload("Str -> Str", function=lambda url: _hostname(_whole(url))),
        python=Python(templates=(f'@{_URLS}.urlparse({{0}}).hostname or ""',)),
    ),
    _part("path", "The path of a URL"),
    _part("query", "The query string of a URL"),
    _part("fragment", "The fragment or anchor of a URL"),
    _of_path("basename(path)", "The file name at the end of a path", "Str -> Str"),
    _of_path("dirname(path)", "The directory or parent folder of a path", "Str -> Str"),
    _of_path(
        "splitext(path)",
        "A file's stem, and its extension or suffix",
        "Str -> Tuple[Str, Str]",
    ),
    _of_path("normpath(path)", "A path, normalised: without `.`, `..` or `//`", "Str -> Str"),
    _of_path("join(folder, name)", "The path of a file in a directory", "Str, Str -> Str"),
    Primitive(
        "os.path.commonprefix(texts)",
        "The longest common prefix of some strings",
        _common_prefix,
        Overload("List[Str] -> Str"),
        python=Python("os.path"),
    ),
]
