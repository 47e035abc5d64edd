import pytest

from chaguan.site import current
from chaguan.site.models import Settings
from tests.platform.api.conftest import anyone, new_caller  # noqa: F401
from tests.platform.staff.conftest import moderator, owner  # noqa: F401
from tests.platform.tournaments.conftest import clock, hold, people, staff  # noqa: F401


@pytest.fixture
def configure(db):
    def change(**fields):
        Settings.objects.update_or_create(pk=1, defaults=fields)
        current.refresh()

    return change
