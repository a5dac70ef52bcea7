"""The findings for `.rps` files."""
