"""A wooden board in the window. None of this is imported until one is asked for."""
