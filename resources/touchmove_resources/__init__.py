"""Lessons, the Laws in brief, the week, translations, icons and sounds."""

from pathlib import Path

ROOT = Path(__file__).parent
