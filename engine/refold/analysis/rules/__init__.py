"""The findings of `.rules` files: proofs, and the chunks that they teach."""
