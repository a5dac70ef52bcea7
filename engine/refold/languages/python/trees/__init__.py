"""Python's syntax trees as terms, and back, with nothing lost but the layout.

Unlike those of `reading/`, these terms have no meaning of their own: they are there to be edited.
"""
