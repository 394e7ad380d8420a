"""The seven days: their cards, and the way through one of them."""
