"""Functions that lay out text, or encode it for HTML and JSON."""

from refold.primitives.primitive import Inverse, Overload, Primitive, Python, standard

_escape, _unescape = standard("html.escape"), standard("html.unescape")
_shorten = standard("textwrap.shorten")

PRIMITIVES = [
    Primitive(
        "string.capwords(text)",
        "With each word capitalised, and single spaces between the words",
        standard("string.capwords"),
        Overload("Str -> Str"),
        python=Python("string"),
    ),
    Primitive(
        "textwrap.wrap(text, width)",
        "The lines of a paragraph, with its words wrapped at a width",
        standard("textwrap.wrap"),
        Overload("Str, Int -> List[Str]"),
        python=Python("textwrap"),
    ),
    Primitive(
        "textwrap.fill(text, width)",
        "A paragraph with line breaks, so that its words are wrapped at a width",
        standard("textwrap.fill"),
        Overload("Str, Int -> Str"),
        python=Python("textwrap"),
    ),
    Primitive(
        "textwrap.shorten(text, width, placeholder)",
        "Truncated at a word to fit a width, and ended with a placeholder such as an ellipsis",
        lambda text, width, end: _shorten(text, width, placeholder=end),
        Overload("Str, Int, Str -> Str"),
        python=Python(templates=("@textwrap.shorten({0}, {1}, placeholder={2})",)),
    ),
    Primitive(
        "textwrap.dedent(text)",
        "Without the indentation that its lines have in common",
        standard("textwrap.dedent"),
        Overload("Str -> Str"),
        python=Python("textwrap"),
    ),
    Primitive(
        "textwrap.indent(text, prefix)",
        "Indented: with a prefix before each line that is not blank",
        standard("textwrap.indent"),
        Overload("Str, Str -> Str"),
        python=Python("textwrap"),
        items=lambda text, prefix: len(text) + len(str.splitlines(text)) * len(prefix),
    ),
    Primitive(
        "html.escape(text)",
        "Escaped for HTML or XML, with entities for its special characters",
        _escape,
        Overload("Str -> Str", inverse=Inverse(_unescape)),
        python=Python("html"),
    ),
    Primitive(
        "html.unescape(text)",
        "With the entities of HTML decoded",
        _unescape,
        Overload("Str -> Str"),
        python=Python("html"),
    ),
    Primitive(
        "json.dumps(value)",
        "Serialised as JSON",
        standard("json.dumps"),
        Overload("Dict[k, v] -> Str", rarity=2),
        Overload("List[a] -> Str", rarity=4),
        python=Python("json"),
    ),
]
