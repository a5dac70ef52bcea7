"""The search for recursions, and for loops with state."""
