"""Searches that each know one field, and find what enumeration would never come by."""
