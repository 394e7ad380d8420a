"""Start-up, the main window, its rail and menus, and the help."""
