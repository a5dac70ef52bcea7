"""From examples to initial programs, after Summers (1977). Start at `summers.py`."""
