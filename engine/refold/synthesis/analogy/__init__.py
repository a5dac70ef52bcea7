"""Learning by analogy (Schmid §5): common schemes, a memory of them, and transfer."""
