"""From Python to terms: what a file declares and imports, and its simple functions."""
