"""The review of the game on the board."""

from touchmove.widgets.app import App
from touchmove.widgets.review.review import Review


class ReviewPage(Review):
    def __init__(self, app: App) -> None:
        super().__init__(app, app.live.controller)
