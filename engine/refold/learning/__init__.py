"""Learning one function: which learners to try on its evidence, and which result to keep."""
