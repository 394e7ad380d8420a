"""Play: the game on the board, and all that stands beside it."""
