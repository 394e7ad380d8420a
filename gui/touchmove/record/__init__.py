"""A game as it is kept: its set-up, its entries, their format on disk, and the earlier games."""
