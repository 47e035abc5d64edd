"""Addresses that change when their content does, so that browsers may keep static files for good.

One fingerprint of all the files is a folder in each address: /static/0123456789abcdef/chaguan/site.css. A
module's relative imports and a style sheet's url()s stay inside that folder, so no build step is needed.
"""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

LENGTH = 16


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:LENGTH]


@dataclass(frozen=True)
class File:
    path: Path
    fingerprint: str


@cache
def all_files() -> dict[str, File]:
    """By name, as they were when this process first needed one."""
    files: dict[str, File] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            path = Path(storage.path(name))
            files.setdefault(Path(name).as_posix(), File(path, fingerprint(path.read_bytes())))
    return files


@cache
def site_fingerprint() -> str:
    """Of names and contents alone, so that every worker on every machine finds the same."""
    listing = sorted(f"{name} {file.fingerprint}" for name, file in all_files().items())
    return fingerprint("\n".join(listing).encode())


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # While developing, files change under the running process.
        return super().url(name if settings.DEBUG else f"{site_fingerprint()}/{name}")
