"""Runs the ruff that was installed with Refold, through its documented interfaces.

Starting `ruff format` takes 4 ms, and one analysis may format thousands of pieces of code. So a
`ruff server` is kept running for each style, and answers in 0.2 ms. It is told all its settings,
reads no file, and ends when its input closes, which it does however this process ends.
"""

import atexit
import json
import subprocess
import sys
from contextlib import suppress
from functools import cache, lru_cache
from threading import Lock
from typing import Any

from ruff import find_ruff_bin

from refold.languages.python.style import Style
from refold.languages.source import LINE_BREAK, Span, spliced

_MOST_SERVERS = 4
_DOCUMENT = {"uri": "untitled:new.py"}

_servers: dict[Style, "_Server"] = {}
"""The one that was used last comes last."""
_lock = Lock()


def formatted(module: str, style: Style) -> str:
    """The module as `ruff format` lays it out, or unchanged if ruff fails."""
    try:
        return _formatted(module, style)
    except (OSError, ValueError) as error:
        _warn(str(error))
        return module


@lru_cache(maxsize=256)
def with_sorted_imports(module: str, first_party: frozenset[str]) -> str:
    """The module as ruff's rule I001 sorts it, or unchanged if ruff fails.

    This is seldom needed, and its settings vary, so it takes a process of its own.
    """
    packages = json.dumps(sorted(first_party), ensure_ascii=False)
    arguments = ["check", "--isolated", "--no-cache", "--select=I001", "--fix-only"]
    for option in "src = []", f"lint.isort.known-first-party = {packages}":
        arguments += ["--config", option]
    try:
        command = [_ruff(), *arguments, "-"]
        done = subprocess.run(command, input=module.encode(), capture_output=True, check=True)
        return done.stdout.decode()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        _warn(str(error))
        return module


@lru_cache(maxsize=8_192)  # the editor asks for the same code again after each key
def _formatted(module: str, style: Style) -> str:
    with _lock:
        if style in _servers:
            with suppress(OSError):  # it has ended since, so a new one is tried
                return _ask(_servers.pop(style), module, style)
        if len(_servers) == _MOST_SERVERS:
            _servers.pop(next(iter(_servers))).close()
        return _ask(_Server(style), module, style)


def _ask(server: "_Server", module: str, style: Style) -> str:
    """The server's answer. It is kept for the next question only if it gave one."""
    try:
        answer = server.format(module)
    except BaseException:
        server.close()
        raise
    _servers[style] = server
    return answer


@atexit.register
def _close_servers() -> None:
    while _servers:
        _servers.popitem()[1].close()


@cache
def _ruff() -> str:
    """The program's path. It is looked for beside this Python, and never on `PATH`."""
    return str(find_ruff_bin())


@cache  # so that each is told once
def _warn(reason: str) -> None:
    print(f"refold: new code is not formatted, because ruff failed: {reason}", file=sys.stderr)


class _Server:
    """A `ruff server` process, and as much of a client as formatting takes."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._requests = 0
        self._process = subprocess.Popen(
            [_ruff(), "server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def format(self, module: str) -> str:
        if self._requests == 0:
            self._request("initialize", _initialization(self._style))
            self._send(method="initialized", params={})
        opened = {**_DOCUMENT, "languageId": "python", "version": 1, "text": module}
        self._send(method="textDocument/didOpen", params={"textDocument": opened})
        options = {"tabSize": 4, "insertSpaces": True}  # required, though ruff ignores them
        edits = self._request(
            "textDocument/formatting", {"textDocument": _DOCUMENT, "options": options}
        )
        self._send(method="textDocument/didClose", params={"textDocument": _DOCUMENT})
        return _edited(module, edits or [])

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._input.close()
        self._output.close()
        self._process.wait()

    def _request(self, method: str, params: object) -> Any:
        """The result of a request, or None if ruff refuses it."""
        self._requests += 1
        self._send(id=self._requests, method=method, params=params)
        self._input.flush()
        while True:
            message = self._receive()
            if "method" not in message and message.get("id") == self._requests:
                return message.get("result")

    def _send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        self._input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def _receive(self) -> Any:
        length = 0
        while header := self._output.readline().strip():
            name, _, value = header.partition(b":")
            if name.lower() == b"content-length":
                length = int(value)
        if length == 0:
            raise ConnectionError("its server has ended")
        return json.loads(self._output.read(length))


def _initialization(style: Style) -> dict[str, object]:
    """The parameters of `initialize`. With `editorOnly`, ruff looks for no settings on disk."""
    has_tabs = style.indent == "\t"
    configuration = {
        "line-length": style.width,
        "indent-width": style.tab_width if has_tabs else len(style.indent),
        "format": {
            "indent-style": "tab" if has_tabs else "space",
            "quote-style": style.quotes,
            "skip-magic-trailing-comma": not style.magic_trailing_comma,
            "line-ending": "lf",
        },
    }
    settings = {
        "configuration": configuration,
        "configurationPreference": "editorOnly",
        "lint": {"enable": False},
    }
    capabilities = {
        "general": {"positionEncodings": ["utf-32"]},  # which counts as Python's strings do
        "textDocument": {"diagnostic": {}},  # so none are sent unasked
    }
    return {"capabilities": capabilities, "initializationOptions": {"settings": settings}}


def _edited(text: str, edits: list[Any]) -> str:
    """The text after the protocol's edits."""
    line_starts = [0, *(found.end() for found in LINE_BREAK.finditer(text))]

    def offset(position: dict[str, int]) -> int:
        return line_starts[position["line"]] + position["character"]

    changes = []
    for edit in edits:
        span = Span(offset(edit["range"]["start"]), offset(edit["range"]["end"]))
        changes.append((span, edit["newText"]))
    return spliced(text, changes)
