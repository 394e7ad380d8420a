"""The review of a game, which Play and Games both show."""
