"""Navigation, completion, renaming and the like: each written once, over the symbol tables."""
