"""What to extract: which statements, and how each difference is passed."""
