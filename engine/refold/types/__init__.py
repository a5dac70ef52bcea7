"""Types of definitions: those that they are meant to have, and the sure failures."""
