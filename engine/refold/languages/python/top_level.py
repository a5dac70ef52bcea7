"""A file's top-level statements, each with what has been worked out from its text.

An edit mostly changes one statement. The others keep their results, wherever they have moved to.
"""

import ast
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from threading import Lock
from typing import TypeVar, TypeVarTuple, cast

from cachetools import LRUCache

from refold.languages.python.nodes import first_line
from refold.languages.python.source import Source
from refold.languages.source import Span

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_Results = dict[Hashable, object]

_FILES_KEPT = 8
_kept: LRUCache[str, dict[str, _Results]] = LRUCache(_FILES_KEPT)
"""For a path, the results for each statement of its latest text."""
_lock = Lock()


@dataclass(eq=False)
class TopLevel:
    node: ast.stmt
    source: Source
    start: int
    text: str
    _results: _Results

    def once(self, work: Callable[["TopLevel", *Arguments], T], *args: *Arguments) -> T:
        """The result of some work that depends only on the statement's text, and the arguments.

        It may hold nodes of an earlier tree. Any span in it must be `relative`.
        """
        key = work, args
        if key not in self._results:
            self._results[key] = work(self, *args)
        return cast("T", self._results[key])

    def relative(self, span: Span) -> Span:
        return Span(span.start - self.start, span.end - self.start)

    def absolute(self, span: Span) -> Span:
        return Span(span.start + self.start, span.end + self.start)


def top_level(source: Source, path: str) -> list[TopLevel]:
    with _lock:
        earlier = _kept.get(path, {})
    statements, present = [], {}
    for node in source.tree.body:
        span = source.span(node)
        is_decorated = bool(getattr(node, "decorator_list", None))
        start = source.offset(first_line(node)) if is_decorated else span.start
        text = source.text[start : span.end]
        results = present[text] = earlier.get(text, {})
        statements.append(TopLevel(node, source, start, text, results))
    with _lock:
        _kept[path] = present
    return statements
