"""The server ends with its editor, and the workers end with the server."""

import asyncio
import os

from refold_server.system import life_sign

_SECONDS_BETWEEN_LOOKS = 0.5


async def end_with_editor(pid: int | None) -> None:
    """Runs until the connection closes, or the editor dies and something else holds it open."""
    is_alive = life_sign(pid) if pid else lambda: True
    try:
        while is_alive():
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
    finally:
        os._exit(0)  # an orderly exit would wait for the threads that read and analyse
