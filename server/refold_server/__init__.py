"""Refold's front ends: the language server and the command line."""

import gc

# Terms hold no cycles, and are made by the million. Looking for cycles as often as Python does by
# default takes a third of the time on large inputs.
gc.set_threshold(100_000, 20, 20)
