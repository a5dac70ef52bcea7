"""The syntax that an extraction knows how to move. Any other is refused, whatever Python adds."""

import ast
import sys

from refold.languages.python.source import Source
from refold.refactoring.text import is_in_string

_STATEMENTS = """AnnAssign Assert Assign AsyncFor AsyncFunctionDef AsyncWith AugAssign Break
ClassDef Continue Delete Expr For FunctionDef Global If Import ImportFrom Match Nonlocal Pass Raise
Return Try TryStar While With"""
_EXPRESSIONS = """Attribute Await BinOp BoolOp Call Compare Constant Dict DictComp FormattedValue
GeneratorExp IfExp JoinedStr Lambda List ListComp Name NamedExpr Set SetComp Slice Starred Subscript
Tuple UnaryOp Yield YieldFrom"""
_OPERATORS = """Add And BitAnd BitOr BitXor Div Eq FloorDiv Gt GtE In Invert Is IsNot LShift Lt LtE
MatMult Mod Mult Not NotEq NotIn Or Pow RShift Sub UAdd USub"""
_PATTERNS = """MatchAs MatchClass MatchMapping MatchOr MatchSequence MatchSingleton MatchStar
MatchValue"""
_OTHERS = (
    "Del ExceptHandler Load Store alias arg arguments comprehension keyword match_case withitem"
)
_FIELDS = """annotation arg args asname attr bases body cases cause cls comparators context_expr
conversion ctx decorator_list defaults elt elts exc finalbody format_spec func generators guard
handlers id ifs is_async items iter key keys keywords kind kw_defaults kwarg kwd_attrs kwd_patterns
kwonlyargs left level lower module msg name names op operand ops optional_vars orelse pattern
patterns posonlyargs rest returns right simple slice step subject target targets test type
type_comment upper value values vararg"""

_KNOWN_NODES = frozenset(f"{_STATEMENTS} {_EXPRESSIONS} {_OPERATORS} {_PATTERNS} {_OTHERS}".split())
_KNOWN_FIELDS = frozenset(_FIELDS.split())
_IN_WORDS = {
    "TemplateStr": "a t-string",
    "TypeAlias": "a `type` statement",
    "is_lazy": "a lazy import",
    "type_params": "a type parameter",
}


def unknown_syntax(statements: list[ast.stmt], source: Source) -> str | None:
    """The first piece of unknown syntax in some statements, in words."""
    for statement in statements:
        for node in ast.walk(statement):
            if name := _unknown_name(node):
                return _IN_WORDS.get(name, f"the syntax `{name}`")
            if _unpacks_in_comprehension(node):
                return "unpacking in a comprehension"
            if isinstance(node, ast.FormattedValue) and _is_misread(node, source):
                return "an f-string with nested quotes or a field of several lines"
    return None


def _unknown_name(node: ast.AST) -> str | None:
    """The name of a node's class if that is unknown, or of a field that is new to it."""
    if type(node).__name__ not in _KNOWN_NODES:
        return type(node).__name__
    if _KNOWN_FIELDS.issuperset(node._fields):
        return None
    added = (field for field in node._fields if field not in _KNOWN_FIELDS)
    return next((field for field in added if getattr(node, field, None)), None)


def _unpacks_in_comprehension(node: ast.AST) -> bool:
    if isinstance(node, ast.DictComp):
        return node.value is None
    return isinstance(getattr(node, "elt", None), ast.Starred)


def _is_misread(field: ast.FormattedValue, source: Source) -> bool:
    """Whether an f-string's field would hide where strings and comments start and end.

    Since Python 3.12, a field may hold any code, and so seem to end the string around it.
    """
    if sys.version_info < (3, 12) or is_in_string(source.text, source.span(field)):
        return False
    code = source.written(field)
    return any(mark in code for mark in "#\n\\") or ("'" in code and '"' in code)
