"""What programs mean: evaluating them, unfolding them, and testing them on evidence."""
