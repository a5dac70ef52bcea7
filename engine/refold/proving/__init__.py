"""A forward prover for any theory: Suwa and Motoda §3.2.

Start at `theory.py`, for the words, and then `prove.py`, for the steps. The search (`search.py`)
stores `facts.py` over the numbered objects of `universe.py`, and matches rules by `triggers.py` and
`joins.py`. `tracing.py` reads a proof off it, and `checker.py` checks that.
"""
