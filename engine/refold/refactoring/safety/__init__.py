"""Data flow: which statements and expressions can move without a change in what they do."""
