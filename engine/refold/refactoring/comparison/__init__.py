"""Two functions as terms, their anti-instance, and drafts of their text."""
