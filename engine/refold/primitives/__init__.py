"""The built-in operators and functions."""
