from concurrent.futures import ThreadPoolExecutor

import pytest

from chaguan.tables import bot_pool
from tests.platform.api.conftest import ann, anyone, bo, limit, new_caller

__all__ = ["ann", "anyone", "bo", "limit", "new_caller"]


@pytest.fixture(autouse=True)
def _prompt_reviewer(monkeypatch):
    """The real one yields to everything else on a busy machine. The browser test waits for it."""

    def submit(job, *arguments):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(job, *arguments)

    monkeypatch.setattr(bot_pool.reviewers, "submit", submit)
