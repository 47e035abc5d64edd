from tests.platform.api.conftest import ann, anyone, bo, limit, new_caller  # noqa: F401
from tests.platform.staff.conftest import moderator, owner  # noqa: F401
from tests.platform.tournaments.conftest import clock, hold, staff  # noqa: F401
