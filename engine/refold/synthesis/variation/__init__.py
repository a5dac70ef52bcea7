"""Varies the inputs of examples, so that further inputs look like the user's own."""
