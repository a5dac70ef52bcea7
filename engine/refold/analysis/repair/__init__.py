"""What the repairs of every language share: their text, their findings and their command."""
