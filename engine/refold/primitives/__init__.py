"""The built-in operators and functions: one record for each, in a file for each type."""
