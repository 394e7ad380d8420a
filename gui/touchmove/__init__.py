"""A chessboard under an arbiter's eye. Its modules are private: see docs/interface.md."""

__version__ = "3.0.0"
