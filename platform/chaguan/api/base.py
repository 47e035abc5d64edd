"""What all routes share."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.utils.cache import patch_cache_control, patch_vary_headers
from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import registry

PlainSerializer = serializers.Serializer[Any]
Shape = TypeVar("Shape", bound=type[PlainSerializer])

EXAMPLE_GAME = next(iter(registry.installed()))


class Route(APIView):
    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        response = super().finalize_response(request, response, *args, **kwargs)
        # A reply may depend on the caller: only they may keep it, and they check its ETag before each use.
        patch_cache_control(response, private=True, no_cache=True)
        patch_vary_headers(response, ["Authorization"])
        return response


def checked(shape: type[PlainSerializer], data: Any) -> dict[str, Any]:
    """The values in a body or query string, or a 400."""
    reader = shape(data=data)
    reader.is_valid(raise_exception=True)
    return dict(reader.validated_data)


def example(body: dict[str, Any]) -> Callable[[Shape], Shape]:
    """Every request body needs one: the docs page would invent values that the route refuses."""
    return extend_schema_serializer(examples=[OpenApiExample("Example", body, request_only=True)])
