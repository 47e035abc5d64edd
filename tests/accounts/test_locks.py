import pytest

from tests.accounts.browsing import NEW_PASSWORD, NEW_PASSWORDS, PASSWORD, Browser

pytestmark = pytest.mark.usefixtures("amy", "rate_limits")


def guess(address, times):
    browser = Browser(address)
    form = browser.fill(username="amy", password="a guess")
    return [browser.post("/accounts/sign-in/", form).status_code for _ in range(times)]


def test_good_sign_ins_never_lock():
    assert {Browser().sign_in("Amy").status_code for _ in range(12)} == {302}


def test_guesses_lock_their_own_address_until_any_new_password(amy):
    assert guess("198.51.100.7", 11) == [200] * 10 + [429]
    assert Browser("198.51.100.7").sign_in("Amy").status_code == 429
    assert Browser("203.0.113.1").sign_in("Amy").status_code == 302
    amy.set_password(NEW_PASSWORD)
    amy.save()
    assert Browser("198.51.100.7").sign_in("Amy", NEW_PASSWORD).status_code == 302


def test_a_lock_says_how_long_it_lasts_and_offers_a_new_password():
    guess("203.0.113.1", 10)
    page = Browser().send("sign-in", username="Amy", password=PASSWORD, next="/coins/")
    assert (page.status_code, 0 < int(page["Retry-After"]) <= 300) == (429, True)
    assert f"Try again in {page['Retry-After']} second" in page.text
    for kept in ('href="/accounts/recover/"', 'value="Amy"', 'value="/coins/"'):
        assert kept in page.text


def test_a_guesser_on_the_same_wifi_cannot_lock_a_browser_that_the_owner_has_used(phone):
    phone.send("sign-out")
    assert guess("203.0.113.1", 11)[-1] == 429
    assert phone.sign_in("Amy").status_code == 302


def test_many_addresses_together_get_few_tries_each_and_the_owner_still_comes_in():
    for host in range(10):
        guess(f"198.51.100.{host}", 10)
    assert guess("198.51.100.99", 3) == [200, 200, 429]
    assert Browser().sign_in("Amy").status_code == 302


def test_a_borrowed_phone_cannot_guess_without_limit(phone):
    for _ in range(10):
        assert phone.send("new-recovery-code", old_password="a guess").status_code == 200
    assert phone.send("change-password", old_password=PASSWORD, **NEW_PASSWORDS).status_code == 429


def test_codes_have_a_lock_of_their_own():
    guess("203.0.113.1", 11)
    tries = [Browser().send("recover", username="Amy", code="1" * 20, **NEW_PASSWORDS) for _ in range(11)]
    assert [each.status_code for each in tries] == [200] * 10 + [429]
