"""Learns chunks from proofs: Suwa and Motoda's PCLEARN, their EBL baseline, and utility.

Start at `learners.py`, which calls the paper's steps: `recognition`, `features` and
`generalisation`. `training.py` runs a session, and `utility.py` selects the chunks to keep.
"""
