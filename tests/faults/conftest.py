from contextlib import ExitStack, closing

import pytest

from tests.faults.crowd import Crowd


@pytest.fixture
def invite():
    """Seats a crowd on a running site, and returns once they are all playing."""
    with ExitStack() as crowds:

        def seat(site, **options):
            crowd = crowds.enter_context(closing(Crowd(site, **options)))
            crowd.play_on()
            return crowd

        yield seat
