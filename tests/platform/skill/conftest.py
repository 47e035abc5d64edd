import pytest

from chaguan.tables import bot_pool
from tests.platform.api.conftest import ann, anyone, bo, limit, new_caller

__all__ = ["ann", "anyone", "bo", "limit", "new_caller"]


@pytest.fixture(scope="package", autouse=True)
def _reviewers():
    yield
    bot_pool.reviewers.stop()
