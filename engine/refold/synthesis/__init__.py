"""Learning one function: by folding, by analogy and by search, in one pipeline."""
