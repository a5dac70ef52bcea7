"""Maps, filters and reductions. The body of each is a smaller task, with a row for each item."""
