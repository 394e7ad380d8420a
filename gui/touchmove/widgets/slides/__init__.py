"""The player of lessons, which Lessons and the seven days share."""
