"""Learning from arbitrary examples: schemes whose holes are filled by deduction and search."""
