"""Learns a recursive strategy for any size from the plans of small problems (Schmid §3 and §4).

Start at `learn.py`. "How it works" in docs/planning.md has a map of the files, and their words.
"""
