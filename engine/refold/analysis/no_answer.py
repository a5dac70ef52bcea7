"""How a command's question to a file is declined."""


class NoAnswer(Exception):
    """A user's question to a file has no answer. The message says why."""
