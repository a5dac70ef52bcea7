"""Whole Python functions as terms, and the function that two of them have in common."""
