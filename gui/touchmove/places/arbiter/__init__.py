"""Arbiter: training to be one, settling a dispute, and the Laws in brief."""
