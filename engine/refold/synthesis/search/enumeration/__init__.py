"""Bottom-up enumeration of expressions, by rising cost."""
