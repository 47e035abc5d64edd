"""A club's open tables, and its presets."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.ratelimits import spend
from chaguan.api.access import caller
from chaguan.api.base import EXAMPLE_GAME, PlainSerializer, checked, example
from chaguan.api.options import OptionsField
from chaguan.api.paging import only_page, page_of
from chaguan.api.routes.clubs.base import ClubRoute, club_of
from chaguan.api.routes.tables import OpenedSerializer, TableTermsSerializer, given
from chaguan.clubs import access, table_list, tables, texts


class ClubTableSerializer(OpenedSerializer):
    game = serializers.CharField()
    seats = serializers.IntegerField(help_text="How many it has.")
    free_seats = serializers.IntegerField()
    bots = serializers.IntegerField()
    players = serializers.ListField(child=serializers.CharField(), source="usernames")
    hands = serializers.IntegerField(source="terms.hands", allow_null=True, help_text="The match's length.")
    hands_played = serializers.IntegerField()
    stake = serializers.IntegerField(source="terms.stake")
    options = OptionsField(source="terms.options")
    closed = serializers.BooleanField(default=False)
    match = serializers.CharField()
    preset = serializers.IntegerField(
        source="preset.pk", allow_null=True, help_text="Whose waiting table it is."
    )


@example({"name": "八局", "game": EXAMPLE_GAME, "hands": 8})
class NewClubPresetSerializer(TableTermsSerializer):
    name = serializers.CharField(max_length=texts.LONGEST_PRESET_NAME, allow_blank=True, default="")

    def validate_name(self, text: str) -> str:
        return texts.preset_name(text)


class ClubPresetSerializer(PlainSerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    game = serializers.CharField()
    terms = serializers.DictField(source="wishes", help_text="As they were given, for `POST tables/`.")
    table = serializers.CharField(source="table_id", allow_null=True, help_text="Its waiting table.")


def _save(request: Request, club_id: str, pk: int | None = None) -> ClubPresetSerializer:
    access.manager(club_id, request.user.pk)
    wishes = given(checked(NewClubPresetSerializer, request.data))
    game, name = wishes.pop("game"), wishes.pop("name")
    spend("new_table_by_player", caller(request).pk)
    return ClubPresetSerializer(tables.save_preset(club_id, caller(request), game, wishes, name=name, pk=pk))


class ClubTables(ClubRoute):
    @extend_schema(operation_id="listClubTables", responses=page_of(ClubTableSerializer))
    def get(self, request: Request, pk: str) -> Response:
        """Its open tables, newest first."""
        return only_page(ClubTableSerializer, table_list.tables_of(club_of(request, pk)))


class PresetList(ClubRoute):
    @extend_schema(operation_id="listClubPresets", responses=page_of(ClubPresetSerializer))
    def get(self, request: Request, pk: str) -> Response:
        """Its presets, each of which keeps a table waiting."""
        return only_page(ClubPresetSerializer, list(club_of(request, pk).presets.order_by("pk")))

    @extend_schema(
        operation_id="addClubPreset", request=NewClubPresetSerializer, responses={201: ClubPresetSerializer}
    )
    def post(self, request: Request, pk: str) -> Response:
        """Saves a preset, for a manager. Saving the same one again adds nothing."""
        return Response(_save(request, pk).data, 201)


class PresetDetail(ClubRoute):
    @extend_schema(
        operation_id="changeClubPreset", request=NewClubPresetSerializer, responses=ClubPresetSerializer
    )
    def put(self, request: Request, pk: str, preset: int) -> Response:
        """Replaces a preset, for a manager. Those who are seated keep the old terms."""
        return Response(_save(request, pk, preset).data)

    @extend_schema(operation_id="deleteClubPreset", responses={204: None})
    def delete(self, request: Request, pk: str, preset: int) -> Response:
        """Deletes a preset, for a manager. Those who are seated play on."""
        tables.delete_preset(pk, caller(request), preset)
        return Response(status=204)


class JoinPreset(ClubRoute):
    @extend_schema(operation_id="joinClubPreset", request=None, responses=OpenedSerializer)
    def post(self, request: Request, pk: str, preset: int) -> Response:
        """Takes a seat at the preset's waiting table, which is never full."""
        spend("new_table_by_player", caller(request).pk)
        return Response(OpenedSerializer(tables.sit_at_preset(pk, caller(request), preset)).data)
