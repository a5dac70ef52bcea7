"""Learning by analogy (Schmid §5): common schemes, a memory of them, and transfer.

Start at `anti_unification.py`, for terms, and `comparison.py`, for definitions. `sketches.py` and
`variations.py` serve transfer, whose steps are in `synthesis/by_analogy.py`.
"""
