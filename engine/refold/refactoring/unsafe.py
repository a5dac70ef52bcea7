"""How an extraction is refused."""


class Unsafe(Exception):
    """Moving the code could change what it does. The message says why."""
