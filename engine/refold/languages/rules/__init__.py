"""The `.rules` language: theories, problems and chunks."""
