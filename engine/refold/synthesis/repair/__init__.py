"""Repairs a function from the examples that it fails. `search.py` has the steps."""
