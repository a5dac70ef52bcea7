"""Refold's engine: it learns recursive programs from examples and traces."""

__version__ = "0.1.0"
