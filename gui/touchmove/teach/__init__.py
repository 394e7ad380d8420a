"""Lessons, and the players with their progress."""
