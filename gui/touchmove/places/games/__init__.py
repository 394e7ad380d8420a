"""Games: earlier games and files, to open, check, set up and save."""
