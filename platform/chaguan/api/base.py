"""What all routes share."""

from typing import Any

from django.utils.cache import patch_cache_control, patch_vary_headers
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

PlainSerializer = serializers.Serializer[Any]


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
