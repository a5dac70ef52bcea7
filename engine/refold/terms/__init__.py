"""The one term type, and what can be done with terms: match, evaluate, unfold, type."""
