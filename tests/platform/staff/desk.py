"""A member of the staff, signed in to the admin in English."""

import csv
import io
import uuid
from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone


def address(model, page, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=arguments)


def tomorrow():
    return f"{timezone.localtime() + timedelta(days=1):%Y-%m-%dT%H:%M}"


class Desk(Client):
    def __init__(self, player):
        super().__init__(headers={"Accept-Language": "en"})
        self.player = player
        self.force_login(player)

    def page(self, obj):
        return self.get(address(obj, "change", obj.pk))

    def edit(self, obj, **fields):
        return self.post(address(obj, "change", obj.pk), fields)

    def listed(self, model, **query):
        return list(self.get(address(model, "changelist"), query).context["cl"].result_list)

    def do(self, slug, obj, **fields):
        return self.post(address(obj, "action", obj.pk, slug), {"submission": uuid.uuid4()} | fields)

    def exported(self, model, **query):
        content = self.get(address(model, "export"), query).getvalue()
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
