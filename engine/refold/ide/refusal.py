"""How a feature declines a request."""


class Refused(Exception):
    """A request that cannot be met, such as a rename that would clash. The message says why."""
