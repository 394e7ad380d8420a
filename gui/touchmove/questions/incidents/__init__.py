"""Incidents for an arbiter to decide: scripts that make them, and the decision of the Laws."""
