"""The symbol table that each language fills, and the formatter that each gives its rules to."""
