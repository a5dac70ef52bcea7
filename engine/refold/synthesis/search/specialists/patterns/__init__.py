"""The specialists that find regular expressions."""
