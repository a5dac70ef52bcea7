"""Schmid §3: from the plans of small problems to a recursive strategy for any size."""
