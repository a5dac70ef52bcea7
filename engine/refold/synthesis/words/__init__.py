"""Words as evidence: what a function's name and docstring say about its body, counted from code."""
