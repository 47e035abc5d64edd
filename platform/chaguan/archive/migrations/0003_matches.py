import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import chaguan.tables.models.tables


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0002_census"),
        ("tables", "0003_fill_policy"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=chaguan.tables.models.tables.new_id,
                        editable=False,
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("table_id", models.CharField(blank=True, max_length=20, verbose_name="table")),
                ("game", models.CharField(max_length=50, verbose_name="game")),
                ("options", models.JSONField(default=dict)),
                ("stake", models.PositiveBigIntegerField(default=1, verbose_name="stake")),
                ("seats", models.PositiveSmallIntegerField(null=True, verbose_name="seats")),
                ("club", models.CharField(blank=True, max_length=20, verbose_name="club")),
                ("hand_count", models.PositiveIntegerField(default=0, verbose_name="hands")),
                ("started_at", models.DateTimeField(verbose_name="started")),
                ("last_hand_at", models.DateTimeField(null=True)),
                ("closed_at", models.DateTimeField(null=True, verbose_name="closed")),
                ("finish_number", models.PositiveBigIntegerField(null=True)),
                ("share_key", models.CharField(blank=True, max_length=20)),
                ("entered_hands", models.JSONField(null=True)),
                ("entry_key", models.CharField(blank=True, max_length=64)),
                ("entry_revision", models.PositiveBigIntegerField(default=0)),
                (
                    "opener",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="MatchPlayer",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match_id", "column", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("column", models.PositiveSmallIntegerField()),
                ("bot_seat", models.PositiveSmallIntegerField(null=True)),
                ("typed_name", models.CharField(blank=True, max_length=30)),
                ("points", models.BigIntegerField(default=0)),
                ("hands", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("top", models.BooleanField(default=False)),
                ("club", models.CharField(blank=True, max_length=20)),
                ("started_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="archive.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="match_totals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="FinishCounter",
            fields=[
                ("club", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("last", models.PositiveBigIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Reversal",
            fields=[
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="reversal",
                        serialize=False,
                        to="archive.hand",
                    ),
                ),
                ("at", models.DateTimeField()),
                ("reason", models.CharField(max_length=200)),
            ],
            options={
                "abstract": False,
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="hand",
            name="board",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="club",
            field=models.CharField(blank=True, default="", max_length=20, verbose_name="club"),
        ),
        migrations.AddField(
            model_name="hand",
            name="moves_for",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="sealed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hand",
            name="tournament",
            field=models.CharField(blank=True, default="", max_length=20, verbose_name="tournament"),
        ),
        migrations.AddField(
            model_name="hand",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="hands",
                to="archive.match",
                verbose_name="match",
            ),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["match", "scored_at", "id"], name="hands_by_match"),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["club", "scored_at", "id"], name="hands_by_club"),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(fields=["tournament", "scored_at", "id"], name="hands_by_tournament"),
        ),
        migrations.AddField(
            model_name="reversal",
            name="staff",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["club", "started_at", "id"], name="matches_by_club"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["started_at", "id"], name="matches_by_time"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                fields=("club", "finish_number"), name="finished_matches_by_club"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("entry_key", ""), _negated=True),
                fields=("opener", "entry_key"),
                name="one_match_an_entry",
            ),
        ),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(fields=["player", "started_at", "match"], name="matches_by_player"),
        ),
        migrations.AddIndex(
            model_name="matchplayer",
            index=models.Index(fields=["club", "started_at"], name="match_totals_by_club"),
        ),
    ]
