"""Compile the translations whenever the project is built or installed."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CatalogueHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Hatch loads this file by its path, so its neighbour cannot be imported.
        script = Path(self.root, "packaging/compile_catalogues.py")
        runpy.run_path(str(script), run_name="__main__")
        # Git ignores compiled catalogues, so Hatch would leave them out.
        build_data["artifacts"] += ["/resources/**/*.mo", "/resources/**/*.qm"]
