"""Text to terms with spans, and back."""
