"""Runs the examples of the functions that have a body."""
