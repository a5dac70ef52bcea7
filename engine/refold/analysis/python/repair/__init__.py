"""A Python function as a subject of repair: its own edits, its runs and its text."""
