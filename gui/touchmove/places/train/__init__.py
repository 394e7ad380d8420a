"""Train: the seven days, the drills and each player's progress."""
