"""Modules that have moved since a release can still be imported by the names that they had in it."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType


def _into(old_package: str, new_package: str, modules: str) -> dict[str, str]:
    return {f"{old_package}.{module}": f"{new_package}.{module}" for module in modules.split()}


# A package takes its modules along. The first entry that fits is used.
MOVED = {
    **_into("chaguan", "chaguan.web", "downloads encoding pages spreadsheets static"),
    **_into(
        "chaguan.tables", "chaguan.tables.rules", "commands draft events presenting schedule state terms"
    ),
    **_into("chaguan.tables", "chaguan.tables.storage", "admission chat commit dealing default_rooms"),
    **_into("chaguan.tables", "chaguan.tables.storage", "directory log scoring"),
    "chaguan.tables.thinking": "chaguan.tables.bot_pool",
    "chaguan.server.roll": "chaguan.server.process_list",
    "chaguan.office.deeds": "chaguan.staff.actions",
    "chaguan.office": "chaguan.staff",
}


class OldNames(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for old, new in MOVED.items():
            if f"{name}.".startswith(f"{old}."):
                return ModuleSpec(name, self, loader_state=new + name.removeprefix(old))
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)
