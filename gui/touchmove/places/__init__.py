"""The places on the rail. None imports another."""
