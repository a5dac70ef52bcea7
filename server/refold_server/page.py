"""Explanations as one HTML page, which needs no other file and runs no script."""

import posixpath
from collections.abc import Iterable
from html import escape

from refold.analysis.finding import Block, Code, Finding, Link, Picture, Table, Text
from refold_server.plain import well_formed
from refold_server.positions import Lines

OPENING = '<!DOCTYPE html>\n<html lang="en">\n<meta name="generator" content="Refold">\n'

_LONGEST_LINE = 200
# In VS Code's side panel, the variables are those of its theme. A wide picture is made to fit,
# until it is clicked.
_HEAD = """\
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; }
body {
  max-width: 70rem; margin: 0 auto; padding: 0 1.25rem 2rem;
  font: 14px/1.5 var(--vscode-font-family, system-ui, sans-serif);
  color: var(--vscode-editor-foreground, CanvasText);
  background: var(--vscode-editor-background, Canvas);
}
h1 { font-size: 1.4em; }
h2 { font-size: 1.1em; margin: 0; }
h3 { font-size: 1em; font-weight: 600; margin: 1.2em 0 .4em; }
section { border-top: 1px solid #8885; padding: 1em 0; }
pre, code { font: 12.5px/1.45 Menlo, Consolas, "DejaVu Sans Mono", monospace; }
pre { background: #8882; border-radius: 4px; padding: .6em .8em; white-space: pre-wrap; }
pre code, td code, .place code { background: none; color: inherit; padding: 0; }
.place { opacity: .75; margin: .2em 0; overflow-wrap: anywhere; }
figure { margin: 1em 0; overflow-x: auto; }
svg { color: inherit; max-width: 100%; height: auto; }
figure.large { cursor: zoom-in; }
figure.large:focus { cursor: auto; outline: none; }
figure.large:focus svg { max-width: none; }
table { margin: .6em 0; border-collapse: collapse; }
th, td { border: 1px solid #8885; padding: .2em .7em; text-align: left; }
</style>
"""


def page(path: str, text: str, findings: Iterable[Finding]) -> str:
    name, lines = escape(posixpath.basename(path)), Lines(text)
    sections = "".join(_section(finding, lines) for finding in findings)
    body = sections or "<p>Refold has nothing to say about this file.</p>\n"
    return well_formed(f"{OPENING}{_HEAD}<title>{name}</title>\n<h1>{name}</h1>\n{body}</html>\n")


def _section(finding: Finding, lines: Lines) -> str:
    blocks = "".join(f"{_block(block)}\n" for block in finding.explain())
    if not (blocks or finding.message):
        return ""
    line, _ = lines.position(finding.span.start)
    source = escape(lines.line(line).strip()[:_LONGEST_LINE])
    heading = f"<h2>{escape(finding.message)}</h2>\n" if finding.message else ""
    place = f'<p class="place">Line {line + 1}: <code>{source}</code></p>'
    return f"<section>\n{heading}{place}\n{blocks}</section>\n"


def _block(block: Block) -> str:
    match block:
        case Text(text, strong=True):
            return f"<h3>{escape(text)}</h3>"
        case Text(text) | Link(text):
            return f"<p>{escape(text)}</p>"
        case Code(text):
            return f"<pre><code>{escape(text)}</code></pre>"
        case Picture(svg, _, title, is_large):
            zooms = ' class="large" tabindex="0"' if is_large else ""
            return f'<figure role="img" aria-label="{escape(title)}"{zooms}>{svg}</figure>'
        case Table(header, rows):
            head = "".join(f"<th>{escape(cell)}</th>" for cell in header)
            body = ("".join(f"<td><code>{escape(c)}</code></td>" for c in row) for row in rows)
            return f"<table>{''.join(f'<tr>{row}</tr>' for row in (head, *body))}</table>"
