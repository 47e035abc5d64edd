"""再试一次: the caller's own mistakes, to answer again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiResponse, extend_schema
from msgspec import to_builtins
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from chaguan.api.access import MayPlay, caller
from chaguan.api.base import PlainSerializer, Route, checked, example
from chaguan.api.errors import ErrorSerializer
from chaguan.api.paging import only_page, page_of
from chaguan.skill import puzzles
from chaguan.tables.wording import explain
from games import registry
from games.refusals import Malformed, Refusal


class PuzzleSerializer(PlainSerializer):
    id = serializers.IntegerField()
    game = serializers.CharField(source="review.seat.hand.game")
    hand = serializers.CharField(source="review.seat.hand_id")
    at = serializers.IntegerField(help_text="The mistake, as an index into the hand's `actions`.")
    cost = serializers.FloatField(help_text="Expected points at a stake of 1; 0 if the game gives no values.")
    solved = serializers.BooleanField()


class PuzzlePositionSerializer(PuzzleSerializer):
    seat = serializers.IntegerField(source="review.seat.index")
    view = serializers.SerializerMethodField(help_text="What the seat saw, as in a table's `state`.")

    def get_view(self, puzzle: object) -> dict[str, Any]:
        view: dict[str, Any] = to_builtins(self.context["view"])
        return view


@example({"action": {"type": "pass"}})
class PuzzleMoveSerializer(PlainSerializer):
    action = serializers.DictField(help_text="As in a hand record, less `seat`.")


class PuzzlePreviewSerializer(PlainSerializer):
    preview = serializers.DictField(allow_null=True)
    refusal = ErrorSerializer(allow_null=True)


class PuzzleTrySerializer(PuzzleMoveSerializer):
    value = serializers.FloatField(allow_null=True, help_text="Expected points at a stake of 1, if known.")
    cost = serializers.FloatField(allow_null=True, help_text="How far that is below the bot's choice.")


class ComparisonSerializer(PlainSerializer):
    verdict = serializers.ChoiceField(
        ["best", "better", "same", "worse"], help_text="`best` solves it; the rest compare it with `played`."
    )
    answer = PuzzleTrySerializer()
    played = PuzzleTrySerializer(help_text="In the hand itself.")
    best = PuzzleTrySerializer(help_text="The bot's choice.")


class PuzzleList(Route):
    permission_classes = [IsAuthenticated]

    @extend_schema(operation_id="listPuzzles", tags=["skill"], responses=page_of(PuzzleSerializer))
    def get(self, request: Request) -> Response:
        """The caller's puzzles, game by game: unsolved first, then the costliest."""
        found = [each for slug in registry.installed() for each in puzzles.puzzles_of(caller(request), slug)]
        return only_page(PuzzleSerializer, found)


class PuzzleDetail(Route):
    permission_classes = [IsAuthenticated]

    @extend_schema(operation_id="getPuzzle", tags=["skill"], responses=PuzzlePositionSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The position before the mistake."""
        position = puzzles.position_of(caller(request), pk)
        return Response(PuzzlePositionSerializer(position.puzzle, context={"view": position.view}).data)


class PuzzlePreview(Route):
    permission_classes = [MayPlay]

    @extend_schema(
        operation_id="previewAnswer",
        tags=["skill"],
        request=PuzzleMoveSerializer,
        responses=PuzzlePreviewSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """What a table's `preview` would say of a move. It changes nothing."""
        position = puzzles.position_of(caller(request), pk)
        try:
            with _action_of(request) as action:
                return Response({"preview": puzzles.preview(position, action), "refusal": None})
        except Refusal as refusal:
            return Response({"preview": None, "refusal": {"code": refusal.code, "message": explain(refusal)}})


class PuzzleAnswer(Route):
    permission_classes = [MayPlay]

    @extend_schema(
        operation_id="answerPuzzle",
        tags=["skill"],
        request=PuzzleMoveSerializer,
        responses={
            200: ComparisonSerializer,
            202: OpenApiResponse(
                description="It is being judged: send it again after `Retry-After` seconds."
            ),
            409: OpenApiResponse(ErrorSerializer, "The rules forbid the move."),
        },
    )
    def post(self, request: Request, pk: int) -> Response:
        """How a move compares with the one that was played, and with the bot's."""
        with _action_of(request) as action:
            comparison = puzzles.answer(caller(request), puzzles.position_of(caller(request), pk), action)
        if comparison is None:
            return Response(status=202, headers={"Retry-After": "1"})
        return Response(ComparisonSerializer(comparison).data)


@contextmanager
def _action_of(request: Request) -> Iterator[object]:
    """An action that the game then cannot read is a 400 too."""
    try:
        yield checked(PuzzleMoveSerializer, request.data)["action"]
    except Malformed:
        raise serializers.ValidationError({"action": [gettext("The game has no such action.")]}) from None
