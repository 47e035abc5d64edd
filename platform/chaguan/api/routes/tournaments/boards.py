"""A closed tournament's board: its cards, and what everyone did with them."""

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chaguan.api.access import viewer
from chaguan.api.base import PlainSerializer, Route, checked
from chaguan.api.paging import CURSOR_HELP, PageQuery, page
from chaguan.api.routes.tournaments.tournaments import stale_cursor
from chaguan.tournaments import boards, closing


class TournamentBoardQuery(PageQuery):
    seat = serializers.IntegerField(required=False, min_value=0, help_text="Else the caller's, or 0.")
    cursor = serializers.IntegerField(required=False, min_value=0, max_value=10**18, help_text=CURSOR_HELP)


class BoardPlaySerializer(PlainSerializer):
    points = serializers.IntegerField(help_text="The hand's; 0 for a redeal.")
    moves = serializers.ListField(child=serializers.DictField(), help_text="The seat's own actions.")


class BoardResultSerializer(BoardPlaySerializer):
    username = serializers.CharField()
    matchpoints = serializers.FloatField()
    hand = serializers.CharField(allow_null=True, help_text="Null for a redeal.")


class TournamentBoardSerializer(PlainSerializer):
    number = serializers.IntegerField()
    seat = serializers.IntegerField()
    seed = serializers.CharField()
    commitment = serializers.CharField()
    deal = serializers.DictField(allow_null=True, help_text="As in a hand record.")
    bot = BoardPlaySerializer(allow_null=True, help_text="The strong bot's play; null until it is ready.")
    results = BoardResultSerializer(many=True, help_text="Best first.")
    next = serializers.URLField(allow_null=True)


class BoardDetail(Route):
    @extend_schema(
        operation_id="getTournamentBoard",
        parameters=[TournamentBoardQuery],
        responses=TournamentBoardSerializer,
    )
    def get(self, request: Request, pk: str, number: int) -> Response:
        """One seat's results on a board, counted from 1. It is a 404 until the tournament has closed."""
        query = checked(TournamentBoardQuery, request.query_params)
        tournament = closing.find(viewer(request), pk)
        seat = query["seat"] if "seat" in query else boards.seat_of(tournament, request.user.pk)
        shown = boards.open_board(tournament, number, seat)
        results = shown.results()
        if "cursor" in query:
            last = tournament.results.filter(pk=query["cursor"], points__isnull=False).first()
            if last is None:
                raise stale_cursor()
            results = results.filter(Q(points__lt=last.points) | Q(points=last.points, pk__gt=last.pk))
        rows = [
            {
                "id": result.pk,
                "username": result.entry.player.username,
                "points": result.points,
                "matchpoints": shown.field.worth[result.points or 0],
                "moves": result.moves,
                "hand": result.hand_id or None,
            }
            for result in results[: query["limit"] + 1]
        ]
        listing = page(request, BoardResultSerializer, rows, query["limit"], lambda row: row["id"]).data
        board = {"number": number, "seat": seat, "seed": shown.board.seed, "deal": shown.deal}
        return Response(board | {"commitment": shown.board.commitment, "bot": shown.bot} | listing)
