"""Two functions share a scheme. The refactoring extracts it, and makes both call it.

    def lowest(xs):                def highest(xs):
        best = xs[0]                   best = xs[0]
        for x in xs:                   for x in xs:
            if x < best: …                 if x > best: …
->
    def lowest(xs):                def highest(xs):
        return _pick(xs, operator.lt)  return _pick(xs, operator.gt)
"""

from collections.abc import Iterator

from refold.analysis.finding import Finding
from refold.analysis.python.context import Context
from refold.analysis.setting import Suggestion


def find(context: Context) -> Iterator[Finding]:
    setting = context.setting
    if setting.hints and setting.memory is not None and setting.suggests(Suggestion.ANALOGIES):
        from refold.analysis.python.alike import findings  # slow to import, so only here

        yield from findings(context)
