"""The manual, the help sheet and the About box."""
