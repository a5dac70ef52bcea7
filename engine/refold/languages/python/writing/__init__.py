"""From a recursive scheme to the Python that a good programmer would write for it."""
