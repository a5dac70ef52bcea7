"""From an initial program to the recursive program scheme that it unfolds from (Schmid §4).

Start at `fold.py`, which calls the steps: `segmentation`, `recurrence` and `naming`. `rows.py`
folds worked examples instead, and `diagnosis.py` says why a trace does not fold.
"""
