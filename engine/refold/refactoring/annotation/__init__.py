"""The types of the common function, so that code that satisfied a type checker still does.

Refold infers no types. It copies those that are written or evident, and writes `Any` for the rest.
Start at `signature.py`.
"""
