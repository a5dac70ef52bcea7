"""Loops with state, other than those with one accumulator that is the result."""
