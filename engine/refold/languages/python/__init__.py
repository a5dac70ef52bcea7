"""Python as a language of examples and of results. None of it is ever imported or run."""
