"""From Python to terms: what a file declares, its simple functions, and its examples."""
