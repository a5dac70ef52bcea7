"""The kinds of edit that every language has. `kinds.py` lists them."""
