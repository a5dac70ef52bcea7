"""Drawing, for explanations. Its libraries are slow to import, so import it inside `explain`."""
