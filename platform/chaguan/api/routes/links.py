"""Links for anyone, to a hand or to a match."""

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chaguan.api.access import MayPlay, caller
from chaguan.api.base import PlainSerializer, Route
from chaguan.api.routes.hands import hand_or_404
from chaguan.archive import sharing


class LinkSerializer(PlainSerializer):
    link = serializers.URLField(help_text="A page's. Its `key`, if it has one, opens the same in the API.")


def link_to(request: Request, thing: sharing.Shareable) -> str | None:
    path = sharing.shared_path(thing)
    return request.build_absolute_uri(path) if path else None


class Link(Route):
    permission_classes = [MayPlay]

    def find(self, request: Request, pk: str) -> sharing.Shareable:
        raise NotImplementedError

    @extend_schema(request=None, responses=LinkSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Makes its link for anyone, or gives the one that it has."""
        thing = self.find(request, pk)
        sharing.share(thing, caller(request))
        return Response({"link": link_to(request, thing)})

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str) -> Response:
        """Withdraws the link for good. A later one is different."""
        sharing.withdraw(self.find(request, pk), caller(request))
        return Response(status=204)


@extend_schema_view(
    post=extend_schema(operation_id="shareHand"), delete=extend_schema(operation_id="unshareHand")
)
class HandLink(Link):
    def find(self, request: Request, pk: str) -> sharing.Shareable:
        return hand_or_404(request, pk)
