"""The findings for Python files."""
