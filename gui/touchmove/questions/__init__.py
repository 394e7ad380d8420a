"""Questions without end, whose answers come from the Laws. A file for each kind."""
