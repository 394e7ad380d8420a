"""The widgets that several places share."""
