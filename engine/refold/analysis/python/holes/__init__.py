"""Fills the holes of a half-written function from its examples.

1. `states.py` runs the examples up to a hole, and records the variables there.
2. `phrases.py` collects what else the function offers: its own expressions, and calls.
   `idioms.py` adds what loops usually say, and `frame.py` and `prices.py` say what is likely.
3. `proposals.py` has the search enumerate expressions over those, cheapest first. Where the
   examples show which value the hole must have, it has the search deduce one too.
4. `trials.py` runs the examples with each expression forced into the hole.
5. `spelling.py` writes those that pass as Python, and `ranking.py` orders them.
"""
