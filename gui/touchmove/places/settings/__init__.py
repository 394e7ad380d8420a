"""Settings: the language, the look, and how the board behaves."""
