"""The server's end of the connection to its editor."""

import io
import os
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_ESCAPE = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(?P<lone>\\ud[89a-f]..)")


class Output(io.BufferedWriter):
    """Ends the server once nothing can be sent, and sends only what every editor can decode."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            count = super().write(_ESCAPE.sub(_well_formed, bytes(data)))
            super().flush()
        except OSError:
            os._exit(1)
        return count


def _well_formed(escape: re.Match[bytes]) -> bytes:
    """A stray byte is a lone surrogate in JSON. Its replacement leaves the length as it is."""
    return rb"\ufffd" if escape["lone"] else escape[0]
