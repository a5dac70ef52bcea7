"""From an initial program to the recursive program scheme that it unfolds from (Schmid §4)."""
