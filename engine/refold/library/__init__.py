"""What comes with Refold: abstract schemes, two theories of geometry, and their model."""
