"""Enumerative and deductive search for a program that fits examples. `search.py` starts it."""
