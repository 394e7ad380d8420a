"""Lessons and seminars, the seven days and the Laws in brief, with no window."""
