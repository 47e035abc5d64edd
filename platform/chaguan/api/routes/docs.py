"""The API's description of itself."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request

from chaguan.api.base import Route


class Schema(Route):
    schema = None

    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(_schema(), content_type="application/json")


def docs_page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@cache
def _schema() -> bytes:
    with translation.override("en"):
        return bytes(JSONRenderer().render(SchemaGenerator().get_schema(public=True)))
