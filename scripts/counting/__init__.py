"""The steps of `count_code.py`."""
