"""The Help menu's dialogs: the manual, the sheet of keys and gestures, and the About box."""

import tomllib

from touchmove_resources import ROOT

TEXTS = tomllib.loads((ROOT / "help.toml").read_text("utf-8"))
