"""Recursion through a list of children, a nested dictionary, or lists that are nested unevenly."""
