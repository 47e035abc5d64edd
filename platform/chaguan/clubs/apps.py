from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "chaguan.clubs"
    verbose_name = _("Clubs")

    def ready(self) -> None:
        from accounts.signals import guest_signed_in
        from chaguan.archive import hooks
        from chaguan.archive.signals import match_changed
        from chaguan.clubs import access, members, tables
        from chaguan.clubs.organiser import ClubOrganiser, zone_of
        from chaguan.clubs.totals import audit, counting
        from chaguan.tables import organisers
        from chaguan.tables.signals import record_opening, seating_changed

        organisers.register("club", ClubOrganiser)
        hooks.clubs.ids_of = lambda player: access.club_ids_of(player.pk)  # type: ignore[assignment, return-value]
        hooks.clubs.zone_of = zone_of
        hooks.audits.append(audit.problems)
        record_opening.connect(tables.copy_terms)
        seating_changed.connect(tables.follow_seating)
        match_changed.connect(counting.note_change)
        # Before the tables' own receiver, since this app is ready first: a seat follows only a member.
        guest_signed_in.connect(members.follow_guest)
