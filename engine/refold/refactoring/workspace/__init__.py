"""What is known of each file: its functions, and the names that they can rely on."""
