"""What the expressions of one task may be made of: its components and its constants."""
