"""The page fixture must notice what it claims to notice."""

import pytest

from tests.support.browsers import Pages


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("console.error('oops')", "oops"),
        ("setTimeout(() => { throw new Error('oops') })", "uncaught"),
        ("document.body.setAttribute('style', 'color: red')", "CSP violation"),
    ],
)
def test_a_misbehaving_page_fails_its_test(browser, server, script, complaint):
    pages = Pages(browser)
    page = pages(server, screen="phone")
    page.goto("/admin/login/")
    page.evaluate(script)
    while not any(complaint in problem for problem in pages.problems):
        page.wait_for_timeout(20)
    with pytest.raises(AssertionError, match=complaint):
        pages.close()


def test_a_visitor_is_signed_in_over_plain_http(new_page, server):
    admin = server.site.player(is_staff=True, is_superuser=True)
    page = new_page(server, admin, lan=True)
    new_page.expect_error("favicon")
    page.goto("/admin/")
    assert admin.name in page.text_content("#user-tools")
    assert not page.evaluate("isSecureContext")
