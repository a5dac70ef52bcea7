"""What doctests and tests claim about a stub, and whether a body meets those claims."""
