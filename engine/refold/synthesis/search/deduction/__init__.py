"""Top-down deduction: the last operation is undone on the outputs, and the rest explained."""
