"""Build hook: compiles the translations, so that nobody needs gettext to install the site."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileMessages(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for package in ("accounts", "games", "platform"):
            for catalogue in Path(self.root, package).rglob("*.po"):
                compiled, target = polib.pofile(str(catalogue)).to_binary(), catalogue.with_suffix(".mo")
                # A site that runs from this checkout may be reading it.
                if not target.exists() or target.read_bytes() != compiled:
                    target.write_bytes(compiled)
