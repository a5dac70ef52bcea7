"""The code of the common function and of its calls."""
