"""Where the new code goes, in one file or in two, and the changes that put it there."""
