"""A test client that fills in forms as a browser does, CSRF token and all."""

import re
from copy import deepcopy

from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

PASSWORD, NEW_PASSWORD = "longjing-2-cups", "oolong-3-pots"
NEW_PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
WECHAT = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0) Mobile/15E148 MicroMessenger/8.0.49"


class Browser(Client):
    def __init__(self, address="203.0.113.1", agent="Mozilla/5.0 (Linux; Android 14) Chrome/120 Safari/537"):
        headers = {"Accept-Language": "en", "Accept": "text/html,*/*", "User-Agent": agent}
        super().__init__(enforce_csrf_checks=True, headers=headers, REMOTE_ADDR=address)

    @property
    def player(self):
        return get_user(self)

    def fill(self, **fields):
        """With the token of a freshly drawn page."""
        page = self.get(reverse("sign-in")).text
        return fields | {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1]}

    def send(self, where, **fields):
        """`where` is an address, or the name of one."""
        return self.post(where if "/" in where else reverse(where), self.fill(**fields))

    def sign_in(self, name, password=PASSWORD):
        return self.send("sign-in", username=name, password=password)

    def sign_up(self, name):
        return self.send("sign-up", username=name, password1=PASSWORD, password2=PASSWORD)

    def double_tap(self, path, form):
        """The browser drops the first answer, with its cookies."""
        before = deepcopy(self.cookies)
        first = self.post(path, form)
        self.cookies = before
        return first, self.post(path, form)

    def recovery_code(self):
        found = re.search(r'id="recovery-code">([\d ]+)<', self.get("/").text)
        return found and found[1]
