"""Values as text: numbers, dates and times that are written out, or read."""
