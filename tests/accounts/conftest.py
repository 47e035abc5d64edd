import pytest

from accounts.models import Player
from tests.accounts.browsing import PASSWORD, Browser


@pytest.fixture(autouse=True)
def quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def amy(db):
    return Player.objects.create_user("Amy", password=PASSWORD)


@pytest.fixture
def phone(amy):
    """Amy's, signed in."""
    browser = Browser()
    browser.sign_in("Amy")
    return browser
