"""The pages for an arbiter's jobs in the playing hall."""
