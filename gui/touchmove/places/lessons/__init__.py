"""Lessons in the window: finding, presenting, recording and printing them."""
