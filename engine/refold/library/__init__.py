"""What comes with Refold: abstract schemes, as plain `.rps`."""
