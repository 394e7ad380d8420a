"""A wooden board in the window. None of this is imported until one is asked for."""

from touchmove.widgets.wood.arbiter import connect_board
from touchmove.widgets.wood.strip import WoodStrip

__all__ = ["WoodStrip", "connect_board"]
