"""A club's members and applicants."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from chaguan.api.access import caller
from chaguan.api.base import PlainSerializer, checked, example
from chaguan.api.lookups import player_or_404
from chaguan.api.paging import only_page, page_of
from chaguan.api.routes.clubs.base import ClubRoute
from chaguan.clubs import access, members, roster, texts
from chaguan.clubs.models import INSIDE, Membership


@example({"role": "manager"})
class RoleSerializer(PlainSerializer):
    role = serializers.ChoiceField([role.value for role in INSIDE])


@example({"nickname": "老陈"})
class NicknameSerializer(PlainSerializer):
    nickname = serializers.CharField(max_length=texts.LONGEST_NICKNAME, allow_blank=True)

    def validate_nickname(self, text: str) -> str:
        return texts.nickname(text)


@example({"username": "阿波"})
class NewOwnerSerializer(PlainSerializer):
    username = serializers.CharField(help_text="A member's.")


class MemberSerializer(PlainSerializer):
    username = serializers.CharField()
    nickname = serializers.CharField(help_text="Empty if they have none.")
    role = serializers.CharField(help_text="`owner`, `manager`, `member` or `pending`.")


class PresentMemberSerializer(MemberSerializer):
    online = serializers.BooleanField(help_text="On one of the club's pages, or at one of its tables.")


def _fields(membership: Membership) -> dict[str, object]:
    return {
        "username": membership.player.username,
        "nickname": membership.nickname,
        "role": membership.standing,
    }


class MemberList(ClubRoute):
    @extend_schema(operation_id="listClubMembers", responses=page_of(PresentMemberSerializer))
    def get(self, request: Request, pk: str) -> Response:
        """Its members and, for a manager, those who are asking to join."""
        viewer = access.member(pk, request.user.pk)
        waiting = [_fields(each) | {"online": False} for each in roster.applicants(viewer)]
        return only_page(PresentMemberSerializer, [*roster.everyone(viewer.club), *waiting])


class MemberDetail(ClubRoute):
    @extend_schema(operation_id="setClubRole", request=RoleSerializer, responses=MemberSerializer)
    def post(self, request: Request, pk: str, username: str) -> Response:
        """Approves or appoints, for a manager. Only the owner can make a manager a member again."""
        access.manager(pk, request.user.pk)
        role = checked(RoleSerializer, request.data)["role"]
        return Response(_fields(members.set_role(pk, caller(request), player_or_404(username), role)))

    @extend_schema(operation_id="setClubNickname", request=NicknameSerializer, responses=MemberSerializer)
    def patch(self, request: Request, pk: str, username: str) -> Response:
        """Sets the caller's own nickname or, for a manager, anyone's."""
        access.member(pk, request.user.pk)
        nickname = checked(NicknameSerializer, request.data).get("nickname", "")
        return Response(_fields(members.set_nickname(pk, caller(request), player_or_404(username), nickname)))

    @extend_schema(operation_id="removeClubMember", responses={204: None})
    def delete(self, request: Request, pk: str, username: str) -> Response:
        """Removes a member or refuses an applicant. With the caller's own name it leaves, or stops asking."""
        members.remove(pk, caller(request), player_or_404(username))
        return Response(status=204)


class HandOver(ClubRoute):
    @extend_schema(operation_id="handOverClub", request=NewOwnerSerializer, responses=MemberSerializer)
    def post(self, request: Request, pk: str) -> Response:
        """Hands the club to a member, for its owner, who stays on as a manager."""
        access.owner(pk, request.user.pk)
        player = player_or_404(checked(NewOwnerSerializer, request.data)["username"])
        members.hand_over(pk, caller(request), player)
        return Response(_fields(access.member(pk, player.pk)))
