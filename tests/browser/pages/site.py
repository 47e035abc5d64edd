"""The operator's pages, and reports."""

from tests.browser.pages import NAME

PAGES = [
    ("player", f"/players/{NAME}/report/"),
    ("player", "/hands/{bazhang}/report/"),
    ("player", "/admin/site/settings/1/change/"),
    ("player", "/admin/site/invitation/add/"),
]
# These need settings that other tests must not meet. test_operating.py inspects them.
NOT_PAGES = {"terms", "privacy"}


def furnish(player):
    return {}
